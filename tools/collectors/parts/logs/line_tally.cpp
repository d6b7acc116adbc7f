#include "tools/collectors/parts/logs/line_tally.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <tuple>
#include <utility>

#include "models/jvm/flag_table.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

std::string counted_with_verb(std::int64_t count, std::string_view noun, std::string_view one,
                              std::string_view many) {
  return fmt::format("{} {}", counted(count, noun), count == 1 ? one : many);
}

void warn_of_gaps(GcLog& log) {
  constexpr std::size_t most_named = 3;
  const auto missing = [](const LogGap& gap) { return gap.id.after - gap.id.before - 1; };
  std::int64_t unnamed = 0;
  for (std::size_t i = 0; i < log.gaps.size(); ++i) {
    const LogGap& gap = log.gaps[i];
    if (i >= most_named) {
      unnamed += missing(gap);
    } else if (!log.header.simulated && log.header.jdk == jdk_before_unified_logs) {  // which has no numbers
      log.warnings.push_back(
          fmt::format("the log skips from {:.1f} s to {:.1f} s; was a file of a rotated set lost?",
                      to_seconds(gap.time.before), to_seconds(gap.time.after)));
    } else if (missing(gap) == 0) {
      log.warnings.push_back(
          fmt::format("the heap jumps between GC({}) and GC({}); were collections cut out of the log?",
                      gap.id.before, gap.id.after));
    } else {
      log.warnings.push_back(
          fmt::format("the log skips from GC({}) to GC({}), so {} missing; was a file of a rotated set lost, "
                      "or were lines?",
                      gap.id.before, gap.id.after, counted_with_verb(missing(gap), "GC cycle", "is", "are")));
    }
  }
  if (log.gaps.size() <= most_named) return;
  log.warnings.push_back(fmt::format("the log has {}, which lack {}",
                                     counted(std::ssize(log.gaps) - most_named, "more gap"),
                                     counted(unnamed, "GC cycle")));
}

/// The GC(n) of each pause that began, or has lines of its own, and has no record. They are in order.
std::vector<int> unclosed_pauses(const GcLog& log, LineTally& tally) {
  std::vector<int> closed;
  closed.reserve(log.pauses.size());
  for (const PauseRecord& pause : log.pauses) closed.push_back(pause.id);
  for (std::vector<int>* ids : {&closed, &tally.announced, &tally.detailed}) std::ranges::sort(*ids);
  tally.detailed.erase(std::unique(tally.detailed.begin(), tally.detailed.end()), tally.detailed.end());
  std::vector<int> begun;
  std::ranges::set_union(tally.announced, tally.detailed, std::back_inserter(begun));
  std::vector<int> unclosed;
  std::ranges::set_difference(begun, closed, std::back_inserter(unclosed));
  return unclosed;
}

/// What the program allocated around a lost pause is as unknown as in any other gap.
void add_gaps_at(const std::vector<int>& lost, GcLog& log) {
  const PauseRecord* last = nullptr;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.heap || pause.is(Role::aside)) continue;
    if (last != nullptr) {
      const auto next_lost = std::ranges::upper_bound(lost, last->id);
      if (next_lost != lost.end() && *next_lost < pause.id)
        log.gaps.push_back({{last->id, pause.id}, {last->end(), std::max(pause.start, last->end())}});
    }
    last = &pause;
  }
}

void merge_gaps(std::vector<LogGap>& gaps) {
  std::ranges::stable_sort(gaps, {}, [](const LogGap& gap) { return gap.time.before; });
  std::vector<LogGap> merged;
  for (const LogGap& gap : gaps) {
    if (merged.empty() || gap.time.before >= merged.back().time.after) {
      merged.push_back(gap);
      continue;
    }
    merged.back().id.after = std::max(merged.back().id.after, gap.id.after);
    merged.back().time.after = std::max(merged.back().time.after, gap.time.after);
  }
  gaps = std::move(merged);
}

