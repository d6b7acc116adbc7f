#include "tools/analysis/summary/run_title.hpp"

#include <fmt/format.h>

#include "models/collectors/registry.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

std::string run_title(const Scenario& scenario, const Jvm& jvm) {
  return printable(scenario.name) + ": " + run_setting(scenario, jvm);
}

std::string run_setting(const Scenario& scenario, const Jvm& jvm) {
  return fmt::format("{} on JDK {}, {} heap, {}, seed {}", model_of(jvm).title, jvm.release().feature,
                     human_size(jvm.size("MaxHeapSize")), cpus_in_words(scenario.jvm), scenario.seed);
}

}  // namespace heapcast
