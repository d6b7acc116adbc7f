#pragma once

#include <array>
#include <exception>
#include <memory>
#include <optional>
#include <string>

#include "tools/support/byte_stream.hpp"

struct archive;

// Takes the layers of compression and archiving off a stream, within limits.
namespace heapcast {

/// What one stored file may unpack to, through all its layers and members together.
class UnpackingBudget {
 public:
  UnpackingBudget(std::string name, Bytes limit);

  /// Each call throws InputError once the file is too large, too deeply packed, or a compression bomb.
  /// Depth 0 is what is stored.
  void spend(int depth, std::size_t size);
  void enter(int depth) const;

 private:
  static constexpr int most_layers = 6;
  struct Layer {
    Bytes total;
    Bytes excess;  ///< what it has lately grown by beyond the highest ratio
  };

  std::string name_;
  Bytes limit_;
  std::array<Layer, most_layers + 1> layers_{};
};

/// Where a stream lies among the layers of its file.
struct UnpackingPlace {
  std::string name;
  std::shared_ptr<UnpackingBudget> budget;
  int depth = 0;
};

/// Undoes gzip, xz, bzip2, zstd and lz4, also where `cat` has joined packed parts to plain text.
std::unique_ptr<ByteStream> decompressed(std::unique_ptr<ByteStream> bytes, UnpackingPlace place);

/// Whether a decompressed stream is a zip or tar archive.
bool is_archive(ByteStream& bytes);
/// By control characters that no text has.
bool is_binary(std::string_view start);

/// Reads the regular files of an archive, or the one content of a compressed stream, through libarchive.
class ArchiveReader {
 public:
  /// `enable` switches on the formats and filters that the stream may have.
  ArchiveReader(ByteStream& source, std::string name, int (*enable)(archive*));
  /// For zip and tar.
  ArchiveReader(ByteStream& source, std::string name);
  ArchiveReader(const ArchiveReader&) = delete;
  ArchiveReader& operator=(const ArchiveReader&) = delete;

  /// Moves on to the next file, and returns its path.
  std::optional<std::string> next_file();
  /// Of that file, until the next one is asked for.
  std::unique_ptr<ByteStream> content();
  /// After the last file: reads the source to its end, and so to its checksum.
  void finish();
  /// Whether the source holds more than libarchive has used.
  bool has_leftovers();

 private:
  class Content;

  std::string_view take_piece();
  void check(std::int64_t status);

  ByteStream& source_;
  std::string name_;
  std::unique_ptr<archive, int (*)(archive*)> archive_;
  std::exception_ptr source_error_;  ///< which must not be thrown through C
  std::int64_t delivered_ = 0;
  std::int64_t entries_ = 0;
  std::string tail_;  ///< the end of what the source has given
};

}  // namespace heapcast
