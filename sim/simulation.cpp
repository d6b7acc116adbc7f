#include "sim/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "sim/core/cpu_quota.hpp"
#include "sim/core/input_error.hpp"
#include "sim/heap/batch_layout.hpp"
#include "sim/heap/heap_space.hpp"
#include "sim/requests/request_queue.hpp"

namespace heapcast {
namespace {

constexpr int steps_between_progress_reports = 1024;
// This many reports in a row, with the program where it was, end the run.
constexpr int reports_before_giving_up = 1024;

}  // namespace

Simulation::Simulation(const SimulationSettings& settings, Heap heap, Workload& workload,
                       std::vector<Observer*> observers)
    : settings_(settings),
      timeline_(settings.cpus, settings.quota, settings.requests),
      heap_(std::move(heap)),
      workload_(workload),
      audience_(std::move(observers)),
      dither_key_(mix(settings.seed, 0)) {}

RunEnd Simulation::run(Collector& collector) {
  collector_ = &collector;
  heap_.take_first_touches();  // what the collector mapped at start-up
  const std::optional<SpaceSizes> capacities = of_spaces(&HeapSpace::capacity);
  const Bytes committed = capacities ? capacities->total() : heap_.committed();
  audience_.tell(&Observer::on_start, RunStart{heap_.region_size(), heap_.size(), committed});
  set_activity({});
  Outcome outcome = Outcome::completed;
  try {
    run_program();
  } catch (const OutOfMemory&) {
    outcome = Outcome::out_of_memory;
  }
  set_activity(activity_);
  RunEnd end = summarise(outcome);
  end.out_of_metaspace = loading_classes_;
  audience_.tell(&Observer::on_end, end);
  return end;
}

void Simulation::run_program() {
  int reports_without_progress = 0;
  auto position = std::pair(executed_, allocated_);
  for (std::int64_t step = 1; workload_.advance(*this); ++step) {
    show_heap(now(), true);
    timeline_.fire_due_events();
    if (step % steps_between_progress_reports != 0) continue;
    audience_.tell(&Observer::on_progress, workload_.progress());
    const auto reached = std::pair(executed_, allocated_);
    reports_without_progress = reached == position ? reports_without_progress + 1 : 0;
    position = reached;
    if (reports_without_progress == reports_before_giving_up) {
      throw InputError(fmt::format(
          "the program makes no progress: after {:.3f} s and {} collections the collector leaves it no time, "
          "with "
          "{:.0f} of {:.0f} MiB in use. Look for a collection interval that is shorter than a collection.",
          to_seconds(now()), next_gc_id_, to_mib(heap_.used()), to_mib(heap_.committed())));
    }
  }
}

RunEnd Simulation::summarise(Outcome outcome) {
  RunEnd end{.outcome = outcome,
             .time = now(),
             .program_time = executed_,
             .allocated = allocated_,
             .used = heap_.used(),
             .committed = heap_.committed(),
             .peak_used = heap_.peak_used(),
             .peak_committed = heap_.peak_committed(),
             .reachable = heap_.reachable(fates_),
             .pause_cpu = pause_cpu_ / settings_.starvation,
             .concurrent_cpu = timeline_.concurrent_cpu() / settings_.starvation,
             .stalled = stalled_,
             .peak_touched = heap_.peak_touched()};
  if (settings_.requests != nullptr) end.latency = settings_.requests->finish();
  if (settings_.quota != nullptr) end.throttled = settings_.quota->throttled();
  collector_->describe(end);
  if (!audience_.wants().sites) return end;

  end.sites = workload_.sites();
  for (std::size_t site = 0; site < std::min(end.sites.size(), site_costs_.size()); ++site) {
    end.sites[site].copied = site_costs_[site].copied;
    end.sites[site].promoted = site_costs_[site].promoted;
    end.sites[site].humongous = site_costs_[site].humongous;
  }
  double dead_at_once = 0;
  for (const Region& region : heap_.regions()) {
    if (region.tlab.positive()) dead_at_once += region.used.real();
    for (const Slice& slice : region.slices) {
      if (region.tlab.positive()) dead_at_once -= slice.bytes.real();
      if (slice.site == jvm_site) continue;
      end.sites[slice.site].uncollected += slice.bytes;
      const Bytes live = fates_.reachable(slice);
      end.sites[slice.site].reachable.bytes += live;
      end.sites[slice.site].reachable.objects +=
          static_cast<std::int64_t>(slice.objects_in(live) + slice.dither);
    }
  }
  // What died at once has no slice, and so no site: it is shared out as all allocation was.
  const double share_left = std::max(0.0, dead_at_once) / std::max(1.0, allocated_.real());
  for (SiteTotals& site : end.sites) {
    for (const SizeCount& part : site.allocated) site.uncollected += part.bytes * share_left;
  }
  return end;
}

Budget Simulation::budget() const {
  return {collector_->room(), timeline_.time_to_next_event(), collector_->largest_ordinary_object()};
}

Duration Simulation::execute(const Work& work) {
  step_start_ = now();
  busy_threads_ = work.threads;
  page_fault_debt_ += settings_.first_touch_per_mib * to_mib(heap_.take_first_touches());
  if (page_fault_debt_.positive()) {
    const double threads = std::max(1.0, work.threads);
    const Duration owed = page_fault_debt_ / threads;
    const Duration paid = timeline_.execute({owed, threads});
    page_fault_debt_ = paid == owed ? Duration() : page_fault_debt_ - paid * threads;
    if (paid < owed) return {};
  }
  const Duration done = timeline_.execute(work);
  executed_ += done;
  return done;
}

void Simulation::allocate(const Batch& batch) {
  if (!batch.bytes.positive()) return;
  collector_->allocate(batch);
  allocated_ += batch.bytes;
}

void Simulation::allocate(const LargeObject& object) {
  collector_->allocate(object);
  allocated_ += object.size;
}

Bytes Simulation::place(BatchCursor& cursor, int region, Bytes limit) {
  const Bytes taken = std::min({cursor.left(), heap_.room_in(region), limit});
  lay_out(cursor, taken, mix(dither_key_, placements_++), heap_[region].slices);
  heap_.fill(region, Lab::tlab, taken);
  // Sampling here rather than by a timer keeps the run the same whether or not anybody watches.
  if (audience_.wants().heap)
    show_heap(step_start_ + (now() - step_start_) * (cursor.placed / cursor.footprint), true);
  return taken;
}

Slice Simulation::slice_of(const LargeObject& object) {
  return {.fate = object.fate,
          .born = {object.born, object.born},
          .bytes = object.size,
          .object_size = static_cast<float>(object.size.real()),
          .dither = dither_from(mix(~dither_key_, allocated_.count())),
          .site = object.site,
          .shape = object.shape};
}

void Simulation::place(const LargeObject& object, int region) {
  heap_.fill(region, Lab::shared, object.size);
  heap_[region].slices.push_back(slice_of(object));
}

void Simulation::place_humongous(const LargeObject& object, int first, Generation generation, bool padded) {
  heap_.place_humongous(first, slice_of(object), generation, padded);
  costs_of(object.site).humongous += object.size;
}

Bytes Simulation::place_in(HeapSpace& space, BatchCursor& cursor) {
  const Bytes before = space.used();
  while (cursor.left().positive() && space.room().positive())
    space.note_filled(place(cursor, space.top_region(), space.room()));
  return space.used() - before;
}

void Simulation::place_in(HeapSpace& space, const LargeObject& object) {
  space.append(slice_of(object), Lab::shared);
}

void Simulation::begin_pause() {
  page_fault_debt_ += settings_.first_touch_per_mib * to_mib(heap_.take_first_touches());
  if (settings_.check_invariants) reachable_before_pause_ = heap_.reachable(fates_);
}

void Simulation::spend_in_pause(Duration time, Duration cpu) {
  timeline_.freeze(time, cpu);
  pause_cpu_ += cpu;
}

void Simulation::end_pause(const PauseRecord& pause) {
  if (settings_.check_invariants) {
    heap_.check();
    if (heap_.reachable(fates_) != reachable_before_pause_)
      throw std::logic_error("a pause changed the live data");
    if (pause.start < last_pause_end_ || pause.end() != now())
      throw std::logic_error("pauses are out of order");
  }
  last_pause_end_ = step_start_ = now();
  audience_.tell(&Observer::on_pause, pause);
}

void Simulation::stall(Duration longest) {
  stall_in({StallCause::unknown, now()}, longest);
}

void Simulation::stall_in(const ProgramWait& wait, Duration longest) {
  const Duration waited = timeline_.block(longest);
  stalled_ += waited;
  audience_.tell(&Observer::on_stall_record, StallRecord{now() - waited, waited, wait});
  timeline_.fire_due_events();
}

void Simulation::set_activity(const Activity& activity) {
  activity_ = activity;
  if (audience_.wants().heap) show_heap(now(), false);
}

void Simulation::show_heap(Duration time, bool periodic) {
  audience_.show({time, activity_, heap_.region_size(), heap_.regions(), periodic, &fates_,
                  of_spaces(&HeapSpace::capacity), of_spaces(&HeapSpace::used).value_or(SpaceSizes())});
}

std::optional<SpaceSizes> Simulation::of_spaces(Bytes (HeapSpace::*size)() const) const {
  const auto [eden, from, to, old] = spaces_;
  if (eden == nullptr) return std::nullopt;
  return SpaceSizes{(eden->*size)(), (from->*size)(), (to->*size)(), (old->*size)()};
}

}  // namespace heapcast