/// A GC(n) reclaims memory in one pause of a kind at most, and opens one cycle for each generation.
void warn_of_doubles(GcLog& log) {
  std::vector<std::pair<int, PauseKind>> single;
  for (const PauseRecord& pause : log.pauses) {
    const bool reclaims = pause.heap && !pause.is(Role::aside) && pause.kind != PauseKind::other;
    if (reclaims || (pause.is(Role::opens_collection) && pause.cause.empty()))
      single.emplace_back(pause.id,
                          reclaims && pause.is(Role::collects_young) ? PauseKind::young : pause.kind);
  }
  std::ranges::sort(single);
  const auto first = std::ranges::adjacent_find(single);
  if (first == single.end()) return;
  const int id = first->first;
  log.warnings.push_back(fmt::format(
      "{} the GC number of another, the first GC({}), and all are counted; if several JVMs wrote to one "
      "stream, separate their lines or log with the pid and tid decorators",
      counted_with_verb(single.end() - std::unique(single.begin(), single.end()), "pause", "has", "have"),
      id));
}

void warn_of_handling(GcLog& log, const LineTally& tally) {
  if (tally.dropped_messages > 0) {
    log.warnings.push_back(fmt::format(
        "the JVM dropped {} due to async logging, so pauses may be missing; raise -XX:AsyncLogBufferSize",
        counted(tally.dropped_messages, "message")));
  }
  if (tally.repeated_events > 0) {
    log.warnings.push_back(fmt::format(
        "{} repeated with the same GC number and time, as where captures overlap, and counted once",
        counted_with_verb(tally.repeated_events, "pause", "was", "were")));
  }
  if (tally.clock_steps > 0) {
    log.warnings.push_back(
        fmt::format("the wall clock steps back {}, by up to {:.1f} s; heapcast assumes the mean time between "
                    "collections there. Log with the uptime decorator to avoid this",
                    tally.clock_steps == 1 ? "once" : counted(tally.clock_steps, "time"),
                    to_seconds(tally.longest_clock_step)));
  }
}

}  // namespace

void SkippedNumbers::fill(int id) {
  const auto found = gaps_.upper_bound(id);
  if (found == gaps_.end() || id <= found->second.id.before) return;
  // The late number belongs to a cycle that began at an edge of the gap, or inside it.
  LogGap& gap = found->second;
  if (id == gap.id.before + 1) {
    ++gap.id.before;
  } else if (id == gap.id.after - 1) {
    --gap.id.after;
  }
  if (gap.id.after == gap.id.before + 1) gaps_.erase(found);
}

std::vector<LogGap> SkippedNumbers::gaps() const {
  std::vector<LogGap> all;
  all.reserve(gaps_.size());
  for (const auto& entry : gaps_) all.push_back(entry.second);
  return all;
}

void LineTally::append(const LineTally& later) {
  announced.insert(announced.end(), later.announced.begin(), later.announced.end());
  detailed.insert(detailed.end(), later.detailed.begin(), later.detailed.end());
  if (numbers && later.numbers) numbers->after = later.numbers->after;
  repeated_events += later.repeated_events;
  dropped_messages += later.dropped_messages;
  clock_steps += later.clock_steps;
  longest_clock_step = std::max(longest_clock_step, later.longest_clock_step);
}

void add_line_warnings(GcLog& log) {
  LineTally tally = std::exchange(log.plug_ins.get<LineTally>(), {});
  warn_of_handling(log, tally);
  warn_of_gaps(log);
  warn_of_doubles(log);
  if (const std::vector<int> lost = unclosed_pauses(log, tally); !lost.empty()) {
    const bool at_end = lost.size() == 1 && tally.numbers && lost.front() == tally.numbers->after;
    log.warnings.push_back(
        at_end ? fmt::format("the log ends in a pause of GC({}), which is never closed and not counted",
                             lost.front())
               : fmt::format("{} never closed and not counted, the first in GC({}); were lines lost, cut or "
                             "wrapped?",
                             counted_with_verb(std::ssize(lost), "pause", "is", "are"), lost.front()));
    add_gaps_at(lost, log);
  }
  merge_gaps(log.gaps);
}

}  // namespace heapcast
