#include "models/collectors/shenandoah/generational/old_generation.hpp"

#include <algorithm>

#include "models/collectors/shenandoah/collection.hpp"
#include "models/collectors/shenandoah/work.hpp"
#include "models/jvm/log_size.hpp"

namespace heapcast::shenandoah {
namespace {

constexpr double filling_share_of_marking = 0.08;  // the median of three recorded programs
constexpr double usual_object_size = 48;           // a guess, until the first old marking

}  // namespace

OldGeneration::OldGeneration(Runtime& runtime, const Jvm& jvm, const CycleTrigger& young_trigger)
    : runtime_(runtime),
      settings_(jvm),
      young_trigger_(young_trigger),
      marks_(runtime.heap, runtime.simulation.fates()),
      growth_(runtime.heap.committed(), settings_) {
  rebuild();
}

LiveData OldGeneration::live() const {
  if (!marked_.bytes.positive()) return {usage_.live, usage_.live.real() / usual_object_size};
  const double growth = usage_.live / marked_.bytes;
  return {usage_.live, marked_.objects * growth, marked_.reference_arrays * growth};
}

std::string OldGeneration::fragmentation() const {
  if (settings_.humongous_reserve_percent == 0 || usage_.regions == 0) return {};
  const int regions = runtime_.heap.size();
  const int span = regions - usage_.lowest;
  const double spread =
      span / std::max(1.0, regions * (1 - static_cast<double>(settings_.humongous_reserve_percent) / 100));
  const double density = usage_.used / (settings_.region_size * span);
  if (spread <= 0.5 || density >= 0.75 * spread * spread) return {};
  return fmt::format("Old has become fragmented: {} regions from {}, density: {:.1f}%", usage_.regions,
                     usage_.lowest, 100 * density);
}

std::string OldGeneration::reason_to_start() const {
  if (state_ != State::idle) return {};
  if (failed_to_grow_) {
    return fmt::format("Expansion failure, current size: {}, which is {:.1f}% of total heap size",
                       log_size(settings_.capacity - young_capacity_),
                       100 * (1 - young_capacity_ / settings_.capacity));
  }
  if (std::string reason = growth_.poll(usage_.used, runtime_.heap.committed()); !reason.empty())
    return reason;
  if (runtime_.now() < deadline()) return has_changed_ ? fragmentation() : "";
  return fmt::format("Time since last GC ({:.0f} ms) is larger than guaranteed interval ({:.0f} ms)",
                     to_ms(runtime_.now() - last_end_), to_ms(settings_.guaranteed_old_interval));
}

Duration OldGeneration::deadline() const {
  const bool applies = state_ == State::idle && settings_.guaranteed_old_interval.positive();
  return applies ? last_end_ + settings_.guaranteed_old_interval + Duration(1) : Duration::unlimited();
}

std::string OldGeneration::reason_to_expedite() const {
  if (waiting_for_promotion_ * settings_.expedited_promotion_percent > young_capacity_ * 100)
    return fmt::format("Expedite promotion of {}", log_size(waiting_for_promotion_));
  if (std::ssize(candidates_) <= settings_.expedited_candidates) return {};
  return fmt::format("Expedite mixed evacuation of {} regions", candidates_.size());
}

void OldGeneration::begin_marking() {
  if (state_ == State::marking) return;  // a degenerated collection marks the young generation again
  state_ = State::marking;
  marked_ = marks_.start(Generation::old, MarkFrom::roots);
  LiveData traced = marked_;
  for (int index = 0; index < runtime_.heap.size(); ++index) {
    const LiveData object = runtime_.heap[index].starts_humongous() ? marks_.marked_in(index) : LiveData();
    traced.bytes -= object.bytes - object.reference_arrays;
  }
  work_left_ = old_marking_time(runtime_.costs, traced);
}

Bytes OldGeneration::credit_left() const {
  if (state_ != State::marking || settings_.region_size <= liveness_cache_size) return {};
  return marked_.bytes * (work_left_ / (old_marking_time(runtime_.costs, marked_) + Duration(1)));
}

Duration OldGeneration::filling_work() const {
  return old_marking_time(runtime_.costs, live()) * filling_share_of_marking;
}

Bytes OldGeneration::finish_marking(int id) {
  Heap& heap = runtime_.heap;
  const Bytes live = marks_.finish(Generation::old);
  runtime_.pacer.note_marked(marked_.bytes);
  runtime_.pins.synchronise(heap);
  Candidate dead;
  for (int index = 0; index < heap.size(); ++index) {
    if (heap[index].generation != Generation::old || heap[index].live.positive()) continue;
    dead.garbage += heap[index].used;
    ++dead.index;
    runtime_.free.trash(index);
  }
  runtime_.remarks.say(id, "gc,ergo", "Old-Gen Immediate Garbage: {} over {} regions", log_size(dead.garbage),
                       dead.index);
  is_filled_ = false;
  find_candidates(id);
  balance(id);
  return live;
}

void OldGeneration::find_candidates(int id) {
  std::vector<Candidate> regular;
  for (int index = 0; index < runtime_.heap.size(); ++index) {
    const Region& region = runtime_.heap[index];
    const bool movable = region.state == RegionState::regular || region.state == RegionState::pinned;
    if (region.generation == Generation::old && movable)
      regular.push_back({index, region.live, region.used - region.live});
  }
  const OldCandidates chosen = choose_old_candidates(regular, settings_);
  Bytes garbage;
  for (const Candidate& region : chosen.regions) {
    candidates_.push_back(region.index);
    garbage += region.garbage;
  }
  const Remarks& remarks = runtime_.remarks;
  remarks.say(id, "gc,ergo", "Old-Gen Collectable Garbage: {} consolidated with free: 0B, over {} regions",
              log_size(garbage), candidates_.size());
  remarks.say(id, "gc,ergo", "Old regions selected for defragmentation: {}", chosen.for_defragmentation);
  remarks.say(id, "gc,ergo", "Old regions not selected: {}", regular.size() - candidates_.size());

  usage_ = measure();
  growth_.observe_marking(usage_.live);
  runtime_.simulation.fates().forget_dead_holders();
  failed_to_grow_ = has_changed_ = false;
  last_end_ = runtime_.now();
  state_ = State::evacuating;
  leave_evacuating_if_done();
}

void OldGeneration::leave_evacuating_if_done() {
  if (state_ != State::evacuating || !candidates_.empty()) return;
  state_ = is_filled_ || usage_.regions == 0 ? State::idle : State::filling;
  work_left_ = filling_work();
  failed_to_grow_ = false;
}

void OldGeneration::abandon() {
  marks_.abandon(Generation::old);
  candidates_.clear();
  state_ = State::idle;
}

void OldGeneration::adopt_marking(int id, const LiveData& typical) {
  marked_ = typical;
  is_filled_ = true;
  find_candidates(id);
}

void OldGeneration::restart_after_full_gc() {
  runtime_.simulation.fates().forget_dead_holders();
  resize(measure(), 0, std::nullopt);
  growth_.observe_marking(usage_.used);
  failed_to_grow_ = has_changed_ = false;
  waiting_for_promotion_ = {};
  last_end_ = runtime_.now();
}

void OldGeneration::inherit() {
  for (int index = 0; index < runtime_.heap.size(); ++index) {
    Region& region = runtime_.heap[index];
    if (region.empty()) continue;
    region.generation = Generation::old;
    region.live = region.used;
  }
  restart_after_full_gc();
}

std::vector<Candidate> OldGeneration::candidates() const {
  std::vector<Candidate> unpinned;
  for (const int index : candidates_) {
    const Region& region = runtime_.heap[index];
    if (region.state == RegionState::regular)
      unpinned.push_back({index, region.live, region.used - region.live});
  }
  return unpinned;
}

void OldGeneration::note_choice(Bytes waiting) {
  waiting_for_promotion_ = waiting;
  growth_.observe_young_cycle();
  has_changed_ = true;
  std::erase_if(candidates_,
                [&](int index) { return runtime_.heap[index].state == RegionState::collection_set; });
  if (candidates().empty()) candidates_.clear();  // all that are left are pinned
  leave_evacuating_if_done();
}

OldGeneration::Usage OldGeneration::measure() const {
  Usage usage;
  for (int index = runtime_.heap.size() - 1; index >= 0; --index) {
    const Region& region = runtime_.heap[index];
    const Bytes used = region.humongous() ? settings_.region_size : region.used;
    if (region.state == RegionState::trash) {
      usage.freed += region.generation == Generation::old ? 1 : 0;
    } else if (region.generation == Generation::old) {
      ++usage.regions;
      usage.lowest = index;
      usage.used += used;
      usage.live += region.state == RegionState::collection_set ? Bytes() : region.live;
      if (region.state == RegionState::regular) usage.room += settings_.region_size - used;
    } else {
      usage.young_used += used;
    }
  }
  return usage;
}

void OldGeneration::resize(const Usage& usage, std::int64_t spare, std::optional<Bytes> young_reserve) {
  const auto young_with = [&](std::int64_t regions) {
    return settings_.capacity - settings_.region_size * (usage.regions + regions);
  };
  spare = std::max(
      {spare, floor_div(young_with(0) - settings_.largest_young, settings_.region_size), std::int64_t{0}});
  runtime_.free.rebuild_with(young_reserve.value_or(settings_.young_reserve(young_with(spare))),
                             static_cast<int>(spare));
  usage_ = usage;
  young_capacity_ = young_with(runtime_.free.old_spare());
}

void OldGeneration::rebuild() {
  resize(measure(), runtime_.free.old_spare(), std::nullopt);
}

void OldGeneration::reserve(Bytes for_young, Bytes for_old, bool may_borrow) {
  const Usage usage = measure();
  // The ends of regions that were just promoted in place are not counted on.
  const std::int64_t needed =
      ceil_div(std::max(for_old - std::min(usage.room, usage_.room), Bytes()), settings_.region_size);
  resize(usage, may_borrow ? needed : std::min<std::int64_t>(needed, runtime_.free.old_spare()), for_young);
}

int OldGeneration::hand_back(int regions) {
  const std::int64_t most = floor_div(settings_.largest_young - young_capacity_, settings_.region_size);
  return runtime_.free.hand_back_old(static_cast<int>(std::clamp<std::int64_t>(most, 0, regions)));
}

Bytes OldGeneration::room_wanted(const Usage& usage) const {
  Bytes wanted = waiting_for_promotion_ * settings_.promotion_waste;
  if (!candidates_.empty()) wanted += usage.room;
  for (const int index : candidates_) wanted += runtime_.heap[index].live * settings_.old_waste;
  return wanted;
}

void OldGeneration::balance(int id) {
  const Bytes region = settings_.region_size;
  const Usage usage = measure();
  const int spare = runtime_.free.old_spare() + usage.freed;
  const Bytes young = settings_.capacity - region * (usage.regions + spare);
  const Bytes deficit =
      std::min(room_wanted(usage), settings_.old_reserve(young)) - usage.room - region * spare;
  std::int64_t moved = -std::min<std::int64_t>(floor_div(std::max(-deficit, Bytes()), region), spare);
  if (deficit.positive()) {
    const Bytes runway =
        young_trigger_.runway({.available = young - usage.young_used, .young_capacity = young});
    moved = std::min(ceil_div(deficit, region), floor_div(runway, region));
    failed_to_grow_ = moved > 0 && young - region * moved < settings_.smallest_young;
    if (failed_to_grow_) moved = 0;
  }
  resize(usage, spare + moved, std::nullopt);
  if (young_capacity_ == young) return;
  const bool to_old = young_capacity_ < young;
  runtime_.remarks.say(id, "gc,ergo", "Transfer {} region(s) from {}, yielding increased size: {}",
                       std::abs(floor_div(young_capacity_ - young, region)),
                       to_old ? "Young to Old" : "Old to Young",
                       log_size(to_old ? settings_.capacity - young_capacity_ : young_capacity_));
}

void OldGeneration::report_sizes(int id, std::string_view collection) const {
  const auto line = [&](std::string_view generation, Bytes used, Bytes capacity, Bytes available) {
    runtime_.remarks.say(id, "gc,ergo",
                         "At end of {}: {} generation used: {}, max capacity: {}, available: {}", collection,
                         generation, log_size(used), log_size(capacity), log_size(available));
  };
  line("Young", std::max(runtime_.heap.used() - usage_.used, Bytes()), young_capacity_,
       runtime_.free.available());
  line("Old", usage_.used, settings_.capacity - young_capacity_, runtime_.free.old_room());
}

}  // namespace heapcast::shenandoah
