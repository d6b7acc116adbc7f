#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// A file of scenarios/, built into the program.
struct ShippedScenario {
  std::string_view name;
  std::string_view text;

  /// What it answers: its first comment.
  std::string question() const;
};

/// By name.
std::vector<ShippedScenario> shipped_scenarios();
/// With or without ".yaml". Throws InputError that names the nearest.
ShippedScenario find_shipped_scenario(std::string_view name);

}  // namespace heapcast
