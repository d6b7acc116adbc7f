#include "tools/analysis/compare/heap_search.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "models/collectors/registry.hpp"
#include "tools/analysis/forecast/forecast.hpp"

namespace heapcast {
namespace {

// Rules of thumb.
constexpr int roomy_steps = 32;  // two doublings
constexpr double most_heap_share_of_memory = 0.8;
constexpr double regions_per_trial = 60e3;

constexpr std::array failures_to_keep_up{"forced_full_gcs", "degenerated_gcs", "stalled_cycles"};

}  // namespace

HeapSearch::HeapSearch(const Scenario& scenario, double share_of_program,
                       const std::vector<Requirement>& requirements, int jobs)
    : part_(busiest_part(scenario, regions_per_trial)),
      request_{.scenario = part_ ? cut_to(scenario, *part_) : scenario,
               .goal = {requirements},
               .jobs = jobs,
               .time_limit = seconds(1e6),
               .concurrent_slowness = 1,
               .share_of_program = share_of_program * part_.value_or(ProgramPart()).share()},
      present_(present_setting(scenario.jvm)),
      trials_(request_),
      is_concurrent_(model_of(Jvm(scenario.jvm)).events.has_concurrent_cycles()) {
  const Bytes largest = std::max(present_.heap, scenario.jvm.memory * most_heap_share_of_memory);
  while (roomy_ < roomy_steps && setting_at(roomy_ + finest_steps).heap <= largest) roomy_ += finest_steps;
  roomy_runs_ = runs_at(roomy_);
}

bool HeapSearch::is_failure(const Summary& run) const {
  return is_concurrent_ ? is_in_trouble(run) : runs_out_of_memory(run);
}

std::vector<RunFigures> HeapSearch::runs_at(int steps) {
  return trials_.run({setting_at(steps)}, {1, 2}, TrialLoad::with_margin).front();
}

HeapFault HeapSearch::fault_of(const RunFigures& run, const RunFigures& roomy) const {
  const auto happens = [&](const char* figure) { return run.values[find_figure(figure)] > 0; };
  if (run.status != RunStatus::completed ||
      (is_concurrent_ && std::ranges::any_of(failures_to_keep_up, happens)))
    return HeapFault::fails;
  if (trials_.miss(run) > 0) return HeapFault::misses_requirement;
  const FigureId elapsed = find_figure("elapsed");
  const bool is_slow = run.values[elapsed] > roomy.values[elapsed].value_or(0) * (1 + tolerated_slowdown);
  return is_slow ? HeapFault::slow : HeapFault::none;
}

HeapFault HeapSearch::fault_at(int steps) {
  const std::vector<RunFigures> runs = runs_at(steps);
  HeapFault fault = HeapFault::none;
  for (std::size_t i = 0; i < runs.size(); ++i) fault = std::max(fault, fault_of(runs[i], roomy_runs_[i]));
  return fault;
}

std::optional<int> HeapSearch::smallest() {
  if (!serves(0) && !serves(roomy_)) return std::nullopt;
  int good = serves(0) ? 0 : roomy_;
  int bad = good == 0 ? -roomy_steps : 0;
  while (setting_at(bad).heap < setting_at(good).heap && serves(bad))
    good = std::exchange(bad, bad - roomy_steps);
  while (good - bad > finest_steps) {
    const int middle = bad + (good - bad) / 2;
    (serves(middle) ? good : bad) = middle;
  }
  return good;
}

std::optional<int> HeapSearch::larger_than(int steps, int stride) const {
  return steps < roomy_ ? std::optional(std::min(steps + stride, roomy_)) : std::nullopt;
}

std::vector<std::string> HeapSearch::flags_at(int steps) const {
  return flags_with(request_.scenario.jvm, setting_at(steps));
}

}  // namespace heapcast
