#pragma once

#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::fit {

struct FlagClue {
  std::string name;  ///< as `flag_word` takes it
  std::string value;
  bool certain = false;  ///< the log says so, and does not merely suggest it
};

/// The flags that G1's logged decisions point to, where `jvm` would have decided otherwise.
std::vector<FlagClue> flag_clues(const GcLog& log, const Jvm& jvm);

}  // namespace heapcast::fit
