#include "tools/collectors/parts/generations/diagnoses.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::generations {

// The shares at which a rule speaks up are rules of thumb, not fits.
namespace {

using namespace html;

Bytes largest_young(const Facts& facts) {
  return facts.jvm.size("MaxNewSize");
}

/// Then a `SurvivorRatio` would only cap them.
bool survivors_adapt(const Jvm& jvm) {
  return model_of(jvm).reads(*find_flag("UseAdaptiveSizePolicy")) && jvm.enabled("UseAdaptiveSizePolicy") &&
         !jvm.given("SurvivorRatio");
}

/// It has to be smaller than the heap at its start.
Flags young_flags(const Facts& facts, Bytes young) {
  Flags flags{"-Xmn" +
              format_size(mib(static_cast<double>(std::max<std::int64_t>(floor_div(young, mib(1)), 1))))};
  if (facts.jvm.size("InitialHeapSize") < facts.heap)
    flags.insert(flags.begin(), "-Xms" + format_size(facts.heap));
  return flags;
}

MaybeFinding back_to_back(const Facts& facts) {
  const Symptom& repeated = facts.seen.back_to_back_full;
  if (repeated.count < 3 || !facts.completed()) return {};
  const Bytes live = facts.left_by_full_gcs();
  const Bytes young = facts.heap - live * 1.15;
  const bool fits = young > facts.heap / 6 && young < largest_young(facts);
  return Finding{Severity::trouble, "Full GCs come back to back",
                 fmt::format("{} {} of them came right after another Full GC, because the old generation of "
                             "{} had no room for what a young pause would promote.",
                             full_gc_evidence(facts), human_count(repeated.count),
                             human_size(facts.heap - largest_young(facts))),
                 fits ? young_flags(facts, young) : larger_heap(facts), repeated.longest_at};
}

MaybeFinding growth_by_full_gcs(const Facts& facts) {
  const Symptom& growing = facts.seen.full_while_growing;
  if (!facts.completed() || growing.count * 2 <= facts.seen.forced_full.count) return {};
  return Finding{Severity::warning,
                 "Full GCs occur while the heap is still growing",
                 fmt::format("{} came while the old generation could still grow, and took {}.",
                             counted(growing.count, "Full GC"), human_duration(growing.total)),
                 {"-Xms" + format_size(facts.heap)},
                 growing.longest_at};
}

MaybeFinding premature_promotion(const Facts& facts) {
  const Symptom& full = facts.seen.forced_full;
  if (full.count < 2 || !facts.completed()) return {};
  const Bytes live = facts.left_by_full_gcs();
  const Bytes young = std::min(facts.heap - live * 2, facts.heap * 0.6);
  // Data that lives long is promoted all the same, and would then only have a smaller old generation.
  const bool spills = facts.seen.survivor_overflow.promoted * 2 > facts.seen.young.promoted;
  if (young < largest_young(facts) * 1.25 || (!spills && live > young / 2)) return {};
  Flags flags = young_flags(facts, young);
  if (facts.jvm.integer("SurvivorRatio") > 4 && !survivors_adapt(facts.jvm))
    flags.emplace_back("-XX:SurvivorRatio=4");
  return Finding{Severity::trouble, "Objects are promoted prematurely",
                 fmt::format("Young pauses promoted {}, and most of it soon died. {}",
                             human_size(facts.seen.young.promoted), full_gc_evidence(facts)),
                 flags, full.longest_at};
}

MaybeFinding promotion_failures(const Facts& facts) {
  const Symptom& failed = facts.seen.evacuation_failed;
  if (!failed || !facts.completed()) return {};
  return Finding{
      Severity::warning, "Promotion fails",
      fmt::format("In {}, the old generation had no room for the survivors, so the pause freed nothing "
                  "and a Full GC followed. The longest took {}.",
                  counted(failed.count, "young pause"), human_duration(failed.longest)),
      larger_heap(facts), failed.longest_at};
}

MaybeFinding missed_goal(const Facts& facts) {
  const Summary& summary = facts.summary;
  if (!summary.pause_goal || summary.pauses_over_goal * 10 <= summary.pauses) return {};
  return Finding{Severity::warning, "The pause goal is often missed",
                 fmt::format("{} of {} took longer than {}, up to {}. This collector can only shrink its "
                             "generations to meet the goal, which makes pauses more frequent.",
                             human_count(summary.pauses_over_goal), counted(summary.pauses, "pause"),
                             human_duration(*summary.pause_goal), human_duration(summary.pause_max)),
                 number_flag("MaxGCPauseMillis", std::ceil(1.2 * to_ms(summary.pause_max)))};
}

MaybeFinding explicit_collections(const Facts& facts) {
  const Symptom& asked = facts.seen.explicit_full;
  if (!asked) return {};
  return Finding{Severity::warning,
                 "System.gc() stops the program",
                 fmt::format("The program asked for {}, which took {}. Disable System.gc() only if the "
                             "program does not rely on it to free direct buffers.",
                             counted(asked.count, "Full GC"), human_duration(asked.total)),
                 {"-XX:+DisableExplicitGC"},
                 asked.longest_at};
}

MaybeFinding survivor_overflow(const Facts& facts) {
  return overflowing_survivors(facts, "a Full GC",
                               facts.jvm.integer("SurvivorRatio") > 2 && !survivors_adapt(facts.jvm));
}

constexpr auto own_rules = std::to_array<DiagnosisRule>({
    {Concern::full_gcs, back_to_back},
    {Concern::full_gcs, growth_by_full_gcs},
    {Concern::full_gcs, premature_promotion},
    {Concern::failed_copies, promotion_failures},
    {Concern::pause_goal, missed_goal},
    {Concern::explicit_collections, explicit_collections},
    {Concern::survivor_overflow, survivor_overflow},
});

}  // namespace

std::span<const html::DiagnosisRule> diagnoses() {
  return own_rules;
}

}  // namespace heapcast::generations
