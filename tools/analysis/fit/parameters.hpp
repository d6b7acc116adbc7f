#pragma once

#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/collectors/collector_model.hpp"
#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// One way in which the truth may differ from a first guess, by a factor.
struct Parameter {
  std::string name;
  Belief prior;  ///< a guess, for where recorded runs have not given a better one
  std::function<void(Scenario&, double factor)> apply;
  const CollectorModel* collector = nullptr;  ///< the only one whose runs it changes
  /// False where all that it changes in a run is chance.
  bool (*shows_in)(const Scenario&) = [](const Scenario&) { return true; };
};

/// Those of the program, of the machine, and of each collector.
const std::vector<Parameter>& all_parameters();
/// Their priors before any recorded run had a say.
Beliefs guessed_priors();
/// Throws InputError that names the nearest.
std::size_t parameter_index(std::string_view name);

/// With the logarithm of a factor for each of `all_parameters`.
Scenario with_offsets(Scenario scenario, std::span<const double> offsets);

}  // namespace heapcast::fit
