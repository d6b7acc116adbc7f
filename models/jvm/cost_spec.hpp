#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include "models/scenario.hpp"

namespace heapcast {

/// The type is the unit.
using CostField = std::variant<Duration*, Bytes*, double*>;

/// Where a default comes from.
enum class CostSource : std::uint8_t { fitted, guess };

/// In nanoseconds or bytes if the cost has a unit.
struct CostRange {
  double min = 0;
  double max = 0;
};
constexpr CostRange any_cost_time{0, seconds(100).real()};
constexpr CostRange any_cost_factor{0.001, 1000};
constexpr CostRange any_cost_share{0, 1};
constexpr CostRange any_slowdown{1, 100};

/// How a fit may move a cost.
struct CostPrior {
  std::string_view parameter;  ///< costs that share one move together; empty for a cost that is not fitted
  double sigma = 0;  ///< log-normal, around the first guess: a guess, until recorded runs give a better one
};

/// One true cost, as a key under `machine.costs`. Its default is the field's.
struct CostSpec {
  std::string_view key;
  CostField (*field)(Scenario&);
  CostRange range;
  CostSource source;
  std::string_view help;
  CostPrior prior;
};

template <auto Member>
CostField shared_cost(Scenario& scenario) {
  return &(scenario.costs.*Member);
}

/// Those that more than one collector can have.
std::span<const CostSpec> shared_costs();

}  // namespace heapcast
