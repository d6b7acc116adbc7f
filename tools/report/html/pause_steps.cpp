#include "tools/report/html/pause_steps.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace heapcast::html {
namespace {

std::optional<PauseStep> degenerated_step(const Activity& activity) {
  if (!activity.degenerated || activity.full) return std::nullopt;
  switch (std::max(activity.global, activity.young)) {
    case Activity::Phase::marking:
      return PauseStep::marking;
    case Activity::Phase::evacuating:
      return PauseStep::evacuating;
    case Activity::Phase::updating_references:
      return PauseStep::updating;
    case Activity::Phase::idle:
      break;
  }
  return std::nullopt;
}

/// A worker that neither copies nor steals waits, until the last has finished.
void add_mean_worker(PauseSteps& steps, std::span<const WorkerRecord> workers) {
  Duration end;
  for (const WorkerRecord& worker : workers)
    end = std::max(end, worker.start + worker.copying + worker.stealing + worker.termination);
  for (const WorkerRecord& worker : workers) {
    steps[PauseStep::copying] += worker.copying / workers.size();
    steps[PauseStep::stealing] += worker.stealing / workers.size();
    steps[PauseStep::terminating] += (end - worker.start - worker.copying - worker.stealing) / workers.size();
  }
}

}  // namespace

std::string_view name_of(PauseStep step) {
  constexpr std::array<std::string_view, pause_step_count> names{
      "pre_evacuate", "merge_heap_roots", "evacuate", "post_evacuate", "copying", "stealing", "terminating",
      "marking",      "evacuating",       "updating", "tracing",       "moving",  "other"};
  return names.at(static_cast<std::size_t>(step));
}

Duration PauseSteps::total() const {
  return std::accumulate(times.begin(), times.end(), Duration());
}

void DegeneratedSteps::note(Duration time, const Activity& activity) {
  if (running_) steps_[*running_] += time - since_;
  running_ = degenerated_step(activity);
  since_ = time;
}

PauseSteps DegeneratedSteps::take() {
  running_.reset();
  return std::exchange(steps_, {});
}

PauseSteps steps_of(const PauseRecord& pause, std::span<const WorkerRecord> workers, PauseSteps known) {
  if (const auto& full = pause.full_gc_times) {
    known[PauseStep::tracing] = full->tracing;
    known[PauseStep::moving] = full->moving;
  } else if (const auto& young = pause.times) {
    known[PauseStep::pre_evacuate] = young->pre_evacuate;
    known[PauseStep::merge_heap_roots] = young->merge_heap_roots;
    known[PauseStep::evacuate] = young->evacuate;
    known[PauseStep::post_evacuate] = young->post_evacuate;
  } else if (!known.total().positive()) {
    add_mean_worker(known, workers);
  }
  if (known.total().positive())
    known[PauseStep::other] = std::max(pause.duration - known.total(), Duration());
  return known;
}

void PauseSums::add(const PauseRecord& pause, const PauseSteps& its_steps) {
  ++pauses;
  length += pause.duration;
  workers += pause.workers;
  if (its_steps.total().positive()) ++with_steps;
  for (std::size_t step = 0; step < pause_step_count; ++step)
    steps.times.at(step) += its_steps.times.at(step);
  if (pause.spaces) eden += pause.spaces->eden.before.real();
  if (pause.heap) {
    used_before += pause.heap->used.before.real();
    used_after += pause.heap->used.after.real();
  }
  if (pause.insight) {
    copied += pause.insight->copied.real();
    promoted += pause.insight->promoted.real();
  }
}

}  // namespace heapcast::html
