#include "models/scenario_warnings.hpp"

#include <fmt/core.h>

#include "models/jvm/object_layout.hpp"

namespace heapcast {

std::vector<std::string> warnings_of(const Scenario& scenario, const Jvm& jvm) {
  std::vector<std::string> warnings = jvm.warnings();
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  const ObjectLayout layout = ObjectLayout::of(jvm);
  if (program != nullptr && !program->layout && layout != ObjectLayout()) {
    warnings.push_back(
        fmt::format("these flags give objects {}-byte headers, {}-byte references and {}-byte alignment, but "
                    "the workload's sizes stay as written; to have them converted, say in workload.layout "
                    "which layout they were written for",
                    layout.header.count(), layout.reference.count(), layout.alignment.count()));
  }
  return warnings;
}

}  // namespace heapcast
