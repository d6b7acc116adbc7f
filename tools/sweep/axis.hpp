#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

struct Scenario;

/// One thing that a sweep varies.
struct Axis {
  /// A JVM flag, a scenario path, or a short name such as `heap`, `collector` or `jdk`.
  std::string name;
  std::vector<std::string> values;  ///< as they would be typed
};

/// Reads NAME=V1,V2..., where a value may be a range. Throws InputError.
Axis parse_axis(std::string_view text);
/// Without dashes or "XX:", as the axis of a flag is named.
std::string plain_axis_name(std::string_view name);
/// Throws InputError unless the scenario takes each value, and none stands twice.
void check_axis(const Axis& axis, const Scenario& scenario);
/// Whether one axis would undo the other, as `heap` and `Xmx` do.
bool axes_overlap(const Axis& a, const Axis& b);

/// Sets each axis to the value at its position. Throws InputError if the values contradict each other.
void apply_axes(const std::vector<Axis>& axes, const std::vector<std::size_t>& positions, Scenario& scenario);

}  // namespace heapcast
