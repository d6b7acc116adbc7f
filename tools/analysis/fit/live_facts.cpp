#include "tools/analysis/fit/live_facts.hpp"

#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::fit {

LiveTrend live_trend_of(const GcLog& log) {
  LiveWatch watch;
  replay_log(log, watch);
  if (const auto read = tools_of(log.collector).live_readings) watch.use_readings(read(log));
  return watch.trend();
}

void note_live_trend(const LiveTrend& trend, FitSpread& spread) {
  spread.live_bound = trend.most;
  spread.may_leak = trend.kind == LiveTrend::Kind::unsure;
  if (!trend.leaks()) return;
  spread.leak = trend.share;
  spread.leak_sigma = trend.sigma;
  spread.leak_evidence = trend.in_words();
}

}  // namespace heapcast::fit
