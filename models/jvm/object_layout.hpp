#pragma once

#include <cstdint>

#include "sim/core/units.hpp"

namespace heapcast {

class Jvm;

/// The sizes of Java objects under a JVM's flags.
struct ObjectLayout {
  Bytes header{12};
  Bytes reference{4};
  Bytes alignment{8};
  Bytes letter{1};  ///< of Latin-1, in a string

  static ObjectLayout of(const Jvm& jvm);
  bool operator==(const ObjectLayout&) const = default;

  Bytes instance(Bytes primitive_fields, int references) const {
    return align_up(header + primitive_fields + reference * references, alignment);
  }
  Bytes array(Bytes element, std::int64_t length) const;
  Bytes reference_array(std::int64_t length) const { return array(reference, length); }
};

}  // namespace heapcast
