#pragma once

#include <string>
#include <vector>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast::testing {

/// The flags that select the collector, for each way in which this JDK can run it.
inline std::vector<std::vector<std::string>> selectors_of(const CollectorModel& collector, int jdk) {
  std::vector<std::vector<std::string>> selectors{flag_word(collector.flags.selector.name, "true")};
  for (const CollectorMode& mode : collector.other_modes) {
    if (mode.exists_in(jdk)) selectors.push_back(add_flags(selectors.front(), {std::string(mode.flag)}));
  }
  return selectors;
}

}  // namespace heapcast::testing
