#include "tools/collectors/g1/fit/flag_clues.hpp"

#include <algorithm>
#include <cmath>

#include "models/jvm/causes.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/collectors/parts/fit/logged_flags.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

using Clues = std::vector<FlagClue>;

constexpr std::size_t fewest_pauses_for_a_pattern = 8;

std::string whole(double value) {
  return std::to_string(std::llround(value));
}

std::optional<Bytes> region_size_shown(const GcLog& log) {
  if (log.header.region_size) return log.header.region_size;
  std::vector<double> sizes;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.regions || !pause.heap) continue;
    const RegionCounts& counts = *pause.regions;
    const int in_use =
        counts.eden.before + counts.survivor.before + counts.old.before + counts.humongous.before;
    if (in_use > 0) sizes.push_back(to_mib(pause.heap->used.before) / in_use);
  }
  if (sizes.empty()) return std::nullopt;
  return mib(std::exp2(std::round(std::log2(std::max(1.0, median(sizes) * 1.1)))));
}

void young_size_clues(const GcLog& log, const Jvm& jvm, Clues& clues) {
  const Bytes region = jvm.size("G1HeapRegionSize");
  std::vector<double> targets;
  std::vector<double> percents;
  std::vector<double> survivor_ratios;
  for (const PauseRecord& pause : log.pauses) {
    if (!is_young(pause.kind) || !pause.regions || !pause.heap) continue;
    const RegionCounts& counts = *pause.regions;
    // The target may have been revised since the last pause, but a full eden shows where it stood.
    if (pause.cause == cause::evacuation && !pause.evacuation_failed && counts.survivor_cap >= 8)
      survivor_ratios.push_back((counts.eden.before + counts.survivor.before) / (counts.survivor_cap - 0.5));
    targets.push_back(counts.eden_target + counts.survivor.after);
    percents.push_back(100 * ((region * targets.back()) / pause.heap->committed));
  }
  if (targets.size() < fewest_pauses_for_a_pattern) return;
  const double most = jvm.real("G1MaxNewSizePercent");
  const double least = jvm.real("G1NewSizePercent");
  const double slack = 1 + 100 * (region / jvm.size("MaxHeapSize"));
  const double top = std::ranges::max(percents);
  const bool at_a_default = std::abs(top - most) <= slack || std::abs(top - least) <= slack;
  if (quantile(targets, 0.1) == std::ranges::max(targets) && !at_a_default) {
    clues.push_back({"Xmn", format_size(region * std::llround(median(targets)))});
  } else if (top > most + slack || (!at_a_default && quantile(percents, 0.6) == top)) {
    clues.push_back({"G1MaxNewSizePercent", whole(std::ceil(top))});
  }
  const double bottom = std::ranges::min(percents);
  if (clues.empty() && log.from_jvm_start && bottom > least + slack && quantile(percents, 0.15) == bottom &&
      bottom < top) {
    clues.push_back({"G1NewSizePercent", whole(std::ceil(bottom))});
  }
  if (survivor_ratios.size() >= fewest_pauses_for_a_pattern &&
      std::abs(median(survivor_ratios) / jvm.real("SurvivorRatio") - 1) > 0.2) {
    clues.push_back({"SurvivorRatio", whole(std::max(1.0, median(survivor_ratios)))});
  }
}

/// The first cycle that occupancy starts still has the initial threshold.
void marking_clue(const GcLog& log, const Jvm& jvm, Clues& clues) {
  constexpr double step = 5;  // people choose round figures
  double most_without_marking = 0;
  double before_last_pause = 0;
  for (const PauseRecord& pause : log.pauses) {
    if (!pause.regions || !pause.heap || !log.from_jvm_start) continue;
    const int regions =
        pause.regions->old.before + pause.regions->humongous.before + pause.regions->archive.before;
    const double percent = 100 * ((jvm.size("G1HeapRegionSize") * regions) / pause.heap->committed);
    if (pause.kind == PauseKind::concurrent_start &&
        (pause.cause == cause::evacuation || pause.cause == cause::humongous)) {
      const double initial = jvm.real("InitiatingHeapOccupancyPercent");
      const bool early = percent < initial - step && percent > most_without_marking - step;
      // Marking starts one pause after the threshold is passed, so the pause before began below it.
      const bool late = before_last_pause > initial + step;
      if (early || late) {
        clues.push_back({"InitiatingHeapOccupancyPercent", whole(step * std::floor(percent / step + 0.3))});
      }
      return;
    }
    before_last_pause = percent;
    most_without_marking = std::max(most_without_marking, percent);
  }
}

}  // namespace

std::vector<FlagClue> flag_clues(const GcLog& log, const Jvm& jvm) {
  Clues clues;
  young_size_clues(log, jvm, clues);
  marking_clue(log, jvm, clues);
  if (const auto size = metaspace_size_shown(log, jvm))
    clues.push_back({"MetaspaceSize", format_size(*size)});
  const auto tenured =
      std::ranges::find_if(log.pauses, [](const PauseRecord& pause) { return pause.tenuring.has_value(); });
  if (tenured != log.pauses.end() &&
      tenured->tenuring->max_threshold != jvm.integer("MaxTenuringThreshold")) {
    clues.push_back({"MaxTenuringThreshold", std::to_string(tenured->tenuring->max_threshold), true});
  }
  const bool concurrent_on_request = std::ranges::any_of(log.pauses, [](const PauseRecord& pause) {
    return pause.kind == PauseKind::concurrent_start && pause.cause == cause::system_gc;
  });
  if (concurrent_on_request && !jvm.enabled("ExplicitGCInvokesConcurrent")) {
    clues.push_back({"ExplicitGCInvokesConcurrent", "true", true});
  }
  return clues;
}

void follow_g1_log(const GcLog& log, LoggedFlags& flags) {
  JvmLaunch& launch = flags.launch();
  const LogHeader& header = log.header;
  if (const std::optional<Bytes> size = region_size_shown(log))
    flags.follow_size("G1HeapRegionSize", "G1HeapRegionSize", *size);
  if (header.periodic_gc_interval)
    flags.follow_count("G1PeriodicGCInterval", std::llround(to_ms(*header.periodic_gc_interval)));
  for (const FlagClue& clue : flag_clues(log, Jvm(launch))) {
    if (clue.certain) flags.take(clue.name, clue.name, clue.value);
    if (!clue.certain && !flags.given()) flags.guess(clue.name, clue.value);
  }
}

}  // namespace heapcast::fit
