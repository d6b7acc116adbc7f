#include "tools/collectors/parts/logs/jdk8/pieces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <span>

#include "tools/collectors/parts/logs/jdk8/record.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast::jdk8 {
namespace {

constexpr Duration stamp_rounding = milliseconds(2);
// Guesses: how far the two clocks drift apart, and how soon a JVM first collects.
constexpr Duration most_drift = seconds(60);
constexpr Duration start_up_time = seconds(5);

Duration first_start(const Piece& piece) {
  return piece.log.pauses.empty() ? Duration() : piece.log.pauses.front().start;
}

/// A log on standard output has no header, but nothing is old before the first collection.
bool begins_run(const Piece& piece) {
  if (piece.has_header || piece.log.pauses.empty()) return !piece.created_as;
  const PauseRecord& first = piece.log.pauses.front();
  if (piece.log.clock != LogClock::uptime) return false;
  return first.spaces && first.capacities ? !first.spaces->old.before.positive() && first.start < most_drift
                                          : first.start < start_up_time;
}

/// Whether a second capture begins with a pause that the run has.
bool overlaps(const GcLog& run, const PauseRecord& first) {
  const auto same = std::ranges::lower_bound(run.pauses, first.start, {}, &PauseRecord::start);
  return same != run.pauses.end() && same->start == first.start && same->duration == first.duration;
}

bool continues(const Piece& run, const Piece& piece) {
  if (piece.log.pauses.empty()) return piece.created_as && !run.exited;
  if (run.log.clock != piece.log.clock || piece.log.clock == LogClock::none) return false;
  if (overlaps(run.log, piece.log.pauses.front())) return true;
  if (run.exited || piece.log.from_jvm_start) return false;
  if (run.collector && piece.collector && run.collector != piece.collector) return false;
  if (run.birth && piece.birth && std::max(*run.birth - *piece.birth, *piece.birth - *run.birth) > most_drift)
    return false;
  return run.log.pauses.back().end() <= first_start(piece) + stamp_rounding;
}

Duration longest_silence(std::span<const PauseRecord> pauses) {
  Duration longest;
  for (std::size_t i = 1; i < pauses.size(); ++i)
    longest = std::max(longest, pauses[i].start - pauses[i - 1].end());
  return longest;
}

bool leaves_gap(const Piece& run, const Piece& piece) {
  if (run.saved_as && piece.created_as > 0 && *piece.created_as != *run.saved_as + 1) return true;
  constexpr std::size_t pauses_compared = 200;
  constexpr int telling_factor = 3;  // a guess
  const std::span<const PauseRecord> before = run.log.pauses;
  const Duration usual = std::max(longest_silence(before.last(std::min(before.size(), pauses_compared))),
                                  longest_silence(piece.log.pauses));
  return usual.positive() && first_start(piece) - before.back().end() > usual * telling_factor;
}

template <class Item>
void append_later(std::vector<Item>& from, std::vector<Item>& to) {
  const Duration known = to.empty() ? -Duration::unlimited() : to.back().end();
  std::erase_if(from, [known](const Item& item) { return item.end() <= known; });
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

void append(Piece& run, Piece& piece) {
  GcLog& log = run.log;
  if (!piece.log.pauses.empty() && leaves_gap(run, piece) && first_start(piece) > log.pauses.back().end())
    log.gaps.push_back({.time = {log.pauses.back().end(), first_start(piece)}});
  append_later(piece.log.pauses, log.pauses);
  append_later(piece.log.phases, log.phases);
  if (piece.log.files.front() != log.files.back()) log.files.push_back(piece.log.files.front());
  if (!run.has_header && piece.has_header) log.header = piece.log.header;
  if (!log.header.region_size) log.header.region_size = piece.log.header.region_size;
  if (log.unknown_lines.count == 0) log.unknown_lines.first = piece.log.unknown_lines.first;
  log.unknown_lines.count += piece.log.unknown_lines.count;
  if (!run.collector) run.collector = piece.collector;
  run.has_header |= piece.has_header;
  run.saved_as = piece.saved_as;
  run.exited = piece.exited;
}

void settle_times(GcLog& log) {
  std::ranges::stable_sort(log.phases, {}, &PhaseRecord::end);
  if (log.pauses.empty()) return;
  if (log.clock == LogClock::wall) {
    log.from_jvm_start = false;  // which no stamp shows
    log.wall_origin = log.pauses.front().start;
    for (PauseRecord& pause : log.pauses) pause.start -= log.wall_origin;
    for (PhaseRecord& phase : log.phases) phase.start -= log.wall_origin;
    for (LogGap& gap : log.gaps)
      gap.time = {gap.time.before - log.wall_origin, gap.time.after - log.wall_origin};
  }
  log.program_start = log.from_jvm_start ? Duration() : log.pauses.front().start;
  log.end = std::max(log.pauses.back().end(), log.phases.empty() ? Duration() : log.phases.back().end());
}

/// As unified logs do: a cycle takes a number as it begins, which its own pauses and phases share.
void number_records(GcLog& log) {
  int next = log.from_jvm_start ? 0 : 1;
  auto cycle = log.cycles.begin();
  auto gap = log.gaps.begin();
  constexpr int no_cycle = -1;
  int running = no_cycle;
  for (PauseRecord& pause : log.pauses) {
    for (; gap != log.gaps.end() && gap->time.after <= pause.start; ++gap, ++next)
      gap->id = {next - 1, next + 1};
    if (pause.is(Role::collects_all)) running = no_cycle;
    for (; cycle != log.cycles.end() && cycle->start <= pause.start; ++cycle) running = cycle->id = next++;
    pause.id = pause.is(Role::aside) && running != no_cycle ? running : next++;
  }
  cycle = log.cycles.begin();
  for (PhaseRecord& phase : log.phases) {
    while (cycle != log.cycles.end() && cycle->end() + stamp_rounding < phase.start) ++cycle;
    phase.id = cycle != log.cycles.end() ? cycle->id : next;
  }
}

void warn_of_overlaps(GcLog& log) {
  const auto overlap =
      std::ranges::adjacent_find(log.pauses, [](const PauseRecord& first, const PauseRecord& next) {
        return next.start + stamp_rounding < first.start + first.duration / 2;
      });
  if (overlap == log.pauses.end()) return;
  log.warnings.push_back(
      fmt::format("two pauses overlap at {:.3f} s, and all are counted; if several JVMs wrote to one stream, "
                  "separate their lines",
                  to_seconds(overlap->start)));
}

GcLog whole_run(Piece piece) {
  GcLog log = std::move(piece.log);
  log.header.jdk = jdk_before_unified_logs;
  log.collector = piece.collector.value_or(Jvm({.jdk = jdk_before_unified_logs}).collector());
  if (!piece.collector) {
    log.collector_is_guessed = true;
    log.warnings.push_back(fmt::format(
        "no line shows which collector wrote the log; {} is assumed, unless the logged flags name "
        "another. -XX:+PrintGCDetails shows it",
        model_of(log.collector).title));
  }
  settle_times(log);
  warn_of_overlaps(log);
  if (const Format* format = tools_of(log.collector).log.jdk8) format->finish(log);
  number_records(log);
  return log;
}

}  // namespace

std::vector<GcLog> join_pieces(std::vector<Piece> pieces) {
  for (Piece& piece : pieces) piece.log.from_jvm_start = begins_run(piece);
  std::ranges::stable_sort(pieces, {}, [](const Piece& piece) {
    const bool goes_on = !piece.log.from_jvm_start;
    return std::tuple(goes_on, piece.log.pauses.empty() && goes_on,
                      goes_on ? first_start(piece) : Duration());
  });
  constexpr std::size_t runs_compared = 100;  // so that the time stays linear
  std::vector<Piece> runs;
  for (Piece& piece : pieces) {
    Piece* nearest = nullptr;
    for (Piece& run : std::span(runs).last(std::min(runs.size(), runs_compared))) {
      if (run.log.pauses.empty() || !continues(run, piece)) continue;
      if (nearest == nullptr || run.log.pauses.back().end() > nearest->log.pauses.back().end())
        nearest = &run;
    }
    nearest != nullptr ? append(*nearest, piece) : runs.push_back(std::move(piece));
  }
  std::vector<GcLog> logs;
  logs.reserve(runs.size());
  for (Piece& run : runs) logs.push_back(whole_run(std::move(run)));
  return logs;
}

}  // namespace heapcast::jdk8
