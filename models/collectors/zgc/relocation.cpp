#include "models/collectors/zgc/relocation.hpp"

#include <algorithm>
#include <map>

#include "models/collectors/zgc/selection.hpp"
#include "sim/heap/prefetch.hpp"
#include "sim/heap/size_order.hpp"
#include "sim/heap/sweep.hpp"

namespace heapcast::zgc {

Relocation::Relocation(Runtime& runtime, Generation generation)
    : runtime_(runtime),
      pages_(runtime.pages),
      heap_(runtime.sim.heap()),
      fates_(runtime.sim.fates()),
      generation_(generation),
      taken_(pages_.take_all(generation)) {
  for (auto& by_age : targets_) by_age.fill(no_region);
  if (generation == Generation::young) runtime.open_small = runtime.open_medium = no_region;
  for (std::size_t i = 0; i < taken_.size(); ++i) {
    prefetch_ahead(taken_, i);
    mark(taken_[i]);
  }
  figures_.live = live_.bytes;
}

[[gnu::always_inline]] inline void Relocation::prefetch_ahead(const std::vector<int>& pages,
                                                              std::size_t position) const {
  prefetch_slices_ahead(heap_, pages, position);
  const std::size_t next = position + prefetch_lead;
  if (next + prefetch_lead >= pages.size()) return;
  __builtin_prefetch(&heap_[pages[next + prefetch_lead]].slices);
  __builtin_prefetch(&pages_[pages[next + prefetch_lead]]);
}

void Relocation::mark(int index) {
  Page& page = pages_[index];
  // Old objects count as alive, and so does all that they refer to.
  const bool trusts_old = runtime_.settings.generational && generation_ == Generation::young;
  page.marked = {};
  pages_.for_each_region(index, [&](int region) {
    LiveData marked;
    sweep_slices(heap_[region].slices, fates_, trusts_old,
                 [&](const Slice& slice, Bytes live) { marked.add(slice, live); });
    heap_[region].live = marked.bytes;
    page.marked += marked;
  });
  live_ += page.marked;
  figures_.live_by_age[page.age] += page.marked.bytes;
  figures_.garbage_by_age[page.age] += page.size - page.marked.bytes;
  ++figures_.of(page.kind).pages;
  figures_.of(page.kind).size += page.size;
}

int Relocation::age_after(const Page& page) const {
  if (!runtime_.settings.generational) return 0;
  return page.age >= figures_.threshold ? old_age : page.age + 1;
}

void Relocation::leave_in_place(int index) {
  const int age = age_after(pages_[index]);
  if (age == old_age && generation_ == Generation::young) {
    figures_.promoted[2] += pages_[index].marked.bytes;
    pages_.for_each_region(index, [this](int region) {
      for (const Slice& slice : heap_[region].slices) {
        fates_.note_tenured(slice.fate);
        runtime_.sim.costs_of(slice.site).promoted += slice.bytes;
      }
    });
  }
  pages_.set_age(index, age);
  pages_.keep(index);
}

void Relocation::select_among(std::vector<int>& pages) {
  if (pages.empty()) return;
  std::vector<SizedItem> live;
  live.reserve(pages.size());
  for (const int page : pages) live.push_back({pages_[page].marked.bytes, page});
  pages = by_size(std::move(live), pages_[pages.front()].size);
  std::vector<double> shares;
  shares.reserve(pages.size());
  for (const int page : pages) shares.push_back(pages_[page].marked.bytes / pages_[page].size);
  const Settings& settings = runtime_.settings;
  const std::size_t count = pages_to_relocate(
      shares, generation_ == Generation::old ? settings.old_fragmentation : settings.young_fragmentation);
  for (const int page : std::span(pages).first(count)) {
    chosen_.push_back(page);
    to_move_ += pages_[page].marked;
    figures_.of(pages_[page].kind).relocated += pages_[page].marked.bytes;
    pages_.for_each_region(page,
                           [this](int region) { heap_.transition(region, RegionState::collection_set); });
  }
  for (const int page : std::span(pages).subspan(count)) leave_in_place(page);
}

void Relocation::select(int threshold) {
  figures_.threshold = threshold;
  std::vector<int> small;
  std::vector<int> medium;
  for (const int index : taken_) {
    const Page& page = pages_[index];
    if (!page.marked.bytes.positive()) {
      figures_.of(page.kind).empty += page.size;
      figures_.reclaimed[2] += page.size;
      pages_.release(index);
    } else if (page.kind == PageKind::large) {
      leave_in_place(index);
    } else {
      (page.kind == PageKind::small ? small : medium).push_back(index);
    }
  }
  select_among(medium);
  select_among(small);
  figures_.reclaimed[3] = figures_.reclaimed[2];
  figures_.promoted[3] = figures_.promoted[2];
}

void Relocation::lay_down(SlicePile& pile, Bytes footprint, PageKind kind, int age) {
  int& target = targets_.at(static_cast<std::size_t>(kind)).at(age);
  while (footprint.positive()) {
    if (target == no_region || pages_[target].filled == pages_[target].size) {
      target = pages_.open(kind, pages_.size_of(kind), age);
      figures_.reclaimed[3] -= pages_[target].size;
    }
    const int region = pages_.top_region(target);
    const Bytes taken = std::min(footprint, heap_.room_in(region));
    // What has died since marking is copied too.
    const Bytes alive =
        std::clamp(pile.bytes() * (taken / footprint), pile.bytes() - (footprint - taken), taken);
    pile.deal(alive, heap_[region].slices);
    const Lab small = age == old_age ? Lab::plab : Lab::gclab;
    heap_.fill(region, kind == PageKind::small ? small : Lab::shared, taken);
    pages_[target].filled += taken;
    footprint -= taken;
  }
}

void Relocation::move_until(double share) {
  struct Load {
    explicit Load(const Fates& fates) : pile(fates) {}
    SlicePile pile;
    Bytes footprint;
  };
  std::map<std::pair<PageKind, int>, Load> loads;
  for (; moved_pages_ < chosen_.size() && (share >= 1 || moved_ < to_move_.bytes * share); ++moved_pages_) {
    prefetch_ahead(chosen_, moved_pages_);
    const int index = chosen_[moved_pages_];
    const Page& page = pages_[index];
    const int age = age_after(page);
    const bool promotes = age == old_age && generation_ == Generation::young;
    Load& load = loads.try_emplace({page.kind, age}, fates_).first->second;
    pages_.for_each_region(index, [&](int region) {
      for (const Slice& slice : heap_[region].slices) {
        const Bytes live = fates_.reachable(slice);
        if (!live.positive()) continue;
        load.pile.add_survivors(slice, live);
        runtime_.sim.costs_of(slice.site).copied += live;
        if (promotes) runtime_.sim.costs_of(slice.site).promoted += live;
        if (promotes) fates_.note_tenured(slice.fate);
      }
    });
    load.footprint += page.marked.bytes;
    moved_ += page.marked.bytes;
    figures_.promoted[3] += promotes ? page.marked.bytes : Bytes();
    figures_.reclaimed[3] += page.size;
    pages_.release(index);
  }
  for (auto& [key, load] : loads) lay_down(load.pile, load.footprint, key.first, key.second);
}

}  // namespace heapcast::zgc
