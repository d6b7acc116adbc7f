#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/analysis/forecast/forecast.hpp"

namespace heapcast {

/// A real run whose log would narrow a wide answer.
struct FurtherRun {
  std::vector<std::string> flags;  ///< all of them
  std::string advice;              ///< in words
};

/// Tries the fit's ensemble under a few safe changes to the logged flags, and picks the one whose figures
/// tell the members apart as the answer does. Empty if the answer is narrow, or if no such run would tell.
std::optional<FurtherRun> most_telling_run(const Forecast& logged, const Forecast& answer, int jobs);

}  // namespace heapcast
