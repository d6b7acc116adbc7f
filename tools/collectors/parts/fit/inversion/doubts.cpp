#include "tools/collectors/parts/fit/inversion/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/fit/busy_cpus_note.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {

namespace {

/// Whether a census covers most of the data that was tenured. One that the program asks for may come when it
/// holds least, so that counts only if it finds about all that the pool can have held.
bool shows_live_set(const PoolHistory& pool) {
  constexpr double about_all = 0.7;
  const double peak = fit_pool(pool).peak_live;
  const auto last = std::find_if(pool.censuses.rbegin(), pool.censuses.rend(), [&](const Census& census) {
    return !census.asked_for || census.live >= about_all * peak;
  });
  if (last == pool.censuses.rend()) return false;
  const auto counted = pool.inflow.begin() + static_cast<std::ptrdiff_t>(last->interval) + 1;
  return std::accumulate(pool.inflow.begin(), counted, pool.initial) >=
         std::accumulate(counted, pool.inflow.end(), 0.0);
}

std::string unseen_live_set_note(const Inversion& inversion) {
  double most = 0;
  double after_full_gcs = 0;
  for (const Interval& each : inversion.history.intervals) {
    const double left = each.old + each.survivors + each.humongous_after;
    most = std::max(most, left);
    if (each.is_full()) after_full_gcs = std::max(after_full_gcs, left);
  }
  const std::string seen =
      after_full_gcs > 0
          ? fmt::format("Full GCs find a live set of up to {}, but it may be larger at other times.",
                        human_size(mib(after_full_gcs)))
          : "The log has no concurrent cycle or Full GC that shows the live set.";
  const double assumed =
      fit_pool(inversion.old.tenured).peak_live + fit_pool(inversion.old.humongous).peak_live;
  return fmt::format(
      "{} It is at most {}, and heapcast assumes {}, so answers for smaller heaps are uncertain.", seen,
      human_size(mib(most)), human_size(mib(assumed)));
}

}  // namespace

void require_collection(const GcLog& log) {
  const auto shows_heap = [](const PauseRecord& pause) { return !pause.is(Role::aside) && pause.heap; };
  if (std::ranges::none_of(log.pauses, shows_heap))
    throw InputError(join(log.files, ", ") + ": too short to fit: it shows no collection; log a longer run");
}

/// The sigmas are guesses. The fit starts from them where they are wider than its priors.
void state_doubts(const Inversion& inversion, FitSpread& spread) {
  const History& history = inversion.history;
  const bool shows_copying = std::ranges::any_of(history.intervals, &Interval::is_young);
  spread.survival = shows_copying && history.has_regions ? 0.2 : 1;
  spread.live = shows_live_set(inversion.old.tenured) ? 0.08 : 0.35;
  spread.cost = shows_copying ? 0.2 : 0.7;
}

void note_limits(const CalibrationOptions& options, const Inversion& inversion, bool logs_ages,
                 std::vector<std::string>& notes) {
  const History& history = inversion.history;
  if (!history.has_regions) {
    notes.emplace_back(
        "The log shows no survivors or humongous objects, so the ranges are wide. To narrow them, log with "
        "-Xlog:gc*,gc+age=trace, or on JDK 8 with -XX:+PrintGCDetails.");
  } else if (!history.has_ages && logs_ages) {
    notes.emplace_back(
        "The log has no age table, so object lifetimes are less certain. To add it, log with "
        "-Xlog:gc*,gc+age=trace, or on JDK 8 with -XX:+PrintTenuringDistribution.");
  }
  if (std::ranges::none_of(history.intervals, &Interval::is_young))
    notes.emplace_back(
        "The log has no young pause, so how much survives one is a guess, and the ranges are wide.");
  if (!shows_live_set(inversion.old.tenured)) notes.push_back(unseen_live_set_note(inversion));
  if (!options.busy_cpus) {
    notes.push_back(fit::busy_cpus_note(inversion.cpu.threads * (1 - inversion.cpu.idle)));
  }
  std::map<std::string, int> events;
  for (const Interval& interval : history.intervals) ++events[outside_cause(interval, history)];
  events.erase("");
  std::vector<std::string> named;
  named.reserve(events.size());
  for (const auto& [cause, count] : events) named.push_back(fmt::format("{} x {}", count, cause));
  if (!named.empty())
    notes.push_back(
        fmt::format("These collections were not caused by a full heap, so the simulation repeats them at the "
                    "same points under any flags: {}.",
                    join(named, ", ")));
}

}  // namespace heapcast::fit
