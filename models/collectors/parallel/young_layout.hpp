#pragma once

#include "models/collectors/parts/generations/sizes.hpp"
#include "sim/core/records.hpp"

namespace heapcast::parallel {

/// Eden, and above it the spare survivor space and the one in use.
generations::YoungLayout first_layout(Bytes size, const Jvm& jvm);

struct YoungWish {
  Bytes eden;
  Bytes survivor;
};

/// What the young generation can become. The survivor space in use cannot move, so eden grows freely only at
/// every second pause.
generations::YoungLayout resized(generations::YoungLayout layout, YoungWish wish, const SpaceSizes& used,
                                 const generations::SizeRange& range);

}  // namespace heapcast::parallel
