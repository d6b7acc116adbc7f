#include "tools/collectors/parts/generations/log_lines.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace heapcast::generations {

namespace {

constexpr int last_jdk_without_eden = 13;

struct SpaceFigures {
  Change<Bytes> used;
  Change<Bytes> capacity;
};

/// As in "512K(1024K)->0K(2048K)". JDK 11 leaves out the first capacity.
SpaceFigures read_space(Scanner& in) {
  SpaceFigures space{.used = {in.size()}};
  const bool has_both = in.take("(");
  if (has_both) space.capacity.before = in.size();
  space.used.after = in.expect(has_both ? ")->" : "->").size();
  space.capacity.after = in.expect("(").size();
  in.expect(")");
  if (!has_both) space.capacity.before = space.capacity.after;
  return space;
}

/// It may lie behind a nested Full GC, or the two pauses of a cycle.
const PauseRecord* last_with_spaces(const GcLog& log) {
  constexpr std::size_t reach = 8;
  const PauseRecord* last = nullptr;
  for (const PauseRecord& earlier : std::span(log.pauses).last(std::min(log.pauses.size(), reach))) {
    if (earlier.spaces) last = &earlier;
  }
  return last;
}

/// The figures of `full` run from before the young pause. The heap's total tells what lay between the two.
void share_figures(PauseRecord& young, PauseRecord& full) {
  Spaces& whole = *full.spaces;
  const Change<Bytes> heap = young.heap->used;
  Spaces first{.eden = {whole.eden.before, whole.eden.before},
               .survivor = {whole.survivor.before, whole.survivor.before},
               .old = {whole.old.before, whole.old.before + std::max(heap.after - heap.before, Bytes())},
               .eden_capacity = full.capacities->before.eden,
               .survivor_capacity = full.capacities->before.from};
  if (heap.after < heap.before && !young.evacuation_failed) {
    const Bytes kept = std::max(heap.after + mib(0.5) - whole.old.before, Bytes());
    first.eden.after = {};
    first.survivor.after = young.ages
                               ? std::accumulate(young.ages->begin(), young.ages->end(), Bytes())
                               : std::min(kept, std::max(first.survivor_capacity, first.survivor.before));
    first.old.after += std::max(kept - first.survivor.after, Bytes());
  }
  young.spaces = first;
  young.capacities = {full.capacities->before, full.capacities->before};
  whole.eden.before = first.eden.after;
  whole.survivor.before = first.survivor.after;
  whole.old.before = first.old.after;
}

/// JDK 11 logs the Full GC inside the young pause, whose lines then cover both.
void take_apart(PauseRecord& young, PauseRecord& full) {
  young.duration -= full.duration;
  young.evacuation_failed |= std::exchange(full.evacuation_failed, false);
  full.start = young.end();
  full.spaces = std::exchange(young.spaces, std::nullopt);
  full.capacities = young.capacities;
  full.metaspace = std::exchange(young.metaspace, std::nullopt);
  young.heap->used.after = full.heap->used.before;
  std::swap(young.heap->committed, full.heap->committed);
  if (!full.spaces) return;
  full.spaces->eden.after += std::exchange(full.spaces->survivor.after, Bytes());
  share_figures(young, full);
}

}  // namespace

void split_young(PauseRecord& pause, const PauseRecord* last) {
  Spaces& spaces = *pause.spaces;
  if (last != nullptr) spaces.survivor.before = std::min(last->spaces->survivor.after, spaces.eden.before);
  if (pause.is(Role::collects_young))
    spaces.survivor.after =
        pause.evacuation_failed ? std::min(spaces.survivor.before, spaces.eden.after) : spaces.eden.after;
  spaces.eden = {spaces.eden.before - spaces.survivor.before, spaces.eden.after - spaces.survivor.after};
}

void read_young_generation(Scanner& in, PauseRecord& pause) {
  SpaceFigures eden = read_space(in);
  SpaceFigures from;
  if (in.take(" Eden: ")) {
    eden = read_space(in);
    from = read_space(in.expect(" From: "));
  }
  Spaces& spaces = present(pause.spaces);
  spaces.eden = eden.used;
  spaces.survivor = from.used;
  spaces.eden_capacity = eden.capacity.after;
  spaces.survivor_capacity = from.capacity.after;
  Change<SpaceSizes>& capacities = present(pause.capacities);
  capacities.before = {
      .eden = eden.capacity.before, .from = from.capacity.before, .old = capacities.before.old};
  capacities.after = {.eden = eden.capacity.after, .from = from.capacity.after, .old = capacities.after.old};
}

void read_old_generation(Scanner& in, PauseRecord& pause) {
  const SpaceFigures old = read_space(in);
  present(pause.spaces).old = old.used;
  present(pause.capacities).before.old = old.capacity.before;
  pause.capacities->after.old = old.capacity.after;
}

void read_cause(std::string_view remarks, PauseRecord& pause, LogHeader& /*header*/) {
  pause.cause = take_remark(remarks);
}

std::optional<Bytes> used_at_exit(std::string_view message, std::initializer_list<std::string_view> names) {
  Scanner in(message);
  in.spaces();
  if (std::ranges::none_of(names, [&](std::string_view name) { return in.take(name); })) return std::nullopt;
  const Bytes used = in.spaces().expect("total ").after(", used ").size();
  return in.ok() ? std::optional(used) : std::nullopt;
}

Reading GenerationsReader::read(const LogLine& line, GcLog& log) {
  if (line.message == "Promotion failed") {
    promotion_failed_ = true;
    return Reading::understood;
  }
  if (line.id || !log.used_at_exit) return Reading::not_mine;
  const std::optional<Bytes> old = used_at_exit(line.message, {"tenured generation", "Tenured", "ParOldGen"});
  *log.used_at_exit += old.value_or(Bytes());
  return old ? Reading::understood : Reading::not_mine;
}

void GenerationsReader::add(PauseRecord& pause, GcLog& log) {
  pause.evacuation_failed = std::exchange(promotion_failed_, false);
  // A pause that lost one of its two lines would seem to have an empty generation.
  if (pause.capacities && !std::min(pause.capacities->after.eden, pause.capacities->after.old).positive()) {
    pause.spaces.reset();
    pause.capacities.reset();
  }
  if (pause.capacities && !pause.capacities->after.from.positive()) {
    split_young(pause, last_with_spaces(log));
    note_newest_jdk(log.header, last_jdk_without_eden);
  }
  if (log.pauses.empty() || !pause.heap || !log.pauses.back().heap) return;
  PauseRecord& last = log.pauses.back();
  if (last.is_full_gc() && last.id == pause.id + 1 && last.duration <= pause.duration) {
    take_apart(pause, last);
    std::swap(pause, last);
  } else if (pause.is_full_gc() && pause.capacities && last.id + 1 == pause.id &&
             last.is(Role::collects_young) && !last.spaces) {
    share_figures(last, pause);
  }
}

}  // namespace heapcast::generations
