#include "models/collectors/zgc/generation_cycle.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/collectors/zgc/selection.hpp"

namespace heapcast::zgc {

namespace {

// Pages are freed in this many batches.
constexpr int relocation_steps = 4;
// Of marking from the classes, what remapping their roots costs (a guess).
constexpr double remapping_share_of_roots = 0.25;
// Tables for the objects that will move, relative to moving them (a guess).
constexpr double forwarding_share = 0.12;

}  // namespace

void GenerationCycle::note_sizes(std::size_t column) {
  Figures& figures = relocation_->figures();
  figures.heap_used.at(column) = runtime_.pages.used();
  figures.committed.at(column) = runtime_.sim.heap().committed();
  figures.used.at(column) = runtime_.pages.used_in(generation_);
  if (!is_old()) figures.allocated.at(column) = runtime_.handed_out - handed_out_before_;
}

void GenerationCycle::pause(const PauseEvent& event, const Action& work) {
  Simulation& sim = runtime_.sim;
  sim.begin_pause();
  PauseRecord pause{
      .id = plan_.id, .kind = event.kind, .start = sim.now(), .workers = 1, .own_roles = event.roles};
  if (runtime_.settings.generational) pause.cause = is_old() ? event::of_old : event::of_young;
  if (work) work();
  const Duration time = runtime_.own.pause * runtime_.random.factor(2 * runtime_.costs.noise) + Duration(1);
  sim.spend_in_pause(time, time);
  pause.duration = sim.now() - pause.start;
  sim.end_pause(pause);
}

void GenerationCycle::begin_phase(const PhaseEvent& event) {
  phase_ = {.id = plan_.id,
            .name = std::string(event.name),
            .start = runtime_.sim.now(),
            .workers = plan_.workers,
            .roles = event.roles};
  if (runtime_.settings.generational)
    phase_.roles = phase_.roles.with(is_old() ? Role::collects_old : Role::collects_young);
  runtime_.sim.audience().tell(&Observer::on_phase_start, phase_);
}

/// It reports the heap as if all was freed at its end, so that the allocation shows.
void GenerationCycle::end_phase(std::optional<Bytes> reclaimed) {
  phase_.duration = runtime_.sim.now() - phase_.start;
  const Bytes used = runtime_.pages.used();
  if (reclaimed)
    phase_.heap = {{used + std::max(*reclaimed, Bytes()), used}, runtime_.sim.heap().committed()};
  runtime_.sim.audience().tell(&Observer::on_phase, phase_);
}

void GenerationCycle::count_worker_time() {
  const Duration time = runtime_.sim.now() - std::exchange(counted_until_, runtime_.sim.now());
  in_tasks_ += time;
  worker_time_ += time * plan_.workers;
}

void GenerationCycle::work(Duration cpu, bool shared, Action then) {
  counted_until_ = runtime_.sim.now();
  const JobId job = runtime_.sim.timeline().jobs().start(shared ? plan_.workers : 1, cpu + Duration(1),
                                                         [this, shared, then = std::move(then)] {
                                                           if (shared) count_worker_time();
                                                           then();
                                                         });
  if (shared) shared_job_ = job;
}

void GenerationCycle::set_workers(int workers) {
  ConcurrentJobs& jobs = runtime_.sim.timeline().jobs();
  if (!running_ || workers == plan_.workers) return;
  if (jobs.contains(shared_job_)) count_worker_time();
  plan_.workers = workers;
  jobs.set_threads(shared_job_, workers);
}

void GenerationCycle::set_activity(Activity::Phase phase) {
  Activity activity = runtime_.sim.activity();
  (is_old() ? activity.old : is_young_alone() ? activity.young : activity.global) = phase;
  runtime_.sim.set_activity(activity);
}

void GenerationCycle::take_snapshot() {
  if (is_young_alone()) cohorts_.look();
  relocation_.emplace(runtime_, generation_);
  handed_out_before_ = runtime_.handed_out;
  note_sizes(0);
}

void GenerationCycle::start(Plan plan) {
  plan_ = std::move(plan);
  running_ = true;
  start_ = runtime_.sim.now();
  in_tasks_ = worker_time_ = {};
  if (!is_old()) {
    cards_ = std::exchange(runtime_.cards, {}).to_young(runtime_.pages.used_in(Generation::old));
    pause(event::mark_start, [this] {
      take_snapshot();
      if (plan_.in_first_pause) plan_.in_first_pause();
    });
  }
  mark();
}

void GenerationCycle::mark() {
  const MarkingWork cost =
      marking_cost(runtime_.costs, runtime_.own,
                   {relocation_->live(), runtime_.metaspace.used(), is_young_alone(), plan_.workers, cards_});
  set_activity(Activity::Phase::marking);
  begin_phase(event::mark);
  work(cost.total() * runtime_.random.factor(runtime_.costs.noise), true, [this] { end_marking(); });
}

void GenerationCycle::end_marking() {
  end_phase();
  pause(event::mark_end);
  note_sizes(1);
  live_ = relocation_->live().bytes;
  if (is_young_alone()) return select();
  begin_phase(is_old() ? event::unload_old : event::unload);
  const double noise = runtime_.random.factor(runtime_.costs.noise);
  work(class_work(runtime_.costs, runtime_.metaspace.used()) * (runtime_.own.unloading_factor * noise), false,
       [this] {
         runtime_.metaspace.unload_and_resize();
         runtime_.sim.fates().forget_dead_holders();
         end_phase();
         select();
       });
}

int GenerationCycle::choose_threshold() {
  if (!is_young_alone()) return 0;
  const Figures& figures = relocation_->figures();
  const Bytes last_garbage = std::exchange(runtime_.last_young_garbage, figures.used[0] - figures.live);
  if (plan_.promotes_all) return 0;
  if (runtime_.fixed_threshold >= 0) return std::min(runtime_.fixed_threshold, runtime_.most_threshold);
  return tenuring_threshold({figures.live_by_age, figures.allocated[1], last_garbage},
                            runtime_.settings.soft_capacity, runtime_.most_threshold);
}

void GenerationCycle::select() {
  begin_phase(event::select);
  relocation_->select(choose_threshold());
  // It compares neighbouring ages within one table.
  const Figures& figures = relocation_->figures();
  if (is_young_alone()) cohorts_.tell(plan_.id, figures.threshold, figures.live_by_age, figures.live_by_age);
  set_activity(Activity::Phase::evacuating);
  const Duration forwarding = copying_work(runtime_.costs, relocation_->to_move()) *
                              (runtime_.own.relocation_factor * forwarding_share);
  work((runtime_.own.selection + forwarding) * runtime_.random.factor(runtime_.costs.noise), false, [this] {
    end_phase(relocation_->figures().reclaimed[2]);
    is_old() ? plan_.before_remapping([this] { remap(); }) : start_relocating();
  });
}

void GenerationCycle::remap() {
  begin_phase(event::remap);
  work(class_work(runtime_.costs, runtime_.metaspace.used()) *
           (runtime_.own.roots_factor * remapping_share_of_roots),
       true, [this] {
         end_phase();
         start_relocating();
       });
}

void GenerationCycle::start_relocating() {
  pause(event::relocate_start);
  note_sizes(2);
  begin_phase(event::relocate);
  const double noise = runtime_.random.factor(runtime_.costs.noise);
  relocate(1,
           copying_work(runtime_.costs, relocation_->to_move()) * (runtime_.own.relocation_factor * noise));
  if (plan_.after_last_pause) plan_.after_last_pause();
}

void GenerationCycle::relocate(int step, Duration cpu) {
  work(cpu / relocation_steps, true, [this, step, cpu] {
    relocation_->move_until(static_cast<double>(step) / relocation_steps);
    step < relocation_steps ? relocate(step + 1, cpu) : finish();
  });
}

void GenerationCycle::finish() {
  Simulation& sim = runtime_.sim;
  Figures& figures = relocation_->figures();
  note_sizes(3);
  runtime_.promoted += figures.promoted[3];
  end_phase(figures.reclaimed[3] - figures.reclaimed[2]);
  if (plan_.sampled)
    history_.add(sim.now(), sim.now() - start_, in_tasks_, worker_time_,
                 std::max(figures.reclaimed[3], Bytes()));
  if (sim.audience().wants().reasons) {
    figures.metaspace_used = runtime_.metaspace.used();
    figures.metaspace_committed = runtime_.metaspace.committed();
    if (is_young_alone()) {
      sim.audience().tell(
          &Observer::on_note, sim.now(), plan_.id, "gc,reloc",
          fmt::format("{}Using tenuring threshold: {} (Computed)", plan_.prefix, figures.threshold));
    }
    tell_figures(sim, plan_.id, plan_.prefix, figures, runtime_.settings.capacity);
  }
  relocation_.reset();
  running_ = false;
  set_activity(Activity::Phase::idle);
  std::exchange(plan_.on_done, {})();
}

}  // namespace heapcast::zgc
