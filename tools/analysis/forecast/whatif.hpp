#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/forecast/forecast.hpp"
#include "tools/analysis/forecast/further_run.hpp"

namespace heapcast {

/// The answer to one what-if question.
struct WhatIf {
  std::optional<Recording> logged;  ///< the real run; empty if the question was about a scenario
  Forecast reproduced;              ///< with the settings as they were
  Forecast changed;
  std::string change;                 ///< in words
  std::vector<std::string> findings;  ///< whether Full GCs and the like appear or go, and why
  std::vector<std::string> cautions;  ///< why the answer may be off
  std::optional<FurtherRun> further_run;
  std::string collector_switch;  ///< says so if the JVM picks another collector by itself

  std::vector<const Metric*> metrics() const;
  /// With a switch of collector first.
  std::vector<std::string> all_cautions() const;
};

WhatIf ask_what_if(const Scenario& before, const Scenario& after, std::optional<Recording> logged, int jobs);
/// A prediction beside a later real run.
struct Validation {
  Forecast predicted;
  Recording real;
  std::vector<std::string> cautions;

  std::vector<const Metric*> metrics() const;
  /// Empty where either has no such figure.
  std::optional<bool> holds(const Metric& metric) const;
};

/// `fitted` has the settings that the scenario was fitted under, and `changed` those of the real run.
Validation validate(const Scenario& fitted, const Scenario& changed, Recording real, int jobs);
}  // namespace heapcast
