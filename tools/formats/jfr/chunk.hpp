#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/units.hpp"
#include "tools/formats/jfr/metadata.hpp"

namespace heapcast::jfr {

constexpr std::string_view magic("FLR\0", 4);

inline bool is_recording(std::string_view start) {
  return start.starts_with(magic);
}

struct ChunkHeader {
  static constexpr std::size_t length = 68;

  std::size_t size = 0;  ///< with the header
  Duration wall_start;   ///< since 1970
  Duration duration;
  std::int64_t start_ticks = 0;
  std::int64_t ticks_per_second = 0;
  bool finished = true;  ///< else the JVM was still writing it, and `size` is that of its last flush
};
/// Throws Damage.
ChunkHeader read_chunk_header(std::string_view bytes);

class Chunk;

/// An event or a part of one, decoded when it is asked for. It is valid as long as its chunk. What the
/// metadata lacks, or has as another type, is absent and reads as 0 or as empty. Any call may throw Damage.
class Value {
 public:
  Value() = default;

  bool present() const { return type_ != nullptr; }
  /// Of a present value.
  const Type& type() const { return *type_; }
  /// Where it stands in its chunk, which is the same for every use of one constant; 0 if absent.
  std::size_t position() const { return position_; }

  Value operator[](std::string_view field) const;
  std::vector<Value> items() const;

  std::int64_t integer() const;
  /// Finite.
  double real() const;
  /// A string, or the one that a record such as a name or a symbol wraps.
  std::string text() const;
  /// These two are never negative.
  Bytes bytes() const;
  Duration span() const;
  /// A time in ticks, on the clock that all chunks of one JVM share.
  Duration time() const;

 private:
  friend class Chunk;

  Value(const Chunk& chunk, const Type& type, std::size_t position, std::size_t end)
      : chunk_(&chunk), type_(&type), position_(position), end_(end) {}

  Cursor cursor() const;
  Value one_of(const Field& field, Cursor in) const;

  const Chunk* chunk_ = nullptr;
  const Type* type_ = nullptr;
  const Field* field_ = nullptr;
  std::size_t position_ = 0;
  std::size_t end_ = 0;
  bool is_array_ = false;
};

/// What to do with the events of each type, by its name.
using Listeners = std::multimap<std::string_view, std::function<void(const Value&)>>;

/// A part of a recording that stands alone: events, the constants that they refer to, and the metadata that
/// describes both. It does not own its bytes. Every function throws Damage.
class Chunk {
 public:
  /// Where the bytes end before the header says, the whole events among them are read.
  explicit Chunk(std::string_view bytes);
  Chunk(const Chunk&) = delete;
  Chunk& operator=(const Chunk&) = delete;

  const ChunkHeader& header() const { return header_; }
  /// Up to the end of the last whole event.
  std::size_t size() const { return bytes_.size(); }
  bool cut_short() const { return size() < header_.size; }
  Duration time_of(std::int64_t ticks) const;

  /// In the order of the file, which is not that of time. Leaves out those before the byte `from`.
  void read_events(const Listeners& listeners, std::size_t from = 0) const;

 private:
  friend class Value;

  struct Constant {
    std::int64_t type;
    std::int64_t key;
    std::size_t position;

    auto operator<=>(const Constant&) const = default;
  };

  void read_pools(Cursor in);
  Value constant(const Type& type, std::int64_t key) const;
  void skip(const Type& type, Cursor& in, int depth) const;
  void skip(const Field& field, Cursor& in, int depth) const;
  void skip_one(const Field& field, Cursor& in, int depth) const;
  void spend(std::size_t steps, const Cursor& in) const;

  std::string_view bytes_;
  ChunkHeader header_;
  Types types_;
  std::vector<Constant> constants_;  ///< sorted
  mutable std::size_t steps_left_;
};

}  // namespace heapcast::jfr
