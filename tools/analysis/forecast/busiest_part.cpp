#include "tools/analysis/forecast/busiest_part.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "models/collectors/registry.hpp"
#include "sim/core/decay.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/collectors/parts/fit/objective.hpp"

namespace heapcast {
namespace {

// Guesses: a heap needs room for what is allocated while one collection runs, and the collector needs most
// of the part to settle before the peak.
constexpr Duration time_to_collect = seconds(1);
constexpr double share_before_peak = 0.75;

/// What a population holds after a phase. Any lifetime with a mean is taken as exponential.
Bytes held_after(const WorkloadPhase& phase, const Population& population, Bytes held) {
  const auto share = phase.shares.find(population.name);
  const Bytes born = volume_of(phase) * (share == phase.shares.end() ? population.share : share->second);
  if (population.mean) {
    const auto* volume = std::get_if<Bytes>(&*population.mean);
    const double lifetimes = volume != nullptr ? volume_of(phase) / *volume
                                               : phase.duration / std::get<Duration>(*population.mean);
    const bool dropped = population.dies_before_system_gc && ends_iteration(phase);
    return dropped ? Bytes() : held * decay(lifetimes) + born * mean_decay(lifetimes);
  }
  const auto own = phase.capacities.find(population.name);
  const std::optional<Bytes> capacity = own == phase.capacities.end() ? population.capacity : own->second;
  return std::min(held + born, capacity.value_or(Bytes::unlimited()));
}

/// Adds a phase to the past that the program begins with. Returns its live data then.
Bytes live_through(const WorkloadPhase& phase, StatisticalSpec& program) {
  program.metaspace =
      std::max(program.metaspace + phase.metaspace_loaded - phase.metaspace_unloaded, Bytes());
  Bytes live;
  for (Population& population : program.populations)
    live += population.initial = held_after(phase, population, population.initial);
  return live;
}

WorkloadPhase piece_of(WorkloadPhase phase, double share, bool with_end) {
  phase.duration = std::max(phase.duration * share, Duration(1));
  phase.metaspace_loaded = phase.metaspace_loaded * share;
  phase.metaspace_unloaded = phase.metaspace_unloaded * share;
  if (!with_end) phase.then_collect.clear();
  return phase;
}

/// As a share of all that is allocated.
double place_of_peak(const StatisticalSpec& program) {
  StatisticalSpec past{.populations = program.populations};
  Bytes allocated;
  Bytes most_needed;
  Bytes allocated_at_peak;
  for (const WorkloadPhase& phase : program.phases) {
    allocated += volume_of(phase);
    const Bytes needed = live_through(phase, past) * program.live +
                         phase.allocation_rate * std::min(phase.duration, time_to_collect) * program.load;
    if (needed < most_needed) continue;
    most_needed = needed;
    allocated_at_peak = allocated;
  }
  return allocated_at_peak / allocated;
}

/// What the known runs do not both show has no ratio. It then comes on top, `repeats` times.
double extended(double ours, double part, double whole, double repeats) {
  return part > 0 && whole > 0 ? whole * ours / part : whole + std::max(0.0, ours - part) * repeats;
}

std::int64_t extended(std::int64_t ours, std::int64_t part, std::int64_t whole, double repeats) {
  const auto real = [](std::int64_t count) { return static_cast<double>(count); };
  return std::llround(extended(real(ours), real(part), real(whole), repeats));
}

template <class Unit>
Quantity<Unit> extended(Quantity<Unit> ours, Quantity<Unit> part, Quantity<Unit> whole, double repeats) {
  return Quantity<Unit>::rounded(extended(ours.real(), part.real(), whole.real(), repeats));
}

template <class Value>
std::optional<Value> extended(std::optional<Value> ours, std::optional<Value> part,
                              std::optional<Value> whole, double repeats) {
  return ours && part && whole ? extended(*ours, *part, *whole, repeats) : whole;
}

}  // namespace

std::optional<double> regions_filled_by(const Scenario& scenario) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr) return std::nullopt;
  Duration pass(1);
  for (const WorkloadPhase& phase : program->phases) pass += phase.duration;
  const Jvm jvm(scenario.jvm);
  return fit::allocation_of(*program) / model_of(jvm).region_size(jvm) * program->load *
         (length_of(*program) / pass);
}

std::optional<ProgramPart> busiest_part(const Scenario& scenario, double regions) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr || scenario.fit.cost <= 0 || program->length || program->repeat > 1)
    return std::nullopt;
  const double share =
      fit::volume_of_regions(scenario, regions) / fit::allocation_of(*program) / program->load;
  if (share >= 0.5) return std::nullopt;
  const double from = std::clamp(place_of_peak(*program) - share_before_peak * share, 0.0, 1 - share);
  return ProgramPart{from, from + share};
}

Scenario cut_to(Scenario scenario, ProgramPart part) {
  auto& program = std::get<StatisticalSpec>(scenario.workload);
  const Bytes all = fit::allocation_of(program);
  const Bytes from = all * part.from;
  const Bytes to = all * part.to;
  Bytes end;
  Bytes live;
  for (const WorkloadPhase& phase : std::exchange(program.phases, {})) {
    const Bytes start = std::exchange(end, end + volume_of(phase));
    if (start > to) break;
    const auto share_before = [&](Bytes place) {
      return place >= end ? 1 : std::max(0.0, (place - start) / (end - start + Bytes(1)));
    };
    const double past = from.positive() ? share_before(from) : 0;
    if (past > 0) live = live_through(piece_of(phase, past, past == 1), program);
    if (share_before(to) > past)
      program.phases.push_back(piece_of(phase, share_before(to) - past, to >= end));
  }
  // A heap that begins committed tells the collector that it has a past.
  if (from.positive()) program.initial_heap = std::max({program.initial_heap, live * 2, mib(1)});
  return scenario;
}

Summary whole_run_of(const Summary& part, const WholeAndPart& known) {
  if (part.outcome != Outcome::completed) return part;
  using S = Summary;
  Summary run = known.whole;
  const auto extend = [&](double repeats, auto... fields) {
    ((run.*fields = extended(part.*fields, known.part.*fields, known.whole.*fields, repeats)), ...);
  };
  extend(1 / known.share, &S::elapsed, &S::program_time, &S::collections, &S::pauses, &S::cycles,
         &S::full_gcs, &S::forced_full_gcs, &S::degenerated_gcs, &S::upgraded_gcs, &S::evacuation_failures,
         &S::pause_total, &S::pauses_over_goal, &S::cycle_time, &S::allocated, &S::promoted, &S::pause_cpu,
         &S::concurrent_cpu, &S::stalled, &S::stalled_cycles, &S::throttled);
  extend(1, &S::pause_p50, &S::pause_p90, &S::pause_p99, &S::pause_max, &S::collection_pause_p90,
         &S::mean_heap_after, &S::peak_used, &S::peak_committed, &S::survival_error, &S::gc_cpu_share,
         &S::peak_rss, &S::latency_p50, &S::latency_p99, &S::latency_p999, &S::request_utilisation);
  for (std::optional<Bytes>* size : {&run.mean_heap_after, &run.peak_used, &run.peak_committed}) {
    if (*size) *size = std::min(**size, known.max_heap);
  }
  return run;
}

}  // namespace heapcast
