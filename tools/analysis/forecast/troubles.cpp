#include "tools/analysis/forecast/troubles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/jvm/causes.hpp"
#include "tools/analysis/fit/fatal_end.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

// A chance below the first is not mentioned, and one above the second is stated as a fact.
constexpr double remote_chance = 0.1;
constexpr double firm_chance = 0.75;
// Shares of the heap from which on live data, or humongous objects, are named as the cause.
constexpr double crowded_share = 0.7;
constexpr double humongous_share = 0.2;

bool is_forced_full(const PauseRecord& pause) {
  return pause.is(Role::takes_over) ||
         (pause.is_full_gc() && cause::request_for(pause.cause) != cause::Request::by_user);
}

double humongous_share_at(const PauseRecord& pause) {
  const Spaces spaces = pause.spaces_or(mib(1)).value_or(Spaces());  // any region size gives the same share
  const Bytes all = spaces.eden.before + spaces.survivor.before + spaces.old.before + spaces.large.before;
  return all.positive() ? spaces.large.before / all : 0;
}

bool during_a_cycle(const GcLog& log, const PauseRecord& pause) {
  return std::ranges::any_of(log.cycles, [&](const CycleRecord& cycle) {
    return cycle.outcome != CycleOutcome::undone && cycle.start <= pause.start && cycle.end() >= pause.start;
  });
}

std::string why_full(const GcLog& log) {
  // Loading classes brings a few at the start, which matter only if there are no others.
  auto pause = std::ranges::find_if(log.pauses, [](const PauseRecord& each) {
    return is_forced_full(each) && !each.cause.starts_with("Metadata");
  });
  if (pause == log.pauses.end()) pause = std::ranges::find_if(log.pauses, is_forced_full);
  if (pause == log.pauses.end() || !pause->heap) return "the heap fills up";
  const double live = pause->heap->used.after / pause->heap->committed;
  if (pause->cause.starts_with("Metadata")) return "metaspace reaches MetaspaceSize or MaxMetaspaceSize";
  if (pause->is(Role::takes_over)) return "the program allocates faster than a concurrent cycle frees memory";
  if (cause::request_for(pause->cause) == cause::Request::full && !pause->cause.empty() &&
      std::ranges::count(model_of(log.collector).events.shortage_causes, pause->cause) == 0) {
    return fmt::format("they are requested with the cause \"{}\", whatever the heap size", pause->cause);
  }
  if (live >= crowded_share) return fmt::format("live data fills {:.0f}% of the heap", 100 * live);
  if (!model_of(log.collector).events.has_concurrent_cycles()) {
    const bool grows = pause->capacities && pause->capacities->after.old > pause->capacities->before.old;
    return grows ? "promoted objects fill the old generation before it has grown to its full size"
                 : "promoted objects fill the old generation, which only a Full GC collects";
  }
  if (humongous_share_at(*pause) >= humongous_share) {
    return fmt::format(
        "humongous objects take {:.0f}% of the heap, which leaves no room to copy survivors to",
        100 * humongous_share_at(*pause));
  }
  return during_a_cycle(log, *pause) ? "the old generation fills up before concurrent marking has finished"
                                     : "promoted objects fill the heap faster than mixed collections free it";
}

std::string why_failure(const GcLog& log) {
  const auto pause = std::ranges::find_if(log.pauses, &PauseRecord::evacuation_failed);
  if (pause == log.pauses.end() || !pause->heap) return "there is no free region to copy survivors to";
  const std::string fullness = fmt::format("a pause begins with the heap {:.0f}% full",
                                           100 * (pause->heap->used.before / pause->heap->committed));
  return humongous_share_at(*pause) >= humongous_share
             ? fullness + ", after humongous objects took the free regions"
             : fullness + ", and its survivors do not fit into the free space";
}

std::string why_out_of_memory(const GcLog& log) {
  if (log.pauses.empty() || !log.pauses.back().heap) return "the live data does not fit into the heap";
  const PauseRecord& last = log.pauses.back();
  if (last.cause.starts_with("Metadata")) return "class metadata outgrows MaxMetaspaceSize";
  return fmt::format("after {}, a Full GC leaves {} of {} in use, and no room for the next object",
                     human_duration(last.end()), human_size(last.heap->used.after),
                     human_size(last.heap->committed));
}

std::string why_stalls(const GcLog& /*log*/) {
  return "the program fills the free heap before a concurrent cycle has freed more";
}

