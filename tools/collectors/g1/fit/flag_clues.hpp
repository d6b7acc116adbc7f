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

class LoggedFlags;
/// Those, and the settings of G1 that the log states.
void follow_g1_log(const GcLog& log, LoggedFlags& flags);

}  // namespace heapcast::fit
