#pragma once

#include "models/jvm/object_layout.hpp"
#include "models/workloads/statistical_spec.hpp"

namespace heapcast {

/// The same objects at the sizes that they have in this layout. A program that states no layout stays as it
/// is.
StatisticalSpec with_layout(StatisticalSpec program, const ObjectLayout& layout);

/// With the usual objects.
inline StatedLayout stated_layout(const ObjectLayout& layout) {
  return {.header = layout.header,
          .reference = layout.reference,
          .alignment = layout.alignment,
          .letter = layout.letter};
}

}  // namespace heapcast
