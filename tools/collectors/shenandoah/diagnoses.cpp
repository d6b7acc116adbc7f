#include "tools/collectors/shenandoah/diagnoses.hpp"

#include <fmt/format.h>

#include <array>

#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::shenandoah {

namespace {

using namespace html;

MaybeFinding degenerated_cycles(const Facts& facts) {
  const Symptom& lost = facts.seen.degenerated;
  if (!lost || !facts.completed()) return {};
  if (facts.jvm.text("ShenandoahGCMode") == "passive") return {};  // which has no other kind of cycle
  return Finding{Severity::trouble, "Cycles do not finish before memory runs out",
                 fmt::format("{} had to end in a degenerated pause, the longest of {}.",
                             counted(lost.count, "cycle"), human_duration(lost.longest)),
                 larger_heap(facts), lost.longest_at};
}

constexpr std::array own_rules{DiagnosisRule{Concern::late_cycles, degenerated_cycles}};

}  // namespace

std::span<const html::DiagnosisRule> diagnoses() {
  return own_rules;
}

}  // namespace heapcast::shenandoah
