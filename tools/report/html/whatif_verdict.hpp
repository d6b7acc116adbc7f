#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/analysis/forecast/whatif.hpp"

namespace heapcast::html {

struct WhatIfVerdict {
  std::string_view severity;           ///< as web/data.d.ts names it
  std::vector<std::string> sentences;  ///< the headline, and then the worst news first
};

/// Whether a change is safe, in words.
WhatIfVerdict verdict_on(const WhatIf& answer);

}  // namespace heapcast::html
