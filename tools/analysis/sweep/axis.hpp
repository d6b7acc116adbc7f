#pragma once

#include <cstddef>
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

/// Each item is a value or a range. Throws InputError unless the scenario takes every value.
Axis make_axis(std::string_view name, const std::vector<std::string>& items, const Scenario& scenario);
/// Likewise, from NAME=V1,V2...
Axis parse_axis(std::string_view text, const Scenario& scenario);
/// The path of the scenario's key that the axis sets; empty if it sets JVM flags.
std::string axis_key(const Axis& axis);
/// Whether one axis would undo the other, as `heap` and `Xmx` do.
bool axes_overlap(const Axis& a, const Axis& b);

/// Sets each axis to the value at its position.
void apply_axes(const std::vector<Axis>& axes, const std::vector<std::size_t>& positions, Scenario& scenario);

}  // namespace heapcast
