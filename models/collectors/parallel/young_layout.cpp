#include "models/collectors/parallel/young_layout.hpp"

#include <algorithm>

#include "models/collectors/parallel/jdk_traits.hpp"

namespace heapcast::parallel {

using generations::Extent;
using generations::YoungLayout;

namespace {

Bytes end_of_data(const Extent& space, Bytes used) {
  return space.start + std::max(space_alignment, align_up(used, space_alignment));
}

}  // namespace

YoungLayout first_layout(Bytes size, const Jvm& jvm) {
  const Bytes part = size / jvm.integer("InitialSurvivorRatio");
  const Bytes survivor = space_alignment * std::max<std::int64_t>(floor_div(part, space_alignment), 1);
  const Bytes eden = size - survivor * 2;
  return {.size = size, .eden = eden, .from = {eden + survivor, size}, .to = {eden, eden + survivor}};
}

YoungLayout resized(YoungLayout layout, YoungWish wish, const SpaceSizes& used,
                    const generations::SizeRange& range) {
  auto& [size, eden, from, to] = layout;
  const bool from_is_upper = from.start > to.start;
  Extent& upper = from_is_upper ? from : to;
  const Bytes wanted = wish.eden + wish.survivor * 2;
  size = std::max(range.clamp(wanted), end_of_data(upper, from_is_upper ? used.from : used.to));
  upper.end = std::min(upper.end, size);

  const bool as_wished = eden == wish.eden && from.size() == wish.survivor && to.size() == wish.survivor;
  if (used.eden.positive() || used.to.positive() || as_wished) return layout;
  const Bytes most_eden = wanted <= range.least ? Bytes::unlimited() : wish.eden;
  if (from_is_upper) {
    to.end = std::max(std::min(size - wish.survivor, from.start), space_alignment * 2);
    to.start = std::max(space_alignment, to.end - wish.survivor);
    eden = std::min(most_eden, to.start);
    return layout;
  }
  eden = std::min(most_eden, from.start);
  to = {size - wish.survivor, size};
  if (to.start < from.end) {
    from.end = end_of_data(from, used.from);
    to.start = std::max(to.start, from.end);
  }
  return layout;
}

}  // namespace heapcast::parallel
