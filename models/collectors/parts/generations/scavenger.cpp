#include "models/collectors/parts/generations/scavenger.hpp"

#include <optional>

#include "models/collectors/parts/generations/young_clock.hpp"
#include "models/collectors/parts/space_room.hpp"
#include "models/predictors/world.hpp"

namespace heapcast::generations {

namespace {

std::optional<PlabSizer> fixed_plabs(Bytes size, int workers) {
  if (!size.positive()) return std::nullopt;
  return PlabSizer({.initial_total = size * workers, .largest = size, .resize = false});
}

}  // namespace

Scavenger::Scavenger(Generations& heap, const Jvm& jvm, const Scenario& scenario, const Registry& registry)
    : heap_(heap), eager_states_(scenario.heuristics.scan_states == ScanStates::eager) {
  const HeuristicChoice& choice = scenario.heuristics.survivor_predictor;
  const HeuristicChoice usual;
  if (choice.name == usual.name && choice.parameters.empty() && !heap.sim.audience().wants().survival) return;
  predictor_ = registry.survivor_predictors.make(choice, jvm);
  usual_predictor_ = registry.survivor_predictors.make(usual, jvm);
  predictor_->watch(World(heap.sim, scenario));
}

Scavenged Scavenger::run(PauseRecord& pause, const ScavengePlan& plan) {
  std::vector<int> regions = heap_.from.regions();
  regions.insert(regions.end(), heap_.eden.regions().begin(), heap_.eden.regions().end());
  const auto count = static_cast<int>(regions.size());
  const auto eden_regions = static_cast<int>(heap_.eden.regions().size());
  for (const int region : regions) heap_.heap.transition(region, RegionState::collection_set);

  AgingCopy copy(heap_.sim, {regions, count}, plan.tenuring_threshold);
  const LiveData live = copy.trace(overflowed_ ? heap_.costs.held_after_overflow : 0);
  heap_.sim.set_activity({.young = Activity::Phase::evacuating});
  YoungClock clock(heap_, plan.workers, eager_states_);
  ScanStateSet states(plan.workers, count, eager_states_);
  SpaceRoom room(heap_.to, heap_.old, {heap_.bounds.old.most, heap_.growth_step()});
  const std::optional<PlabSizer> survivor_plabs = fixed_plabs(plan.survivor_plab, plan.workers);
  const std::optional<PlabSizer> old_plabs = fixed_plabs(plan.old_plab, plan.workers);
  copy.copy(room,
            {clock.run_gang_on(live, copy.from_survivors()), survivor_plabs ? &*survivor_plabs : nullptr,
             old_plabs ? &*old_plabs : nullptr},
            {.random = heap_.random, .live_data_per_visit = heap_.costs.live_data_per_visit}, states);

  Bytes left;
  for (std::size_t i = 0; i < regions.size(); ++i) left += copy.left_in(i);
  clock.finish(live.bytes - left, left / std::max(live.bytes, Bytes(1)), states.built());
  if (heap_.sim.audience().wants().workers)
    heap_.sim.audience().tell(&Observer::on_workers, pause.id, clock.worker_records(states));
  const ScanState totals = states.flush();
  const Scavenged result{.survived = heap_.to.used(),
                         .promoted = heap_.old.used() - pause.spaces->old.before,
                         .overflowed = copy.overflow_share() > 0,
                         .failed = left.positive(),
                         .ages = totals.ages};
  overflowed_ = result.overflowed;
  pause.workers = plan.workers;
  pause.evacuation_failed = result.failed;
  pause.insight->copied = pause.insight->survivors = totals.copied();
  pause.insight->promoted = copy.promoted();
  learn(pause, totals, eden_regions);
  free_sources(regions, result.failed);
  heap_.stop_clock(pause, clock.elapsed(), clock.cpu());
  return result;
}

void Scavenger::free_sources(const std::vector<int>& regions, bool failed) {
  heap_.cards = {};
  heap_.commit();
  if (failed) {
    for (const int region : regions) heap_.heap.transition(region, RegionState::regular);
    return;
  }
  heap_.eden.reclaim_all();
  heap_.from.reclaim_all();
  heap_.swap_survivors();
}

void Scavenger::learn(const PauseRecord& pause, const ScanState& totals, int eden_regions) {
  if (!predictor_ || eden_regions == 0) return;
  // Age 0 is the region that was filled last.
  std::vector<double> rates(eden_regions);
  std::transform(totals.surviving.rbegin(), totals.surviving.rbegin() + eden_regions, rates.begin(),
                 [&](Bytes survived) { return survived / heap_.heap.region_size(); });
  for (SurvivorPredictor* each : {predictor_.get(), usual_predictor_.get()}) each->close(eden_regions);
  if (heap_.sim.audience().wants().survival) {
    SurvivalRecord survival{.id = pause.id, .time = pause.start};
    for (int age = 0; age < eden_regions; ++age) survival.eden.push_back({predictor_->rate(age), rates[age]});
    heap_.sim.audience().tell(&Observer::on_survival, survival);
  }
  for (SurvivorPredictor* each : {predictor_.get(), usual_predictor_.get()}) each->observe(rates, true);
}

Bytes Scavenger::predicted_excess() const {
  if (!predictor_) return {};
  const int oldest = static_cast<int>(ceil_div(heap_.eden.capacity(), heap_.heap.region_size())) - 1;
  return heap_.heap.region_size() * (predictor_->accumulated(oldest) - usual_predictor_->accumulated(oldest));
}

}  // namespace heapcast::generations
