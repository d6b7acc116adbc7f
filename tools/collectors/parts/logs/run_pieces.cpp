#include "tools/collectors/parts/logs/run_pieces.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <iterator>
#include <optional>

#include "tools/collectors/parts/logs/line_tally.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast {
namespace {

/// Remark and Cleanup carry the older number of their cycle.
bool has_own_id(const PauseRecord& pause) {
  return !pause.is(Role::aside);
}

template <class Iterator>
std::optional<int> first_own_id(Iterator first, Iterator last) {
  const Iterator found = std::find_if(first, last, has_own_id);
  return found == last ? std::nullopt : std::optional(found->id);
}

/// Whether `later` takes up in numbers and in time where `earlier` stops.
bool takes_up(const GcLog& earlier, const GcLog& later) {
  if (later.from_jvm_start || earlier.used_at_exit || earlier.collector != later.collector) return false;
  if (earlier.clock != later.clock || later.clock == LogClock::none) return false;
  const auto last = first_own_id(earlier.pauses.rbegin(), earlier.pauses.rend());
  const auto next = first_own_id(later.pauses.begin(), later.pauses.end());
  // A cycle may take a number between, and a Full GC within a young pause closes before it.
  if (!last || !next || *next < *last - 1 || *next > *last + 2) return false;
  const Duration shift = later.wall_origin - earlier.wall_origin;
  constexpr Duration longest_shift = seconds(20.0 * 365 * 24 * 3600);
  return shift >= Duration() && shift < longest_shift && later.pauses.front().end() + shift >= earlier.end;
}

template <class Item>
void move_to_end(std::vector<Item>& from, std::vector<Item>& to) {
  to.insert(to.end(), std::make_move_iterator(from.begin()), std::make_move_iterator(from.end()));
}

/// The one number that may lie between the pieces is missing unless either has a line of it.
void join_tallies(GcLog& run, const GcLog& piece, Duration shift) {
  auto& tally = run.plug_ins.get<LineTally>();
  const auto& later = piece.plug_ins.get<LineTally>();
  if (tally.numbers && later.numbers && later.numbers->before > tally.numbers->after + 1) {
    run.gaps.push_back({{tally.numbers->after, later.numbers->before},
                        {run.end, std::max(run.end, piece.program_start + shift)}});
  }
  tally.append(later);
}

/// Each piece was read on its own. Where pauses show no sizes, those come from lines all along the cycle.
void warn_of_split_cycle(GcLog& run, const GcLog& piece) {
  const auto& numbers = run.plug_ins.get<LineTally>().numbers;
  if (!numbers || piece.phases.empty() || piece.phases.front().id > numbers->after) return;
  if (std::ranges::all_of(piece.pauses, [](const PauseRecord& pause) { return pause.heap.has_value(); }))
    return;
  run.warnings.push_back(fmt::format(
      "files were joined out of order, and the cycle GC({}) is split between two of them, so some "
      "of its figures are lost; give heapcast the files themselves, as in gc.log*",
      piece.phases.front().id));
}

void append_safepoints(Safepoints& run, const Safepoints& piece, Duration shift) {
  run.count += piece.count;
  run.total = std::min(run.total + piece.total, Duration::unlimited());
  run.reaching = std::min(run.reaching + piece.reaching, Duration::unlimited());
  if (piece.longest_reaching <= run.longest_reaching) return;
  run.longest_reaching = piece.longest_reaching;
  run.longest_reaching_at = piece.longest_reaching_at + shift;
}

void append_piece(GcLog& run, GcLog& piece) {
  const Duration shift = piece.wall_origin - run.wall_origin;
  warn_of_split_cycle(run, piece);
  join_tallies(run, piece, shift);
  for (PauseRecord& pause : piece.pauses) pause.start += shift;
  for (PhaseRecord& phase : piece.phases) phase.start += shift;
  for (CycleRecord& cycle : piece.cycles) cycle.start += shift;
  for (LogGap& gap : piece.gaps) gap.time = {gap.time.before + shift, gap.time.after + shift};
  for (StallRecord& stall : piece.stalls) stall.wait.since = stall.start += shift;
  append_safepoints(run.safepoints, piece.safepoints, shift);
  move_to_end(piece.stalls, run.stalls);
  move_to_end(piece.pauses, run.pauses);
  move_to_end(piece.phases, run.phases);
  move_to_end(piece.cycles, run.cycles);
  tools_of(run.collector).log.append_own(run, piece);
  move_to_end(piece.gaps, run.gaps);
  if (piece.files != run.files) move_to_end(piece.files, run.files);
  run.end = piece.end + shift;
  run.used_at_exit = piece.used_at_exit;
  if (!run.header.max_heap) run.header.max_heap = piece.header.max_heap;
  if (!run.header.region_size) run.header.region_size = piece.header.region_size;
  if (run.unknown_lines.count == 0) run.unknown_lines.first = piece.unknown_lines.first;
  run.unknown_lines.count += piece.unknown_lines.count;
}

}  // namespace

void join_run_pieces(std::vector<GcLog>& runs) {
  constexpr std::size_t most_pieces = 500;  // more are no rotated set, and comparing all pairs would be slow
  if (runs.size() > most_pieces) return;
  for (std::size_t piece = runs.size(); piece-- > 0;) {
    const auto run = std::find_if(runs.begin(), runs.end(), [&](const GcLog& earlier) {
      return &earlier != &runs[piece] && takes_up(earlier, runs[piece]);
    });
    if (run == runs.end()) continue;
    append_piece(*run, runs[piece]);
    runs.erase(runs.begin() + static_cast<std::ptrdiff_t>(piece));
  }
}

}  // namespace heapcast
