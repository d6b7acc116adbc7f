#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/forecast/forecast.hpp"
#include "tools/analysis/forecast/further_run.hpp"

namespace heapcast {

struct Calibration;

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

  std::vector<std::string> dangers;  ///< what makes the answer unsafe, which comes before it
  bool misfits = false;              ///< one of those is that the simulation does not reproduce the log
  bool leaks = false;                ///< and one that the program leaks

  std::vector<const Metric*> metrics() const;
  /// With the dangers and a switch of collector first.
  std::vector<std::string> all_cautions() const;
};

WhatIf ask_what_if(const Scenario& before, const Scenario& after, std::optional<Recording> logged, int jobs);
/// What a question changes beside the scenario's keys and flags.
struct Outlook {
  double traffic = 1;
  std::optional<Duration> length;  ///< of the runs before and after the change
};

/// `calibration` is null if the question is about a scenario.
WhatIf ask_what_if(const Scenario& before, const Scenario& after, const Calibration* calibration,
                   const Outlook& outlook, int jobs);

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
