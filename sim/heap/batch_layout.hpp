#pragma once
// How a batch turns into slices. It runs for every region that is filled, so it is inline.

#include <algorithm>
#include <vector>

#include "sim/heap/allocation.hpp"

namespace heapcast {

/// Writes the slices of one stretch of a batch.
class SliceWriter {
 public:
  SliceWriter(std::vector<Slice>& slices, Bytes room, std::uint64_t dither_bits)
      : slices_(slices), room_(room), dither_bits_(dither_bits) {}

  [[gnu::always_inline]] void write(const Cohort& cohort, BirthRange born, Bytes bytes) {
    // One hash so serves all slices. The multiplier is Knuth's, for a congruential generator.
    dither_bits_ *= 6364136223846793005U;
    bytes = std::min(bytes, room_);
    if (!bytes.positive()) return;
    room_ -= bytes;
    Slice& slice = slices_.emplace_back();
    slice.fate = cohort.fate;
    slice.born = born;
    slice.bytes = bytes;
    slice.object_size = cohort.object_size;
    slice.dither = dither_from(dither_bits_);
    slice.site = cohort.site;
    slice.shape = cohort.shape;
  }

 private:
  std::vector<Slice>& slices_;
  Bytes room_;
  std::uint64_t dither_bits_;
};

/// Of the cohorts that are spread around the clumps, in the first `bytes` of the batch.
inline double share_around_clumps(const BatchCursor& cursor, Bytes bytes) {
  const Bytes around = cursor.batch.bytes - cursor.batch.in_clumps;
  return around.positive() ? (bytes - cursor.placed_in_clumps) / around : 1;
}

/// Writes the clumps, or their parts, that lie from `start` to `end` in the batch.
inline void lay_out_clumps(BatchCursor& cursor, Bytes start, Bytes end, SliceWriter& writer) {
  const Batch& batch = cursor.batch;
  for (; cursor.next_clump < batch.clump_offsets.size(); ++cursor.next_clump) {
    const Bytes offset = batch.clump_offsets[cursor.next_clump];
    if (offset >= end) break;
    const Cohort& cohort = batch.clumps()[cursor.next_clump];
    const Bytes part = std::min(offset + cohort.bytes, end) - std::max(offset, start);
    writer.write(cohort, cohort.born, part);
    cursor.placed_in_clumps += part;
    if (offset + cohort.bytes > end) break;
  }
}

/// Appends the slices of the next `taken` bytes of the batch's footprint.
inline void lay_out(BatchCursor& cursor, Bytes taken, std::uint64_t dither_bits, std::vector<Slice>& slices) {
  const Batch& batch = cursor.batch;
  double from = cursor.placed / cursor.footprint;
  cursor.placed += taken;
  double to = cursor.placed / cursor.footprint;
  SliceWriter writer(slices, taken, dither_bits);
  if (!batch.clump_offsets.empty()) {
    const Bytes start = batch.bytes * from;
    const Bytes end = batch.bytes * to;
    from = share_around_clumps(cursor, start);
    lay_out_clumps(cursor, start, end, writer);
    to = share_around_clumps(cursor, end);
  }
  for (const Cohort& cohort : batch.spread()) {
    const double all = cohort.bytes.real();
    const double span = cohort.born.to - cohort.born.from;
    writer.write(cohort, {cohort.born.from + span * from, cohort.born.from + span * to},
                 Bytes(static_cast<std::int64_t>(all * to) - static_cast<std::int64_t>(all * from)));
  }
}

}  // namespace heapcast
