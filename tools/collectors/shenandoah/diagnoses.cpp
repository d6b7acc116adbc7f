#include "tools/collectors/shenandoah/diagnoses.hpp"

#include <fmt/format.h>

#include <array>

#include "models/collectors/shenandoah/settings.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::shenandoah {

namespace {

using namespace html;

MaybeFinding degenerated_cycles(const Facts& facts) {
  const Symptom& lost = facts.seen.degenerated;
  if (!lost || !facts.completed()) return {};
  if (facts.jvm.text("ShenandoahGCMode") == "passive") return {};  // which has no other kind of cycle
  return Finding{
      Severity::trouble, "Cycles do not finish before memory runs out",
      fmt::format(
          "{} ran out of memory and had to finish as a Degenerated GC. The longest of these pauses took {}.",
          counted(lost.count, "cycle"), human_duration(lost.longest)),
      larger_heap(facts), lost.longest_at};
}

/// The pacer holds threads back for as long as a cycle lags, and that shows in no pause.
MaybeFinding pacing(const Facts& facts) {
  const Duration stalled = facts.summary.stalled.value_or(Duration());
  if (stalled <= facts.summary.elapsed * 0.05 || !facts.completed()) return {};
  Finding finding{
      Severity::warning, "The program waits for the collector",
      fmt::format("Shenandoah's pacer stalled allocation for {}, or {} of the run, so that cycles could end "
                  "before the heap was full. That time is not counted in the pauses.",
                  human_duration(stalled), human_share(stalled / facts.summary.elapsed)),
      larger_heap(facts)};
  const std::int64_t workers = facts.jvm.integer("ConcGCThreads");
  if (workers * 2 < facts.jvm.active_cpus() && workers * 2 <= facts.jvm.integer("ParallelGCThreads"))
    finding.alternatives.push_back(number_flag("ConcGCThreads", 2.0 * static_cast<double>(workers)));
  if (!is_generational(facts.jvm) && shenandoah_traits(facts.jvm.jdk()).has_generational_mode)
    finding.alternatives.push_back(flag_word("ShenandoahGCMode", "generational"));
  return finding;
}

constexpr std::array own_rules{DiagnosisRule{Concern::late_cycles, degenerated_cycles},
                               DiagnosisRule{Concern::stalls, pacing}};

}  // namespace

std::span<const html::DiagnosisRule> diagnoses() {
  return own_rules;
}

}  // namespace heapcast::shenandoah
