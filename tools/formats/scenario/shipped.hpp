#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

struct Scenario;

/// A file of scenarios/, built into the program.
struct ShippedScenario {
  std::string_view name;
  std::string_view text;

  /// What it answers: its first comment.
  std::string question() const;
  Scenario parse() const;
};

/// By name.
std::vector<ShippedScenario> shipped_scenarios();
/// Those of scenarios/library/, which are fitted to logs of real programs. Their first comment says how well.
std::vector<ShippedScenario> library_scenarios();
/// Of either kind, with or without ".yaml". Throws InputError that names the nearest.
ShippedScenario find_shipped_scenario(std::string_view name);

}  // namespace heapcast
