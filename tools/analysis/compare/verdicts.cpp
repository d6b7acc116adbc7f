#include "tools/analysis/compare/verdicts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "tools/analysis/compare/heap_search.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

struct Ranked {
  const Contender* contender;
  Estimate estimate;
};

/// Two are too close to call if each one's figure lies in the other's range, or if they differ by less than
/// this.
constexpr double least_clear_lead = 0.03;

std::string verdict_on(std::string_view aim, const Metric& metric, std::vector<Ranked> ranking) {
  if (ranking.empty()) return "";
  std::ranges::stable_sort(ranking, {}, [](const Ranked& each) { return each.estimate.value; });
  const Estimate best = ranking.front().estimate;
  std::vector<std::string> close;
  for (const auto& [contender, estimate] : std::span(ranking).subspan(1)) {
    if ((estimate.low <= best.value && estimate.value <= best.high) ||
        estimate.value < best.value * (1 + least_clear_lead))
      close.push_back(contender->title);
  }
  return fmt::format(
      "{}: {}, with {}.{}", aim, ranking.front().contender->title, human_value(metric.unit, best.value),
      close.empty() ? "" : " The difference from " + join(close, " or ") + " is too small to call.");
}

void name_heap_faults(CollectorComparison& comparison) {
  std::map<HeapFault, std::vector<std::string>> titles;
  std::vector<std::string> without_heap;
  for (const Contender& each : comparison.contenders) {
    titles[each.fault].push_back(each.title);
    if (!each.at_smallest_heap && comparison.scenario.fit.leak <= 0) without_heap.push_back(each.title);
  }
  if (titles.contains(HeapFault::fails))
    comparison.verdicts.push_back(
        fmt::format("This heap is too small for {}.", join(titles[HeapFault::fails], ", ")));
  if (titles.contains(HeapFault::misses_requirement)) {
    comparison.verdicts.push_back(fmt::format("This heap works for {}, but without meeting {}.",
                                              join(titles[HeapFault::misses_requirement], ", "),
                                              requirements_text({comparison.requirements})));
  }
  if (titles.contains(HeapFault::slow)) {
    comparison.verdicts.push_back(
        fmt::format("This heap works for {}, but the program takes over {} longer in it than in a large one.",
                    join(titles[HeapFault::slow], ", "), human_share(HeapSearch::tolerated_slowdown)));
  }
  if (!without_heap.empty()) {
    comparison.verdicts.push_back(fmt::format(
        "No smallest heap was found for {}. The search goes up to four times this heap, as far as "
        "the machine's memory allows.",
        join(without_heap, ", ")));
  }
}

}  // namespace

void give_verdicts(CollectorComparison& comparison) {
  const bool has_requests = comparison.scenario.requests.has_value();
  for (const char* name :
       {has_requests ? "latency_p99" : "pause_p99", has_requests ? "latency_p999" : "pause_max",
        "stall_total", "elapsed", "gc_cpu_share", "peak_rss"}) {
    comparison.metrics.push_back(&find_metric(name));
  }
  const auto judge = [&](std::string_view aim, std::string_view name, bool at_smallest) {
    std::vector<Ranked> ranking;
    for (const Contender& each : comparison.contenders) {
      // Every figure but the longest pause shows by itself that a heap is slow.
      const bool competes =
          each.fault == HeapFault::none || (each.fault == HeapFault::slow && name != "pause_max");
      if (at_smallest ? !each.at_smallest_heap : !competes) continue;
      const Forecast& forecast = at_smallest ? *each.at_smallest_heap : each.at_same_heap;
      if (const auto estimate = forecast.estimate(find_metric(name))) ranking.push_back({&each, *estimate});
    }
    if (std::string verdict = verdict_on(aim, find_metric(name), std::move(ranking)); !verdict.empty())
      comparison.verdicts.push_back(std::move(verdict));
  };
  if (!comparison.scenario.fit.misfit.empty()) {
    comparison.verdicts.emplace_back(
        "The log cannot tell which collector is best, because the simulation does not reproduce it.");
    return;
  }
  judge(has_requests ? "Lowest p99 latency in this heap" : "Lowest maximum pause in this heap",
        has_requests ? "latency_p99" : "pause_max", false);
  judge("Shortest run time in this heap", "elapsed", false);
  judge("Least CPU for GC in this heap", "gc_cpu_share", false);
  judge("Least resident memory, each in its smallest heap", "peak_rss", true);

  name_heap_faults(comparison);
  if (!has_requests) {
    comparison.verdicts.emplace_back(
        "Short pauses can hide allocation stalls and CPU time lost to the collector. Add --request-rate and "
        "--service-time to compare the collectors by the latency of requests.");
  }
}

}  // namespace heapcast
