#include "models/collectors/g1/pause_clock.hpp"

#include <algorithm>

#include "models/jvm/work.hpp"

namespace heapcast::g1 {
namespace {

// How the fixed cost is spread over the logged phases, as in the recorded runs.
constexpr double fixed_share_before = 0.3;
constexpr double fixed_share_after = 0.45;
constexpr double most_fixed_noise = 1;  // fitted to the spread of short pauses in the recorded runs
// Relative to building a scan state, and to copying the same objects. Both are guesses.
constexpr double flush_cost_share = 0.25;
constexpr double failure_cost_factor = 1;
// A slot that points at an object which is already copied, relative to copying one. Fitted to K-means.
constexpr double young_slot_cost_share = 0.4;

}  // namespace

PauseClock::PauseClock(State& g1, int workers, int young_regions, bool eager_states)
    : g1_(g1),
      costs_(g1.costs),
      workers_(workers),
      parallelism_(std::min<double>(workers, g1.sim.timeline().cpus())),
      eager_states_(eager_states),
      noise_(g1.random.factor(costs_.noise)),
      state_cost_(costs_.scan_state + costs_.scan_state_per_thousand_regions * (young_regions / 1000.0)) {
  const Duration fixed =
      costs_.pause_fixed *
      g1.random.factor(std::min(most_fixed_noise, costs_.fixed_noise_factor * costs_.noise));
  times_.pre_evacuate = fixed * fixed_share_before;
  times_.post_evacuate = fixed * fixed_share_after;
  times_.other = fixed - times_.pre_evacuate - times_.post_evacuate;
  if (eager_states) times_.other += state_cost_ * workers;
  if (g1.sim.audience().wants().workers) records_.resize(workers);
}

Duration PauseClock::in_parallel(Duration work) {
  const Duration time = work * (noise_ / parallelism_);
  parallel_time_ += time;
  return time;
}

const std::vector<Shift>& PauseClock::run_increment(const IncrementWork& work) {
  const double cards = work.young_cards.pending + work.young_cards.remembered + work.old_cards;
  const Duration merge = in_parallel(costs_.merge_per_thousand_cards * ((cards + work.array_cards) / 1000));
  times_.merge_heap_roots += merge;

  const Duration roots = work.first ? costs_.roots : Duration();
  const Duration scan =
      costs_.scan_per_thousand_cards * ((cards + work.old_cards * (g1_.traits.old_card_factor - 1)) / 1000) +
      costs_.copy_per_million_objects *
          (young_slot_cost_share * million_references_in(card_size * work.array_cards));
  const Duration copy = copying_work(costs_, work.live) +
                        copying_work(costs_, work.from_survivors) * (costs_.recopy_factor - 1);
  const double factor = noise_ * g1_.traits.evacuation_factor;
  GangWork gang = graph_work(costs_, (copy + scan) * factor);
  gang.parallel += roots * factor;
  if (work.first && !eager_states_) gang.setup = state_cost_;
  GangResult result = run_gang(gang, gang_of(costs_, workers_, g1_.sim.timeline().cpus()), g1_.random);

  for (std::size_t worker = 0; worker < records_.size(); ++worker) {
    const Shift& shift = result.shifts[worker];
    WorkerRecord& record = records_[worker];
    if (work.first) record.start = times_.other + times_.pre_evacuate + merge + shift.start;
    record.copying += shift.working;
    record.stealing += shift.stealing;
    record.termination += result.elapsed - shift.end;
    record.steals += shift.steals;
  }
  times_.evacuate += result.elapsed;
  parallel_time_ += result.elapsed;
  const Duration all = std::max(roots + scan + copy, Duration(1));
  measured_.merge_time += merge;
  measured_.scan_time += result.elapsed * (scan / all);
  measured_.copy_time += result.elapsed * (copy / all);
  measured_.cards.pending += work.young_cards.pending;
  measured_.cards.remembered += work.young_cards.remembered + work.old_cards + work.array_cards;
  measured_.young_remembered += work.young_cards.remembered + work.array_cards;
  live_ = work.live;
  shifts_ = std::move(result.shifts);
  return shifts_;
}

void PauseClock::end_increment(Bytes failed) {
  const Duration faults = in_parallel(costs_.first_touch_per_mib * to_mib(g1_.heap.take_first_touches()));
  times_.evacuate += faults;
  measured_.copy_time += faults;
  if (!failed.positive()) return;
  times_.post_evacuate +=
      in_parallel(copying_work(costs_, live_) * (failure_cost_factor * (failed / live_.bytes)));
}

void PauseClock::flush(int states) {
  times_.other += state_cost_ * (flush_cost_share * states);
}

void PauseClock::free_regions(int count) {
  region_time_ =
      in_parallel((costs_.per_region + costs_.per_collected_gib * (g1_.regions.size() / gib(1))) * count);
  times_.post_evacuate += region_time_;
  measured_.time_per_region = region_time_ / std::max(1, count);
}

Duration PauseClock::elapsed() const {
  return times_.pre_evacuate + times_.merge_heap_roots + times_.evacuate + times_.post_evacuate +
         times_.other;
}

PauseMeasurement PauseClock::measurement() const {
  PauseMeasurement measured = measured_;
  measured.constant_time = elapsed() - times_.evacuate - times_.merge_heap_roots - region_time_;
  return measured;
}

std::vector<WorkerRecord> PauseClock::worker_records(ScanStateSet& states) const {
  std::vector<WorkerRecord> records = records_;
  states.describe(records);
  return records;
}

}  // namespace heapcast::g1
