#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "sim/core/units.hpp"

namespace heapcast {

class ByteStream;
struct InputFile;

/// Throws InputError if what has been read so far has grown beyond reason in unpacking, since a small
/// file could otherwise take minutes to reach a limit. `packed` is negative if unknown, as for a pipe.
void refuse_gzip_bomb(const std::string& name, Bytes packed, Bytes unpacked);

/// Streams a file as UTF-8 with "\n" line ends, however it was saved: plain or packed, with or without a
/// byte-order mark, UTF-8 or UTF-16, LF, CRLF or CR. The path "-" is standard input.
class TextSource {
 public:
  /// Throws InputError for a file that is missing, unreadable, a folder or an archive of several files.
  /// `limit` applies to the unpacked size.
  TextSource(const std::string& path, Bytes limit);
  explicit TextSource(InputFile file);
  ~TextSource();

  /// The next piece, valid until the next call; empty at the end. Throws InputError past the limit.
  std::string_view next();
  /// The file as messages should call it.
  const std::string& name() const { return name_; }
  /// Whether the gzip stream stopped before its end. Known once `next` has reached it.
  bool cut_short() const;

 private:
  class Utf16Decoder;

  std::string_view first_piece();
  std::string_view with_plain_line_ends(std::string_view piece);

  std::string name_;
  std::unique_ptr<ByteStream> bytes_;
  std::unique_ptr<Utf16Decoder> utf16_;
  std::string normalized_;
  bool started_ = false;
  bool after_return_ = false;
};

}  // namespace heapcast
