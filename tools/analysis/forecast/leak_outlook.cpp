#include "tools/analysis/forecast/leak_outlook.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/causes.hpp"
#include "tools/analysis/fit/draws.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

// The leak's rate in each draw, in sigmas. The outermost hold four further draws in five.
constexpr std::array leak_scores{0.0, 0.5, -0.5, -1.3, 1.3, 0.25, -0.25, -0.85, 0.85};
// A slower leak is sped up until it fills the heap within so many fillings of it, and time is stretched to
// match. Old cycles then still see a live set that hardly moves from one to the next.
constexpr double most_fillings_per_leak = 200;
constexpr double heaps_leaked =
    3;  // the program runs on for that long, in case it slows down or the log's end was idle
constexpr double outlook_margin = 0.15;  // for the model's own error (a guess)

struct FirstFailure : Observer {
  explicit FirstFailure(Duration from) : after(from) {}
  void on_progress(double /*share*/) override { throw_if_interrupted(); }
  void on_pause(const PauseRecord& pause) override {
    if (pause.is(Role::takes_over) ||
        (pause.is_full_gc() && cause::request_for(pause.cause) == cause::Request::full))
      note(pause.start);
  }
  void on_stall_record(const StallRecord& stall) override {
    if (stall.wait.cause == StallCause::failed_allocation) note(stall.start);
  }
  void note(Duration at) {
    if (!time && at >= after) time = at;
  }

  Duration after;
  std::optional<Duration> time;
};

struct LeakEnd {
  std::optional<double> full_gc;
  std::optional<double> out_of_memory;
};

LeakEnd follow_leak(Scenario scenario, double factor) {
  const Summary logged = summarize_run(scenario);
  if (logged.outcome != Outcome::completed) return {0, 0};
  const auto& program = std::get<StatisticalSpec>(scenario.workload);
  const double leak = scenario.fit.leak * factor;
  const double haste = std::max(1.0, program.load / program.live / leak / most_fillings_per_leak);
  scenario.fit.leak = std::min(1.0, leak * haste);
  const double leaked_per_pass = fit::allocation_of(program).real() * scenario.fit.leak * program.live + 1;
  const double passes = 1 + heaps_leaked * Jvm(scenario.jvm).size("MaxHeapSize").real() / leaked_per_pass;
  const Duration length = seconds(std::min(to_seconds(length_of(program)) * passes, 1e8));

  FirstFailure failure(logged.elapsed);
  const Summary run = summarize_run(continued(std::move(scenario), length), {&failure});
  const auto after_log = [&](Duration time) {
    return std::max(0.0, to_seconds(time - logged.elapsed)) * haste;
  };
  LeakEnd end;
  if (failure.time) end.full_gc = after_log(*failure.time);
  if (run.outcome != Outcome::completed) end.out_of_memory = after_log(run.elapsed);
  return end;
}

std::optional<Estimate> estimate_of(const std::vector<LeakEnd>& ends, std::optional<double> LeakEnd::*event) {
  std::vector<double> times;
  for (const LeakEnd& end : ends) {
    if (const std::optional<double> time = end.*event) times.push_back(*time);
  }
  if (times.size() * 2 < ends.size()) return std::nullopt;
  return Estimate{median(times), std::ranges::min(times) / (1 + outlook_margin),
                  std::ranges::max(times) * (1 + outlook_margin)};
}

std::string time_with_range(const Estimate& time) {
  return fmt::format("{} ({} to {})", human_duration(seconds(time.value)), human_duration(seconds(time.low)),
                     human_duration(seconds(time.high)));
}

}  // namespace

std::string LeakOutlook::in_words() const {
  if (!out_of_memory) return "At that rate, the heap lasts for more than a year.";
  if (out_of_memory->value <= 0) return "The heap runs out before the end of the time that the log covers.";
  const std::string failure =
      full_gc ? "the next Full GC or stall comes in " + time_with_range(*full_gc) + ", and " : "";
  return fmt::format("At that rate, counted from the end of the log, {}the OutOfMemoryError comes in {}.",
                     failure, time_with_range(*out_of_memory));
}

LeakOutlook foresee_leak(const Scenario& scenario, int jobs) {
  std::vector<LeakEnd> ends(leak_scores.size());
  parallel_for(std::ssize(ends), jobs, [&](std::int64_t draw) {
    ends[draw] = follow_leak(draw_scenario(scenario, static_cast<int>(draw)),
                             std::exp(scenario.fit.leak_sigma * leak_scores.at(draw)));
  });
  return {estimate_of(ends, &LeakEnd::full_gc), estimate_of(ends, &LeakEnd::out_of_memory)};
}

}  // namespace heapcast