std::string why_not(const Forecast& forecast) {
  const Bytes fullest = most_after_gc(forecast.best.log);
  if (!fullest.positive()) return "concurrent cycles finish before the heap fills";
  return fmt::format("at least {} of the heap is free after every collection",
                     human_size(Jvm(forecast.scenario.jvm).size("MaxHeapSize") - fullest));
}

struct Trouble {
  std::string_view name;
  bool plural;
  bool (*happens)(const Summary&);
  std::string (*why)(const GcLog&);
};

/// The reason is read from a draw that has the trouble.
std::string reason_for(const Trouble& trouble, const Forecast& forecast) {
  if (trouble.happens == runs_out_of_memory &&
      std::ranges::any_of(forecast.draws, &Summary::out_of_metaspace))
    return "class metadata outgrows MaxMetaspaceSize; the heap is not at fault";
  const auto draw = std::ranges::find_if(forecast.draws, trouble.happens) - forecast.draws.begin();
  if (draw == 0) return trouble.why(forecast.best.log);
  return trouble.why(record_run(forecast.scenario_of(static_cast<int>(draw))).log);
}

std::string explain(const Trouble& trouble, const Recording& was, const Forecast& reproduced,
                    const Forecast& will_be) {
  const double chance = will_be.chance(trouble.happens);
  const double unchanged = reproduced.chance(trouble.happens);
  const bool had =
      trouble.happens(was.summary) || (trouble.happens == runs_out_of_memory && !was.log.header.simulated &&
                                       fit::ends_out_of_memory(was.log));
  if (had && unchanged < remote_chance && chance < remote_chance) {
    return fmt::format(
        "{} may still occur. The simulation has none even with the logged settings, so it cannot tell. In "
        "the log, {}.",
        trouble.name, trouble.why(was.log));
  }
  if (!had && unchanged >= firm_chance && chance >= remote_chance) {
    return fmt::format(
        "{} may appear, but that is doubtful: the simulation also predicts this for the logged settings, and "
        "the log shows none.",
        trouble.name);
  }
  const std::string_view s = trouble.plural ? "" : "s";
  if (chance < remote_chance) {
    if (!had) return "";
    return fmt::format("{} no longer occur{}: {}. Before the change, {}.", trouble.name, s, why_not(will_be),
                       trouble.why(was.log));
  }
  const std::string reason = reason_for(trouble, will_be);
  if (chance >= firm_chance)
    return fmt::format("{} {}{}, because {}.", trouble.name, had ? "still occur" : "appear", s, reason);
  return fmt::format("{} may {} (in {} of {} plausible runs), because {}.", trouble.name,
                     had ? "still occur" : "appear", std::ranges::count_if(will_be.draws, trouble.happens),
                     will_be.draws.size(), reason);
}

}  // namespace

Bytes most_after_gc(const GcLog& log) {
  Bytes most;
  for (const PauseRecord& pause : log.pauses) {
    if (pause.heap && pause.is(Role::collects_young)) most = std::max(most, pause.heap->used.after);
  }
  return most;
}

std::vector<std::string> explain_troubles(const Recording& was, const Forecast& will_be) {
  return explain_troubles(was, {.draws = {was.summary}}, will_be);
}

std::vector<std::string> explain_troubles(const Recording& was, const Forecast& reproduced,
                                          const Forecast& will_be) {
  const CollectorTools& tools = tools_of(will_be.best.log.collector);
  const bool degenerates = tools.shows("degenerated_gcs");
  std::vector<std::string> sentences{
      explain({"OutOfMemoryError", false, runs_out_of_memory, why_out_of_memory}, was, reproduced, will_be)};
  if (will_be.chance(runs_out_of_memory) < firm_chance) {
    sentences.push_back(
        explain({degenerates ? "Degenerated or Full GCs" : "Full GCs", true, needs_full_gc, why_full}, was,
                reproduced, will_be));
    if (tools.shows("stalled_cycles"))
      sentences.push_back(
          explain({"Allocation stalls", true, stalls_allocation, why_stalls}, was, reproduced, will_be));
    if (tools.shows("evacuation_failures"))
      sentences.push_back(
          explain({"Evacuation failures", true, fails_evacuation, why_failure}, was, reproduced, will_be));
  }
  std::erase(sentences, "");
  if (sentences.empty()) {
    const std::string_view troubles = tools.shows("stalled_cycles") ? "allocation stall or"
                                      : degenerates                 ? "degenerated GC, Full GC or"
                                                                    : "Full GC, evacuation failure or";
    sentences.push_back(fmt::format(
        "The heap is large enough with and without the change: there is no {} OutOfMemoryError.", troubles));
  }
  return sentences;
}

}  // namespace heapcast
