#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

#include "sim/core/units.hpp"

namespace heapcast {

/// Bytes that arrive in pieces. Every view is valid until the next call. Reading throws InputError.
class ByteStream {
 public:
  static constexpr std::size_t piece_size = 64 * 1024;

  virtual ~ByteStream() = default;

  /// Empty at the end.
  std::string_view next();
  /// What `next` will return: at least `size` bytes, unless the stream ends before.
  std::string_view peek(std::size_t size);
  /// Has `next` return the end of its last piece again.
  void put_back(std::string_view end) { rest_ = end; }
  /// Whether gzip data stopped before its end. Known once `next` has reached it.
  virtual bool cut_short() const { return false; }

 private:
  virtual std::string_view read() = 0;

  std::string_view rest_;
  std::string held_;
};

/// The file as messages should call it.
std::string input_name(const std::string& path);
std::string too_large_message(const std::string& name, Bytes limit);

/// A file's bytes as they are stored; "-" is standard input. Throws InputError for a file that is missing,
/// unreadable, a folder, a device or larger than `limit`.
std::unique_ptr<ByteStream> stored_bytes(const std::string& path, Bytes limit);

/// Room on disk for what cannot be read in the order in which it arrives. It has no name, and so is gone
/// however the program ends.
class ScratchFile {
 public:
  /// `purpose` names the input, for messages.
  explicit ScratchFile(std::string purpose);
  ~ScratchFile();
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;

  void append(std::string_view bytes);
  void read(std::int64_t offset, std::size_t size, std::string& into) const;
  std::int64_t size() const { return size_; }

 private:
  [[noreturn]] void fail() const;

  std::string purpose_;
  std::string folder_;
  int descriptor_ = -1;
  std::int64_t size_ = 0;
};

}  // namespace heapcast
