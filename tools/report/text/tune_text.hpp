#pragma once

#include <string>

#include "tools/analysis/tune/tune.hpp"

namespace heapcast {

std::string tune_text(const TuneRequest& request, const TuneResult& result);
std::string tune_json(const TuneRequest& request, const TuneResult& result);

}  // namespace heapcast
