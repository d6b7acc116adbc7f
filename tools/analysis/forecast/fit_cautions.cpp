#include "tools/analysis/forecast/fit_cautions.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/forecast/leak_outlook.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {

std::vector<std::string> fit_cautions(const Scenario& scenario, int jobs) {
  const FitSpread& fit = scenario.fit;
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  std::vector<std::string> cautions;
  if (!fit.leak_evidence.empty()) {
    const bool foreseeable = fit.leak > 0 && program != nullptr && !program->length;
    cautions.push_back(
        fmt::format("The program leaks, or fills a cache that is not full yet. {} No heap size cures a leak; "
                    "a larger one only delays its end.{}",
                    fit.leak_evidence, foreseeable ? " " + foresee_leak(scenario, jobs).in_words() : ""));
  }
  if (!fit.misfit.empty()) cautions.push_back(fit.misfit);
  if (fit.may_leak) {
    cautions.emplace_back(
        "The heap after GC grows, and the log cannot tell a leak from old garbage that nothing has collected "
        "yet. heapcast assumes that the live set stops growing at the end of the log.");
  }
  if (!fit.guessed_flags.empty()) {
    cautions.push_back(
        fmt::format("The log does not list its flags, but the JVM behaves as if it ran with {}. That is only "
                    "a guess, so any advised flags leave it out. Give the real flags with --logged-flags.",
                    join_flags(fit.guessed_flags)));
  }
  return cautions;
}

Scenario without_guessed_flags(Scenario scenario) {
  std::erase_if(scenario.jvm.flags, [&](const std::string& word) {
    return std::ranges::count(scenario.fit.guessed_flags, word) > 0;
  });
  return scenario;
}

}  // namespace heapcast
