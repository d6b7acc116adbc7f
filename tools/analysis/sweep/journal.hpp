#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/sweep/figures.hpp"
#include "tools/analysis/sweep/plan.hpp"

namespace heapcast {

/// The version of heapcast, and a hash of the sources that decide a run's figures.
std::string model_version();

/// What the rows of a journal belong to.
struct JournalHead {
  std::string model;
  std::string plan;  ///< its fingerprint
  Shard shard;
  std::size_t figures = all_figures().size();  ///< in a row; an earlier release stored only the first few
};

/// The finished runs of a sweep or shard: a line each, in the order in which they finished. A line that is
/// cut or damaged fails its checksum, and counts as not run. Only where each line begins is kept in memory.
class Journal {
 public:
  static constexpr int format = 1;
  enum class Access : std::uint8_t { read, write };

  /// A new journal's text.
  static std::string heading(const JournalHead& head);
  /// Throws InputError for a file that is no journal, or one of another format.
  static JournalHead read_head(const std::string& path);

  /// `runs` counts those of all shards. Throws InputError if another process is writing.
  Journal(std::string path, std::int64_t runs, Access access);
  Journal(const Journal&) = delete;
  Journal& operator=(const Journal&) = delete;
  ~Journal();

  const Shard& shard() const { return shard_; }
  /// How many of `all_figures()` its rows hold.
  std::size_t figures() const { return figures_; }
  /// The runs of its shard.
  std::int64_t size() const { return std::ssize(offsets_); }
  std::int64_t finished() const { return finished_; }

  bool has(std::int64_t run) const { return offsets_.at(shard_.position_of(run)) != 0; }
  RunFigures read(std::int64_t run) const;
  /// The line has left the process on return. For one thread at a time. Throws std::system_error.
  void append(std::int64_t run, const RunFigures& figures);

 private:
  void index_lines(std::int64_t runs);
  [[noreturn]] void fail(const char* action) const;

  std::string path_;
  Shard shard_;
  std::size_t figures_;
  int descriptor_ = -1;
  std::vector<std::int64_t> offsets_;  ///< by position in the shard; 0 if not finished
  std::int64_t finished_ = 0;
  std::int64_t end_ = 0;  ///< of the last whole line
};

}  // namespace heapcast
