#include "tools/collectors/registry.hpp"

#include <array>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

#define HEAPCAST_COLLECTOR(name) \
  namespace name {               \
  const CollectorTools& tools(); \
  }
#include "tools/collectors/registry.inc"
#undef HEAPCAST_COLLECTOR

std::span<const CollectorTools* const> all_collector_tools() {
  static const std::array tools{
#define HEAPCAST_COLLECTOR(name) &name::tools(),
#include "tools/collectors/registry.inc"
#undef HEAPCAST_COLLECTOR
  };
  return tools;
}

const CollectorTools& tools_of(CollectorKind collector) {
  return *all_collector_tools()[static_cast<std::size_t>(collector)];
}

const CollectorModel& collector_named(std::string_view name) {
  for (const CollectorModel* model : all_collectors()) {
    if (to_lower(name) == model->name) return *model;
  }
  throw InputError(unknown_name("collector", name, collector_names()));
}

}  // namespace heapcast
