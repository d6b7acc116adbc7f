#include "sim/heap/generation_marks.hpp"

#include <stdexcept>

namespace heapcast {

LiveData GenerationMarks::start(Generation generation, MarkFrom from) {
  if (in_progress(generation)) throw std::logic_error("the generation is being marked already");
  abandon(generation);
  set_in_progress(generation, true);
  LiveData total;
  bool humongous_is_live = false;
  for (int index = 0; index < heap_->size(); ++index) {
    Region& region = (*heap_)[index];
    if (region.generation != generation) continue;
    const LiveData marked = mark_slices(region, from);
    if (region.starts_humongous()) humongous_is_live = marked.bytes.positive();
    const Bytes live = !region.humongous() ? marked.bytes : humongous_is_live ? region.used : Bytes();
    region.used_at_mark_start = region.used;
    regions_[index] = {generation, marked, region.used - live};
    total += marked;
  }
  return total;
}

LiveData GenerationMarks::mark_slices(Region& region, MarkFrom from) {
  const bool from_old = from == MarkFrom::roots_and_old_objects;
  if (from_old) fates_->set_held_dead_apart(region.slices);
  LiveData marked;
  for (const Slice& slice : region.slices) {
    const Bytes live =
        from_old && fates_->held_by_dead_objects(slice.fate) ? slice.bytes : fates_->reachable(slice);
    if (live.positive()) marked.add(slice, live);
  }
  return marked;
}

Bytes GenerationMarks::finish(Generation generation) {
  if (!in_progress(generation)) throw std::logic_error("the generation is not being marked");
  set_in_progress(generation, false);
  Bytes total;
  for (int index = 0; index < heap_->size(); ++index) {
    Region& region = (*heap_)[index];
    if (region.generation != generation) continue;
    region.live = live_in(index);
    total += region.live;
  }
  return total;
}

void GenerationMarks::abandon(Generation generation) {
  set_in_progress(generation, false);
  for (RegionMarks& marks : regions_) {
    if (marks.by == generation) marks = {};
  }
}

bool GenerationMarks::covers(int region) const {
  // The heap clears `used_at_mark_start` when it reclaims a region, so marks never outlive what they mark.
  const Region& now = (*heap_)[region];
  return now.used_at_mark_start.positive() && regions_[region].by == now.generation;
}

Bytes GenerationMarks::live_in(int region) const {
  return (*heap_)[region].used - (covers(region) ? regions_[region].garbage : Bytes());
}

void GenerationMarks::set_in_progress(Generation generation, bool value) {
  if (generation == Generation::none) throw std::logic_error("empty regions are not marked");
  (generation == Generation::old ? old_ : young_) = value;
}

}  // namespace heapcast
