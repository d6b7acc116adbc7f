#include "tools/collectors/g1/diagnoses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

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
  std::string evidence = fmt::format("{} Marking waited until the old generation held {}",
                                     full_gc_evidence(facts), human_size(threshold));
  const std::int64_t cancelled = facts.seen.cancelled_cycles;
  evidence +=
      cancelled > 0 ? fmt::format(", and {} did not finish in time.", counted(cancelled, "cycle")) : ".";
  Flags flags =
      number_flag("InitiatingHeapOccupancyPercent", 100 * ((left + (threshold - left) / 4) / facts.heap));
  flags.insert(flags.begin(), "-XX:-G1UseAdaptiveIHOP");
  return Finding{Severity::trouble, "Marking starts too late", evidence, flags, full.longest_at};
}

/// Advises regions in which an object of the mean humongous size is an ordinary one, if the heap has enough
/// of them.
MaybeFinding small_regions(const Facts& facts) {
  const Evidence::Humongous& worst = facts.seen.humongous;
  if (worst.objects == 0) return {};
  const auto twice = static_cast<std::uint64_t>(2 * worst.bytes.count() / worst.objects);
  const Bytes region(static_cast<std::int64_t>(std::bit_ceil(twice)));
  if (region > mib(32) || region * 32 > facts.heap) return {};
  return humongous_objects(facts, flag_word("G1HeapRegionSize", format_size(region)));
}

MaybeFinding evacuation_failures(const Facts& facts) {
  const Symptom& failed = facts.seen.evacuation_failed;
  if (!failed || !facts.completed()) return {};
  const double reserve = facts.jvm.real("G1ReservePercent");
  const bool crowded = reserve >= 30 || failed.used_after / failed.count > facts.heap * 0.8;
  return Finding{
      Severity::warning, "Evacuation runs out of free regions",
      fmt::format("In {}, live objects had nowhere to go, and their regions turned old where they lay. "
                  "The longest took {}.",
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
        fmt::format("{} In {} of them the young generation was already as small as G1 may make it, so "
                    "the goal only makes pauses more frequent.",
                    evidence, human_count(at_smallest)),
        number_flag("MaxGCPauseMillis", std::ceil(1.2 * to_ms(facts.summary.collection_pause_p90))),
        over.longest_at};
  }
  const Bytes young = facts.seen.region_size * (over.young_regions / static_cast<double>(over.count));
  const double fitting = 0.8 * (young / facts.heap) * (goal / (over.total / over.count));
  return Finding{
      Severity::warning, "The pause goal is often missed",
      fmt::format("{} Their young generation averaged {}.", evidence, human_size(young)),
      number_flag("G1MaxNewSizePercent", std::max({100 * fitting, facts.jvm.real("G1NewSizePercent"), 1.0})),
      over.longest_at};
}

MaybeFinding survivor_overflow(const Facts& facts) {
  const Symptom& full = facts.seen.survivor_overflow;
  if (full.count < 3 || full.count * 4 < facts.seen.young.count || full.promoted < facts.heap * 0.1)
    return {};
  const double ratio = facts.jvm.real("SurvivorRatio");
  return Finding{
      Severity::note, "Survivor space overflows",
      fmt::format("{} of {} filled the survivor regions, and promoted {}. Whatever dies soon after "
                  "must then wait for a marking cycle.",
                  human_count(full.count), counted(facts.seen.young.count, "young pause"),
                  human_size(full.promoted)),
      ratio > 1 ? number_flag("SurvivorRatio", std::floor(ratio / 2)) : larger_heap(facts), full.longest_at};
}

constexpr auto own_rules = std::to_array<DiagnosisRule>({
    {Concern::full_gcs, late_marking},
    {Concern::failed_copies, evacuation_failures},
    {Concern::pause_goal, missed_goal},
    {Concern::large_objects, small_regions},
    {Concern::survivor_overflow, survivor_overflow},
});

}  // namespace

std::span<const html::DiagnosisRule> diagnoses() {
  return own_rules;
}

}  // namespace heapcast::g1
