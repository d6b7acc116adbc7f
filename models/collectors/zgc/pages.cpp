#include "models/collectors/zgc/pages.hpp"

#include <algorithm>
#include <utility>

namespace heapcast::zgc {

namespace {

Generation generation_at(int age) {
  return age == old_age ? Generation::old : Generation::young;
}

}  // namespace

Pages::Pages(Simulation& simulation, const Jvm& jvm, const Settings& settings)
    : heap_(simulation.heap()),
      medium_size_(settings.medium_page),
      least_committed_(jvm.size("MinHeapSize")),
      pages_(heap_.size()) {
  const auto initial =
      std::min<std::int64_t>(ceil_div(jvm.size("InitialHeapSize"), heap_.region_size()), heap_.size());
  for (int region = 0; region < initial; ++region) heap_.transition(region, RegionState::empty_committed);
  least_free_ = heap_.free().size();
}

Bytes Pages::size_of(PageKind kind, Bytes object) const {
  return align_up(kind == PageKind::small    ? small_page
                  : kind == PageKind::medium ? medium_size_
                                             : object,
                  heap_.region_size());
}

int Pages::take_region(int age) {
  const int region = (heap_.free().size() > 0 ? heap_.free() : heap_.uncommitted()).lowest();
  heap_.open(region, generation_at(age));
  heap_[region].age = static_cast<std::uint8_t>(age == old_age ? 0 : age);
  least_free_ = std::min(least_free_, heap_.free().size());
  return region;
}

int Pages::open(PageKind kind, Bytes size, int age) {
  const int first = take_region(age);
  Page& page = pages_[first] = {.kind = kind, .age = age, .size = size};
  for (Bytes more = size - heap_.region_size(); more.positive(); more -= heap_.region_size())
    page.more_regions.push_back(take_region(age));
  used_at(age) += size;
  peak_used_ = std::max(peak_used_, used());
  keep(first);
  return first;
}

void Pages::release(int page) {
  for_each_region(page, [this](int region) { heap_.reclaim(region); });
  used_at(pages_[page].age) -= pages_[page].size;
}

void Pages::set_age(int page, int age) {
  used_at(std::exchange(pages_[page].age, age)) -= pages_[page].size;
  used_at(age) += pages_[page].size;
  for_each_region(page, [&](int region) {
    heap_[region].generation = generation_at(age);
    heap_[region].age = static_cast<std::uint8_t>(age == old_age ? 0 : age);
  });
}

std::vector<int> Pages::take_all(Generation generation) {
  return std::exchange(generation == Generation::old ? old_ : young_, {});
}

void Pages::keep(int page) {
  (pages_[page].age == old_age ? old_ : young_).push_back(page);
}

int Pages::top_region(int page) const {
  if (pages_[page].more_regions.empty()) return page;
  const std::int64_t full = floor_div(pages_[page].filled, heap_.region_size());
  return full == 0 ? page : pages_[page].more_regions.at(full - 1);
}

Bytes Pages::uncommit(double share) {
  const Bytes spare =
      std::min(heap_.region_size() * least_free_ * share, heap_.committed() - least_committed_);
  const std::int64_t regions = std::max<std::int64_t>(floor_div(spare, heap_.region_size()), 0);
  for (std::int64_t i = 0; i < regions; ++i)
    heap_.transition(heap_.free().highest(), RegionState::empty_uncommitted);
  least_free_ = heap_.free().size();
  return heap_.region_size() * regions;
}

}  // namespace heapcast::zgc
