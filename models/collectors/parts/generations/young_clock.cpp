#include "models/collectors/parts/generations/young_clock.hpp"

#include <algorithm>

#include "models/jvm/work.hpp"
#include "sim/workers/gang_records.hpp"

namespace heapcast::generations {

namespace {

constexpr double most_fixed_noise = 1;  // as under G1
// Guesses: an object that finds no room has its header saved and put back, relative to copying it; and a
// worker's state is flushed, relative to building it.
constexpr double failure_cost_factor = 2;
constexpr double flush_cost_share = 0.25;

}  // namespace

YoungClock::YoungClock(Generations& heap, int workers, bool eager_states)
    : heap_(heap),
      workers_(workers),
      parallelism_(std::min<double>(workers, heap.sim.timeline().cpus())),
      eager_states_(eager_states) {
  const Costs& costs = heap.costs;
  const double noise = heap.random.factor(std::min(most_fixed_noise, costs.fixed_noise_factor * costs.noise));
  alone_ = costs.pause_fixed * (heap.own.fixed_factor * noise);
  if (eager_states) alone_ += costs.scan_state * workers;
}

const std::vector<Shift>& YoungClock::run_gang_on(const LiveData& live, const LiveData& from_survivors) {
  const Costs& costs = heap_.costs;
  const OwnCosts& own = heap_.own;
  const double noise = heap_.random.factor(costs.noise);
  const double cards = heap_.cards.to_young(heap_.old.used()) + heap_.cards.in_ranges();
  copying_ = (copying_work(costs, live) + copying_work(costs, from_survivors) * (costs.recopy_factor - 1)) *
             own.copying_factor;
  GangWork work = graph_work(
      costs, (copying_ + costs.scan_per_thousand_cards * (own.card_factor * cards / 1000)) * noise);
  work.parallel +=
      (costs.roots * own.roots_factor + own.card_table_per_gib * (heap_.old.used() / gib(1))) * noise;
  if (!eager_states_) work.setup = costs.scan_state;
  gang_ = run_gang(work, gang_of(costs, workers_, heap_.sim.timeline().cpus()), heap_.random);
  together_ = gang_.elapsed;
  return gang_.shifts;
}

void YoungClock::finish(Bytes copied, double failed_share, int states_built) {
  together_ += (heap_.page_faults(copied) + copying_ * (failure_cost_factor * failed_share)) / parallelism_;
  alone_ += heap_.costs.scan_state * (flush_cost_share * states_built);
}

std::vector<WorkerRecord> YoungClock::worker_records(ScanStateSet& states) const {
  std::vector<WorkerRecord> records = records_of(gang_, alone_ / 2, 1);
  states.describe(records);
  return records;
}

}  // namespace heapcast::generations
