#include "models/collectors/g1/regions.hpp"

#include <algorithm>
#include <utility>

namespace heapcast::g1 {
namespace {

constexpr int separate_archive_regions = 2;    // one open and one closed
constexpr int fewest_regions_for_archive = 8;  // a smaller heap starts without it (a guess)
constexpr float archived_object_size = 40;     // a guess

}  // namespace

Regions::Regions(Heap& heap, Fates& fates, Bytes initial, const JdkTraits& traits)
    : heap_(heap), notes_(heap.size()) {
  commit(static_cast<int>(ceil_div(initial, size())));
  if (heap.size() >= fewest_regions_for_archive) map_archive(fates, traits);
}

void Regions::map_archive(Fates& fates, const JdkTraits& traits) {
  const FateId immortal = fates.add({});
  const auto count = static_cast<int>(traits.archive_regions ? separate_archive_regions
                                                             : ceil_div(traits.cds_heap_data, size()));
  const Bytes most_per_region = traits.archive_regions ? traits.cds_heap_data / count : size();
  Bytes left = traits.cds_heap_data;
  for (int region = heap_.size() - count; region < heap_.size(); ++region) {
    const Bytes bytes = std::min(left, most_per_region);
    left -= bytes;
    heap_.open(region, Generation::old);
    heap_.fill(region, Lab::shared, bytes);
    heap_[region].slices.push_back(
        {.fate = immortal, .bytes = bytes, .object_size = archived_object_size, .site = jvm_site});
    notes_[region].archive = traits.archive_regions;
    ++(traits.archive_regions ? archive_ : old_);
  }
}

bool Regions::is_old(int region) const {
  return heap_[region].generation == Generation::old && !heap_[region].humongous() && !notes_[region].archive;
}

int Regions::take_eden() {
  const int region = heap_.free().highest();
  if (region == no_region) return no_region;
  heap_.open(region, Generation::young);
  eden_.push_back(region);
  return region;
}

void Regions::ensure_free_region() {
  if (free() == 0) commit(1);
}

int Regions::take_survivor() {
  ensure_free_region();
  const int region = heap_.free().highest();
  heap_.open(region, Generation::young);
  survivors_.push_back(region);
  return region;
}

int Regions::take_old() {
  ensure_free_region();
  const int region = heap_.free().lowest();
  open_old(region);
  return region;
}

void Regions::open_old(int region) {
  heap_.open(region, Generation::old);
  ++old_;
}

int Regions::find_run(int length) const {
  if (length > available()) return no_region;
  const int first = heap_.lowest_empty_run(length, true);
  return first != no_region ? first : heap_.lowest_empty_run(length, false);
}

void Regions::add_humongous(int first) {
  humongous_objects_.push_back(first);
  humongous_ += heap_.humongous_length(first);
}

std::vector<int> Regions::retire_young() {
  std::vector<int> young = std::exchange(survivors_, {});
  young.insert(young.end(), eden_.begin(), eden_.end());
  eden_.clear();
  return young;
}

void Regions::release(int region) {
  if (heap_[region].generation == Generation::old) --old_;
  if (region == open_for_promotion) open_for_promotion = no_region;
  heap_.reclaim(region);
  notes_[region] = {};
}

void Regions::release_humongous(int first) {
  const int length = heap_.humongous_length(first);
  for (int region = first; region < first + length; ++region) heap_.reclaim(region);
  notes_[first] = {};
  humongous_ -= length;
  // Callers walk the list from its end, so the search is short.
  const auto found = std::find(humongous_objects_.rbegin(), humongous_objects_.rend(), first);
  humongous_objects_.erase(std::next(found).base());
}

void Regions::keep_as_old(int region) {
  heap_.transition(region, RegionState::regular);
  if (std::exchange(heap_[region].generation, Generation::old) != Generation::old) ++old_;
  heap_[region].age = 0;
}

int Regions::commit(int count) {
  count = std::min(count, heap_.uncommitted().size());
  for (int i = 0; i < count; ++i)
    heap_.transition(heap_.uncommitted().lowest(), RegionState::empty_committed);
  return count;
}

int Regions::uncommit(int count) {
  count = std::min(count, free());
  for (int i = 0; i < count; ++i) heap_.transition(heap_.free().highest(), RegionState::empty_uncommitted);
  if (count > 0) open_for_promotion = no_region;
  return count;
}

}  // namespace heapcast::g1
