#include "tools/analysis/summary/run_title.hpp"

#include <fmt/format.h>

#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

std::string run_title(const Scenario& scenario, const Jvm& jvm) {
  return printable(scenario.name) + ": " + run_setting(scenario, jvm);
}

std::string run_setting(const Scenario& scenario, const Jvm& jvm) {
  return fmt::format("{} on JDK {}, {} heap, {}, seed {}",
                     jvm.collector() == CollectorKind::g1 ? "G1" : "Shenandoah", jvm.jdk(),
                     human_size(jvm.size("MaxHeapSize")), counted(scenario.jvm.cpus, "CPU"), scenario.seed);
}

}  // namespace heapcast
