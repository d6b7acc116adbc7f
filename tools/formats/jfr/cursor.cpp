#include "tools/formats/jfr/cursor.hpp"

#include <boost/locale/encoding_utf.hpp>

#include <algorithm>

namespace heapcast::jfr {

std::string StoredString::to_utf8() const {
  const auto is_ascii = [](char c) { return static_cast<unsigned char>(c) < 0x80; };
  if (std::ranges::all_of(bytes, is_ascii)) return std::string(bytes);
  // What is no valid Unicode is left out.
  if (form == Form::utf8) return boost::locale::conv::utf_to_utf<char>(std::string(bytes));
  std::u16string units;
  for (Cursor in(bytes, 0); in.left() > 0;)
    units += static_cast<char16_t>(form == Form::latin1 ? in.byte() : in.number());
  return boost::locale::conv::utf_to_utf<char>(units);
}

std::uint64_t Cursor::big_endian(int bytes) {
  std::uint64_t value = 0;
  for (int i = 0; i < bytes; ++i) value = value << 8U | byte();
  return value;
}

std::size_t Cursor::count() {
  const auto value = static_cast<std::uint64_t>(number());
  if (value > left()) fail("a list is longer than its record");
  return value;
}

StoredString Cursor::string() {
  using Form = StoredString::Form;
  const std::uint8_t code = byte();
  if (code > static_cast<std::uint8_t>(Form::latin1)) fail("a string has an unknown encoding");
  StoredString stored{.form = static_cast<Form>(code)};
  if (stored.form == Form::constant) stored.key = number();
  if (stored.form < Form::utf8) return stored;
  const std::size_t length = count();
  const std::size_t start = position_;
  if (stored.form == Form::utf16) {
    for (std::size_t i = 0; i < length; ++i) number();
  } else {
    position_ += length;
  }
  stored.bytes = bytes_.substr(start, position_ - start);
  return stored;
}

}  // namespace heapcast::jfr
