#pragma once

#include <span>
#include <string_view>

#include "models/collectors/registry.hpp"
#include "tools/collectors/collector_tools.hpp"

namespace heapcast {

/// In the order of `all_collectors`.
std::span<const CollectorTools* const> all_collector_tools();
const CollectorTools& tools_of(CollectorKind collector);
inline const CollectorTools& tools_of(const Jvm& jvm) {
  return tools_of(jvm.collector());
}

/// By its name in any case. Throws InputError that names the nearest.
const CollectorModel& collector_named(std::string_view name);

}  // namespace heapcast
