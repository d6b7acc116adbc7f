#include "tools/collectors/g1/diagnoses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <utility>

#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

// The shares at which a rule speaks up are rules of thumb, not fits.
namespace heapcast::g1 {

namespace {

using namespace html;

MaybeFinding late_marking(const Facts& facts) {
  const Symptom& full = facts.seen.forced_full;
  if (!full || !facts.completed()) return {};
  const Bytes left = facts.left_by_full_gcs();
  const Bytes threshold = facts.seen.threshold_before_full;
  // Earlier marking helps only if there is garbage to find, and room between the live data and the threshold.
  if (left > facts.heap * 0.6 || threshold < left + facts.heap * 0.1) return {};
  std::string evidence = fmt::format("{} Concurrent marking did not start until the old generation held {}",
                                     full_gc_evidence(facts), human_size(threshold));
  const std::int64_t cancelled = facts.seen.cancelled_cycles;
  evidence +=
      cancelled > 0 ? fmt::format(", and {} did not finish in time.", counted(cancelled, "cycle")) : ".";
  Flags flags =
      number_flag("InitiatingHeapOccupancyPercent", 100 * ((left + (threshold - left) / 4) / facts.heap));
  flags.insert(flags.begin(), "-XX:-G1UseAdaptiveIHOP");
  return Finding{Severity::trouble, "Marking starts too late", evidence, flags, full.longest_at};
}

/// Regions in which the humongous objects may be ordinary ones, the likeliest first. A log does not show the
/// sizes of the objects.
std::vector<Flags> larger_regions(const Facts& facts) {
  constexpr int fewest_regions = 32;
  const Evidence::Humongous& worst = facts.seen.humongous;
  const auto twice =
      static_cast<std::uint64_t>(worst.objects > 0 ? 2 * worst.bytes.count() / worst.objects : 0);
  const Bytes largest =
      std::min(facts.jvm.release().feature > 17 ? mib(512) : mib(32), facts.heap / fewest_regions);
  std::vector<Flags> choices;
  for (Bytes region =
           std::max(Bytes(static_cast<std::int64_t>(std::bit_ceil(twice))), facts.seen.region_size * 2);
       region.positive() && region <= largest && choices.size() < 3; region = region * 2) {
    choices.push_back(flag_word("G1HeapRegionSize", format_size(region)));
  }
  return choices;
}

MaybeFinding with_remedies(MaybeFinding finding, std::vector<Flags> remedies) {
  if (!finding || remedies.empty()) return finding;
  if (!finding->flags.empty()) remedies.push_back(finding->flags);
  finding->flags = remedies.front();
  finding->alternatives.assign(remedies.begin() + 1, remedies.end());
  return finding;
}

MaybeFinding small_regions(const Facts& facts) {
  return with_remedies(humongous_objects(facts, larger_heap(facts)), larger_regions(facts));
}

MaybeFinding humongous_garbage(const Facts& facts) {
  const Symptom& full = facts.seen.forced_full;
  if (!full || !facts.completed() || facts.seen.humongous_freed_by_full_gcs / full.count < facts.heap * 0.25)
    return {};
  return with_remedies(
      Finding{
          Severity::trouble, "Dead humongous arrays fill the heap",
          fmt::format(
              "{} Each freed {} of humongous objects on average. Young pauses cannot free those that hold "
              "references or that old objects refer to, and marking came too late.",
              full_gc_evidence(facts), human_size(facts.seen.humongous_freed_by_full_gcs / full.count)),
          larger_heap(facts), full.longest_at},
      larger_regions(facts));
}

MaybeFinding lingering_humongous(const Facts& facts) {
  const auto& [bytes, from, until] = facts.seen.lingering;
  if (bytes < facts.heap * 0.15 || until - from < std::min(seconds(60), facts.summary.elapsed * 0.2))
    return {};
  std::vector<Flags> remedies = larger_regions(facts);
  // It starts a marking only when nothing has been collected for that long.
  Flags periodic = facts.jvm.release().feature > 11
                       ? number_flag("G1PeriodicGCInterval",
                                     std::max(1000.0, std::round(to_seconds(until - from) / 10) * 1000))
                       : Flags();
  if (!periodic.empty()) remedies.insert(remedies.begin(), std::move(periodic));
  return with_remedies(
      Finding{Severity::warning,
              "Dead humongous arrays wait for the next marking",
              fmt::format("{} of humongous objects stayed in the heap for {}, until a marking cycle found "
                          "them dead. The heap looks that much fuller than it is.",
                          human_size(bytes), human_duration(until - from)),
              {},
              from},
      std::move(remedies));
}

MaybeFinding evacuation_failures(const Facts& facts) {
  const Symptom& failed = facts.seen.evacuation_failed;
  if (!failed || !facts.completed()) return {};
  const double reserve = facts.jvm.real("G1ReservePercent");
  const bool crowded = reserve >= 30 || failed.used_after / failed.count > facts.heap * 0.8;
  return Finding{
      Severity::warning, "Evacuation runs out of free regions",
      fmt::format("{} had an evacuation failure (to-space exhausted): there was no free region to copy live "
                  "objects to, so their regions were promoted in place. The longest took {}.",
                  counted(failed.count, "pause"), human_duration(failed.longest)),
      crowded ? larger_heap(facts) : number_flag("G1ReservePercent", reserve + 10), failed.longest_at};
}

MaybeFinding missed_goal(const Facts& facts) {
  const Symptom& over = facts.seen.young_over_goal;
  if (!over || over.count * 10 <= facts.seen.young.count) return {};
  const Duration goal = milliseconds(facts.jvm.real("MaxGCPauseMillis"));
  const std::string evidence = fmt::format("{} of {} took longer than {}, up to {}.", human_count(over.count),
                                           counted(facts.seen.young.count, "young or mixed pause"),
                                           human_duration(goal), human_duration(over.longest));
  const std::int64_t at_smallest = facts.seen.smallest_young_over_goal.count;
  if (at_smallest * 2 > over.count) {
    return Finding{
        Severity::warning, "The pause goal cannot be met",
        fmt::format("{} In {} of them the young generation was already at its minimum size, so the goal only "
                    "makes pauses more frequent.",
                    evidence, human_count(at_smallest)),
        number_flag("MaxGCPauseMillis", std::ceil(1.2 * to_ms(facts.summary.collection_pause_p90))),
        over.longest_at};
  }
  const Bytes young = facts.seen.region_size * (over.young_regions / static_cast<double>(over.count));
  const double fitting = 0.8 * (young / facts.heap) * (goal / (over.total / over.count));
  return Finding{
      Severity::warning, "The pause goal is often missed",
      fmt::format("{} In those pauses, the young generation averaged {}.", evidence, human_size(young)),
      number_flag("G1MaxNewSizePercent", std::max({100 * fitting, facts.jvm.real("G1NewSizePercent"), 1.0})),
      over.longest_at};
}

MaybeFinding survivor_overflow(const Facts& facts) {
  return overflowing_survivors(facts, "a marking cycle", facts.jvm.integer("SurvivorRatio") > 1);
}

constexpr auto own_rules = std::to_array<DiagnosisRule>({
    {Concern::full_gcs, humongous_garbage},
    {Concern::full_gcs, late_marking},
    {Concern::failed_copies, evacuation_failures},
    {Concern::pause_goal, missed_goal},
    {Concern::large_objects, lingering_humongous},
    {Concern::large_objects, small_regions},
    {Concern::survivor_overflow, survivor_overflow},
});

}  // namespace

std::span<const html::DiagnosisRule> diagnoses() {
  return own_rules;
}

}  // namespace heapcast::g1
