#include "tools/collectors/zgc/recorded_tables.hpp"

#include <algorithm>
#include <map>

namespace heapcast::zgc {

namespace {

Bytes all_pages(const Figures& figures, Bytes Figures::OfKind::*figure) {
  Bytes total;
  for (const Figures::OfKind& kind : figures.kinds) total += kind.*figure;
  return total;
}

class TableEstimator {
 public:
  TableEstimator(const RecordedRun& run, bool generational) : run_(run), generational_(generational) {
    std::vector<const RecordedCollection*> cycles;
    for (const RecordedCollection& each : run.collections) {
      if (each.heap) cycles.push_back(&each);
    }
    const std::vector<Bytes> allocated = allocated_during(cycles, run.allocation);
    for (std::size_t i = 0; i < cycles.size(); ++i) sampled_[cycles[i]] = allocated[i];
  }

  void add(RecordedPart& part) {
    if (!part.pages || !part.whole->heap || !part.logged.relocating.positive()) return;
    Figures& figures = part.logged.figures;
    for (std::size_t kind = 0; kind < figures.kinds.size(); ++kind)
      figures.kinds.at(kind) = part.pages->at(kind).figures;
    figures.reclaimed = {Bytes(), Bytes(), all_pages(figures, &Figures::OfKind::empty), freed_in(part)};
    figures.live = live_in(part);
    follow_heap(part);
    if (const auto& metaspace = part.whole->metaspace) {
      figures.metaspace_used = metaspace->used.after;
      figures.metaspace_committed = metaspace->committed.after;
    }
    part.logged.has_tables = true;
    if (part.logged.old) {
      old_freed_ += figures.reclaimed[3];
      return;
    }
    if (generational_) follow_ages(part.logged);
    last_young_ = &part.logged;
  }

 private:
  static Bytes garbage_at_most(const Figures::OfKind& kind) {
    return std::max(kind.size - kind.empty - kind.relocated, Bytes());
  }

  Bytes allocated_in(const RecordedPart& part, Duration until) const {
    return run_.allocation.between(part.logged.start, until);
  }

  /// The count of selected pages leaves out as many as the copies fill.
  static Bytes freed_by_relocation(const RecordedPages& pages) {
    const Figures::OfKind& kind = pages.figures;
    const Bytes selected =
        kind.size * std::min(1.0, pages.selected.value_or(0) / std::max<double>(kind.pages, 1));
    return std::min(selected, garbage_at_most(kind));
  }

  Bytes freed_in(const RecordedPart& part) const {
    const Bytes empty = all_pages(part.logged.figures, &Figures::OfKind::empty);
    Bytes counted = empty;
    Bytes most = empty;
    for (const RecordedPages& pages : *part.pages) {
      counted += freed_by_relocation(pages);
      if (pages.figures.relocated.positive()) most += garbage_at_most(pages.figures);
    }
    if (part.pages->front().selected) return counted;
    const auto [before, after] = part.whole->heap->used;
    return std::clamp(before + sampled_.at(part.whole) - after, empty, most);
  }

  /// A page that stays has less garbage than the limit, and half of that on average. The last medium page is
  /// mostly unused.
  Bytes live_in(const RecordedPart& part) const {
    const Figures& figures = part.logged.figures;
    const bool young = generational_ && !part.logged.old;
    const double limit = young ? run_.jvm.number("ZYoungCompactionLimit", 25)
                               : run_.jvm.number("ZFragmentationLimit", generational_ ? 5 : 25);
    const Figures::OfKind& medium = figures.of(PageKind::medium);
    const Bytes unused = std::min(medium.size / std::max(medium.pages, 1), garbage_at_most(medium));
    const Bytes relocated = all_pages(figures, &Figures::OfKind::relocated);
    const Bytes staying =
        all_pages(figures, &Figures::OfKind::size) - figures.reclaimed[3] - relocated - unused;
    return relocated + std::max(staying, Bytes()) * (1 - std::min(limit, 100.0) / 200);
  }

  void follow_heap(RecordedPart& part) const {
    Figures& figures = part.logged.figures;
    const HeapUsage& heap = *part.whole->heap;
    const Bytes freed = figures.reclaimed[3];
    const bool goes_on = !part.is_first && last_young_ != nullptr;
    const Bytes before = goes_on ? last_young_->figures.heap_used[3] : heap.used.before;
    const Bytes sampled = allocated_in(part, part.logged.end);
    const Bytes after = part.is_last ? heap.used.after : std::min(before + sampled - freed, heap.committed);
    const Bytes allocated = std::max(part.logged.old ? Bytes() : after - before + freed, Bytes());
    const Bytes early =
        allocated * std::min(1.0, allocated_in(part, part.selected_at) / (sampled + Bytes(1)));
    const Bytes at_selection = std::min(before + early, heap.committed);
    figures.heap_used = {before, at_selection, std::max(at_selection - figures.reclaimed[2], Bytes()),
                         std::max(after, Bytes())};
    figures.committed.fill(heap.committed);
    figures.allocated = {Bytes(), early, early, allocated};
    const Bytes own = generational_ ? all_pages(figures, &Figures::OfKind::size) : before;
    figures.used = {own, own + early, own + early - figures.reclaimed[2], own + allocated - freed};
  }

  /// What one young collection promoted shows in the old generation at the start of the next.
  void follow_ages(LoggedCollection& now) {
    Figures& figures = now.figures;
    Bytes carried;
    if (last_young_ != nullptr && now.id <= last_young_->id + 1) {
      Figures& last = last_young_->figures;
      const Bytes growth = (figures.heap_used[0] - figures.used[0]) - (last.heap_used[0] - last.used[0]);
      // Old collections run beside young ones, so what they free shows at some later start.
      const Bytes freed = std::min(old_freed_, std::max(last_promoted_ - growth, Bytes()));
      old_freed_ -= freed;
      last_promoted_ = std::clamp(growth + freed, Bytes(), last.live);
      last.promoted[2] = last.promoted[3] = last_promoted_;
      last.used[3] -= growth + freed;
      carried = last.live - last_promoted_;
    }
    // Between the case that all older survivors live on, and the case that all that is moved is new.
    const Bytes least = std::max(figures.live - carried, Bytes());
    figures.live_by_age[0] = (least + std::max(least, all_pages(figures, &Figures::OfKind::relocated))) / 2;
  }

  const RecordedRun& run_;
  bool generational_;
  std::map<const RecordedCollection*, Bytes> sampled_;  ///< allocation
  LoggedCollection* last_young_ = nullptr;
  Bytes old_freed_;  ///< that no young collection has seen yet
  Bytes last_promoted_;
};

}  // namespace

void estimate_tables(const RecordedRun& run, bool generational, std::vector<RecordedPart>& parts) {
  TableEstimator estimator(run, generational);
  for (RecordedPart& part : parts) estimator.add(part);
}

}  // namespace heapcast::zgc
