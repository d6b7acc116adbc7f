#pragma once

#include <cstdint>

#include "sim/core/units.hpp"

namespace heapcast {

/// Names an entry of `Fates`. The serial tells a reused handle from its earlier lives.
struct FateId {
  std::uint32_t index = 0;
  std::uint32_t serial = 0;
  bool operator==(const FateId&) const = default;
};

/// Indexes the workload's list of allocation sites.
using SiteId = std::uint16_t;
/// For what the JVM put into the heap before the program began.
constexpr SiteId jvm_site = 0xffff;

enum class Shape : std::uint8_t { objects, primitive_array, reference_array };

/// When objects were born, on the clock of their fate.
struct BirthRange {
  double from = 0;
  double to = 0;
};

/// Objects that lie in one region and share a fate, a site and a GC age.
struct Slice {
  FateId fate;
  BirthRange born;
  Bytes bytes;  ///< space taken, by the living and the dead
  /// The share of the cohort that was alive when this slice was made, and so makes up `bytes`.
  double share_at_copy = 1;
  float object_size = 0;  ///< mean, in bytes
  float dither = 0;       ///< in [0, 1): fixes how fractions of an object round
  SiteId site = 0;
  std::uint8_t age = 0;
  Shape shape = Shape::objects;

  double objects_in(Bytes part) const { return part.real() / object_size; }
  /// Takes over the other's bytes and objects.
  void absorb(const Slice& other) { absorb(other.bytes, other.object_size); }
  void absorb(Bytes more, float their_size) {
    if (their_size != object_size) {
      const double both = static_cast<double>(object_size) * their_size;
      object_size = static_cast<float>((bytes + more).real() * both /
                                       (bytes.real() * their_size + more.real() * object_size));
    }
    bytes += more;
  }
};

/// A dither from well-mixed bits.
constexpr float dither_from(std::uint64_t bits) {
  return static_cast<float>(bits >> 40U) * 0x1p-24F;
}

}  // namespace heapcast
