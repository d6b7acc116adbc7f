#pragma once

#include <cstdint>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>

namespace heapcast::jfr {

/// A fault at a byte of a chunk. Whoever knows the file makes an InputError of it.
struct Damage : std::runtime_error {
  Damage(std::size_t at, const std::string& what) : std::runtime_error(what), position(at) {}
  std::size_t position;
};

/// A string as it stands in a chunk.
struct StoredString {
  enum class Form : std::uint8_t { null, empty, constant, utf8, utf16, latin1 };

  Form form = Form::null;
  std::int64_t key = 0;  ///< of a constant
  std::string_view bytes;

  std::string to_utf8() const;
};

/// Reads the numbers and strings of a chunk. It throws Damage where they would pass the end of `bytes`.
class Cursor {
 public:
  Cursor(std::string_view bytes, std::size_t position) : bytes_(bytes), position_(position) {}

  std::size_t position() const { return position_; }
  std::size_t left() const { return position_ < bytes_.size() ? bytes_.size() - position_ : 0; }

  std::uint8_t byte() {
    if (position_ >= bytes_.size()) fail("a value runs past the end of its record");
    return static_cast<std::uint8_t>(bytes_[position_++]);
  }

  /// Seven bits to a byte, the lowest first, and all eight of a ninth.
  std::int64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; shift < 56; shift += 7) {
      const std::uint64_t next = byte();
      value |= (next & 0x7FU) << shift;
      if (next < 0x80) return static_cast<std::int64_t>(value);
    }
    return static_cast<std::int64_t>(value | std::uint64_t{byte()} << 56U);
  }

  std::uint64_t big_endian(int bytes);
  /// Of things that follow, each of which takes at least a byte.
  std::size_t count();
  StoredString string();

  [[noreturn]] void fail(const char* what) const { throw Damage(position_, what); }

 private:
  std::string_view bytes_;
  std::size_t position_;
};

}  // namespace heapcast::jfr
