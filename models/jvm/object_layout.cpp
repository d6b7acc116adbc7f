#include "models/jvm/object_layout.hpp"

#include "models/jvm/jvm.hpp"

namespace heapcast {

ObjectLayout ObjectLayout::of(const Jvm& jvm) {
  constexpr int first_jdk_with_compact_strings = 9;
  const bool compact = jvm.has("UseCompactObjectHeaders") && jvm.enabled("UseCompactObjectHeaders");
  const int class_pointer = jvm.enabled("UseCompressedClassPointers") ? 4 : 8;
  return {.header = word_size + Bytes(compact ? 0 : class_pointer),
          .reference = Bytes(jvm.enabled("UseCompressedOops") ? 4 : 8),
          .alignment = jvm.size("ObjectAlignmentInBytes"),
          .letter = Bytes(jvm.release().feature < first_jdk_with_compact_strings ? 2 : 1)};
}

Bytes ObjectLayout::array(Bytes element, std::int64_t length) const {
  constexpr Bytes length_field{4};
  const bool packed = header == word_size && element < word_size;  // only compact headers fill the gap
  const Bytes first_element = packed ? header + length_field : align_up(header + length_field, word_size);
  return align_up(first_element + element * length, alignment);
}

}  // namespace heapcast
