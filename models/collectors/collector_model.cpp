#include "models/collectors/collector_model.hpp"

#include <algorithm>
#include <limits>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast {

CollectorKind CollectorModel::kind() const {
  return static_cast<CollectorKind>(std::ranges::find(all_collectors(), this) - all_collectors().begin());
}

bool CollectorModel::reads(const FlagSpec& flag) const {
  if (!flag.collector) return !lists_name(flags.ignored, flag.name);
  return flag.collector == kind() || lists_name(flags.borrowed, flag.name);
}

std::optional<Duration> CollectorModel::pause_goal(const Jvm& jvm) const {
  // A collector that has no goal unless it is given one defaults to the largest number.
  if (flags.pause_goal.empty() || jvm.integer(flags.pause_goal) == std::numeric_limits<std::int64_t>::max())
    return std::nullopt;
  return milliseconds(jvm.real(flags.pause_goal));
}

bool lists_name(std::string_view list, std::string_view name) {
  for (std::size_t start = 0, end = 0; start < list.size(); start = end + 1) {
    end = std::min(list.find(' ', start), list.size());
    if (list.substr(start, end - start) == name) return true;
  }
  return false;
}

}  // namespace heapcast
