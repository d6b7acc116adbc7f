#pragma once

#include <nlohmann/json_fwd.hpp>

#include "tools/cli/options.hpp"
#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::cli {

/// --priors FILE, which has the form of `beliefs_json`.
void add_priors_option(Options& options);
/// Empty without the option.
Beliefs priors_of(const Arguments& arguments);

nlohmann::ordered_json beliefs_json(const Beliefs& beliefs);

}  // namespace heapcast::cli
