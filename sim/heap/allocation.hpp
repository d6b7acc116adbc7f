#pragma once

#include <span>

#include "sim/heap/slice.hpp"

namespace heapcast {

/// The objects of a batch that share a fate and a site.
struct Cohort {
  FateId fate;
  BirthRange born;
  Bytes bytes;
  float object_size = 0;
  SiteId site = 0;
  Shape shape = Shape::objects;
};

/// Small objects allocated in one go, the cohorts evenly mixed. Bytes in no cohort are dead at once.
struct Batch {
  Bytes bytes;
  std::span<const Cohort> cohorts;
  /// The last so many cohorts are clumps: each lies in one piece, after so many of the batch's bytes.
  std::span<const Bytes> clump_offsets{};
  Bytes in_clumps{};

  std::span<const Cohort> spread() const { return cohorts.first(cohorts.size() - clump_offsets.size()); }
  std::span<const Cohort> clumps() const { return cohorts.last(clump_offsets.size()); }
};

/// A batch that is being laid into regions.
struct BatchCursor {
  const Batch& batch;
  Bytes footprint;  ///< the batch with the waste of its buffers
  Bytes placed;
  std::size_t next_clump = 0;
  Bytes placed_in_clumps{};

  Bytes left() const { return footprint - placed; }
};

/// One object that cannot be split over regions, unless it is humongous.
struct LargeObject {
  Bytes size;
  FateId fate;
  double born = 0;
  SiteId site = 0;
  Shape shape = Shape::primitive_array;
};

}  // namespace heapcast
