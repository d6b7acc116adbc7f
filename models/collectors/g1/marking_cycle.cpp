#include "models/collectors/g1/marking_cycle.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/g1/events.hpp"
#include "models/jvm/work.hpp"

namespace heapcast::g1 {
namespace {

// As in the recorded runs: of a pause's fixed cost, and of what clearing the same marks takes in a Full GC.
constexpr double trivial_phase_share = 0.064;
constexpr double concurrent_clearing_factor = 1.6;

}  // namespace

MarkingCycle::MarkingCycle(State& g1, const Jvm& jvm)
    : g1_(g1),
      worker_count_(jvm, "ConcGCThreads", 1),
      candidate_below_(g1.regions.size() * jvm.integer("G1MixedGCLiveThresholdPercent") / 100),
      unloads_classes_(jvm.enabled("ClassUnloadingWithConcurrentMark")) {}

void MarkingCycle::start(const PauseRecord& pause, bool undone) {
  cycle_ = CycleRecord{.id = g1_.sim.next_gc_id(),
                       .start = g1_.sim.now(),
                       .outcome = undone ? CycleOutcome::undone : CycleOutcome::completed,
                       .trigger = pause.cause};
  g1_.sim.audience().tell(&Observer::on_cycle_start, *cycle_);
  workers_ = worker_count_.choose(g1_.sim.workload().threads(), g1_.heap.committed());
  if (undone) return clear_bitmap();
  g1_.sim.timeline().set_program_slowdown(g1_.costs.marking_slowdown);
  take_snapshot(pause.insight->promoted);
  if (g1_.traits.clears_marks_after_cleanup) return scan_root_regions();
  run_phase(event::clear_claimed_marks, g1_.costs.pause_fixed * trivial_phase_share,
            &MarkingCycle::scan_root_regions);
}

void MarkingCycle::take_snapshot(Bytes promoted) {
  LiveData old;
  LiveData survivors;
  for (int index = 0; index < g1_.heap.size(); ++index) {
    Region& region = g1_.heap[index];
    if (region.slices.empty()) {
      region.used_at_mark_start = region.used;
      g1_.regions.notes(index).marked = {};
      continue;
    }
    const LiveData live = g1_.heap.reachable_in(index, g1_.sim.fates());
    if (region.generation == Generation::young) {
      survivors += live;
      continue;
    }
    region.used_at_mark_start = region.used;
    g1_.regions.notes(index).marked = live.bytes;
    // The elements of a humongous array of primitives are never looked at.
    if (region.humongous() && !live.reference_arrays.positive()) continue;
    old += live;
    if (region.humongous()) cycle_->live_humongous += live.bytes;
  }
  cycle_->live = old.bytes + survivors.bytes;

  const double factor = g1_.costs.cycle_marking_factor;
  const Duration old_work = g1_.with_noise(marking_work(g1_.costs, old) * factor);
  // Each slot of an array in a root region marks an object, whose own fields are left for later.
  const Duration marking_referents =
      g1_.costs.mark_per_million_objects * (million_references_in(survivors.reference_arrays) * factor);
  const Duration promoted_work =
      old.bytes.positive() ? old_work * std::min(1.0, promoted / old.bytes) : Duration();
  const Duration moved_to_roots = std::min(old_work, promoted_work + marking_referents);
  root_work_ = g1_.with_noise(marking_work(g1_.costs, survivors) * factor) + moved_to_roots;
  mark_work_ = old_work - moved_to_roots;
}

PhaseRecord MarkingCycle::begin_record(const PhaseEvent& step) {
  PhaseRecord phase{.id = cycle_->id,
                    .name = std::string(step.name),
                    .start = g1_.sim.now(),
                    .workers = workers_,
                    .roles = step.roles};
  g1_.sim.audience().tell(&Observer::on_phase_start, phase);
  return phase;
}

void MarkingCycle::end_record(std::optional<PhaseRecord>& phase, bool aborted) const {
  if (!phase) return;
  phase->duration = g1_.sim.now() - phase->start;
  phase->aborted = aborted;
  g1_.sim.audience().tell(&Observer::on_phase, *phase);
  phase.reset();
}

void MarkingCycle::run_phase(const PhaseEvent& step, Duration work, Step next) {
  phase_ = begin_record(step);
  next_ = next;
  g1_.sim.timeline().start_job(workers_, work, [this] { end_phase(); });
}

void MarkingCycle::end_phase() {
  end_record(phase_, false);
  (this->*next_)();
}

void MarkingCycle::after_delay(Duration predicted_pause, Step next) {
  const Duration delay = g1_.policy.delay_for(g1_.sim.now(), predicted_pause);
  delay_ = g1_.sim.timeline().after(delay, [this, next] { (this->*next)(); });
}

void MarkingCycle::finish_root_scan() {
  while (phase_ && (next_ == &MarkingCycle::scan_root_regions || next_ == &MarkingCycle::mark_from_roots)) {
    g1_.sim.spend_in_pause(g1_.sim.timeline().drain_job(), {});
    g1_.sim.timeline().cancel_job();
    end_phase();
  }
}

void MarkingCycle::scan_root_regions() {
  run_phase(event::scan_root_regions, root_work_, &MarkingCycle::mark_from_roots);
}

void MarkingCycle::mark_from_roots() {
  mark_ = begin_record(event::mark);
  run_phase(event::mark_from_roots, mark_work_, &MarkingCycle::preclean);
}

void MarkingCycle::preclean() {
  run_phase(event::preclean, g1_.costs.pause_fixed * trivial_phase_share, &MarkingCycle::await_remark);
}

void MarkingCycle::await_remark() {
  after_delay(g1_.policy.model().remark_time(), &MarkingCycle::remark);
}

void MarkingCycle::remark() {
  PauseRecord pause = g1_.begin_pause(cycle_->id, PauseKind::remark, "");
  if (g1_.traits.rebuilds_remembered_sets) free_dead_regions();
  g1_.known_live = *cycle_->live;
  g1_.sim.fates().forget_dead_holders();
  if (unloads_classes_) g1_.metaspace.unload_and_resize();
  if (g1_.traits.resizes_at_remark) g1_.resize_after_remark_or_full_gc({});
  if (g1_.traits.candidates_chosen_at_remark) choose_candidates();
  end_marking_pause(pause, g1_.costs.remark);
  if (g1_.traits.refinement_revises_young && g1_.policy.adaptive()) {
    g1_.policy.revise_young_target(g1_.sim.now(), g1_.cards());
  }
  end_record(mark_, false);
  if (!g1_.traits.rebuilds_remembered_sets) return await_cleanup();

  const bool scrubs = g1_.traits.clears_marks_after_cleanup;
  run_phase(scrubs ? event::rebuild_and_scrub : event::rebuild,
            g1_.with_noise((root_work_ + mark_work_) * g1_.costs.rebuild_share),
            &MarkingCycle::await_cleanup);
}

Bytes MarkingCycle::live_in(int index) const {
  const Region& region = g1_.heap[index];
  return g1_.regions.notes(index).marked + region.used - region.used_at_mark_start;
}

void MarkingCycle::free_dead_regions() {
  const std::vector<int>& objects = g1_.regions.humongous_objects();
  for (std::size_t i = objects.size(); i-- > 0;) {
    const int first = objects[i];
    if (!live_in(first).positive()) {
      g1_.regions.release_humongous(first);
      continue;
    }
    g1_.regions.notes(first).holder_is_old = false;
    for (int index = first; index < first + g1_.heap.humongous_length(first); ++index) {
      g1_.heap[index].live = g1_.heap[index].used;
    }
  }

  std::vector<int> freed;
  selected_.clear();
  for (int index = 0; index < g1_.heap.size(); ++index) {
    if (!g1_.regions.is_old(index)) continue;
    const Bytes live = g1_.heap[index].live = live_in(index);
    if (!live.positive()) {
      g1_.regions.release(index);
      freed.push_back(index);
    } else if (live < candidate_below_ && !g1_.policy.candidates().is_retained(index)) {
      selected_.push_back(index);
    }
  }
  g1_.policy.candidates().remove(std::move(freed));
}

void MarkingCycle::choose_candidates() {
  std::vector<Candidate> candidates;
  for (const int index : selected_) {
    const Bytes live = live_in(index);
    if (live < candidate_below_ && index != g1_.regions.open_for_promotion) {
      candidates.push_back({index, live, g1_.regions.size() - live});
    }
  }
  g1_.policy.candidates().set_marked(std::move(candidates), g1_.heap.committed());
}

void MarkingCycle::await_cleanup() {
  after_delay(g1_.policy.model().cleanup_time(), &MarkingCycle::cleanup);
}

void MarkingCycle::cleanup() {
  PauseRecord pause = g1_.begin_pause(cycle_->id, PauseKind::cleanup, "");
  if (!g1_.traits.rebuilds_remembered_sets) free_dead_regions();
  if (!g1_.traits.candidates_chosen_at_remark) choose_candidates();
  end_marking_pause(pause, g1_.costs.cleanup);
  if (!g1_.traits.clears_marks_after_cleanup) return clear_bitmap();
  run_phase(event::clear_claimed_marks, g1_.costs.pause_fixed * trivial_phase_share,
            &MarkingCycle::clear_bitmap);
}

void MarkingCycle::end_marking_pause(PauseRecord& pause, Duration cost) {
  const Duration time = g1_.with_noise(cost);
  g1_.stop_clock(pause, time, time);
  g1_.policy.end_marking_pause(pause);
  if (g1_.sim.audience().wants().reasons) {
    pause.insight->reason = pause.kind == PauseKind::remark
                                ? fmt::format("marking found {:.0f} MiB live", to_mib(g1_.known_live))
                            : g1_.policy.candidates().has_marked() ? "mixed pauses follow"
                                                                   : "no old region is worth collecting";
  }
  g1_.end_pause(pause);
}

void MarkingCycle::clear_bitmap() {
  run_phase(
      event::clear_bitmap,
      g1_.costs.full_gc_per_committed_gib * (concurrent_clearing_factor * (g1_.heap.committed() / gib(1))),
      &MarkingCycle::complete);
}

void MarkingCycle::complete() {
  end_cycle(cycle_->outcome);
}

void MarkingCycle::abort() {
  if (!cycle_) return;
  g1_.sim.timeline().cancel_job();
  g1_.sim.timeline().cancel(delay_);
  end_record(phase_, true);
  end_record(mark_, true);
  end_cycle(cycle_->outcome == CycleOutcome::undone ? CycleOutcome::undone : CycleOutcome::cancelled);
}

void MarkingCycle::end_cycle(CycleOutcome outcome) {
  g1_.sim.timeline().set_program_slowdown(1);
  cycle_->outcome = outcome;
  cycle_->duration = g1_.sim.now() - cycle_->start;
  g1_.sim.audience().tell(&Observer::on_cycle, *cycle_);
  cycle_.reset();
  g1_.policy.phases().end_cycle();
}

}  // namespace heapcast::g1
