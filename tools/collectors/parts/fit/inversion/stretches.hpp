#pragma once

#include <array>
#include <string>
#include <vector>

#include "tools/collectors/parts/fit/inversion/survival_fit.hpp"

namespace heapcast::fit {

/// The fitted populations. Those with exponential lifetimes come first, in the order of a `Mixture`.
enum Group : std::size_t {
  permanent = lasting,
  tenured,
  scattered,
  large_permanent,
  large,
  group_count,
};
using ByGroup = std::array<double, group_count>;

/// One or more intervals, as amounts that add up.
struct Stretch {
  double seconds = 0;    ///< of the program's own time
  double allocated = 0;  ///< in eden
  ByGroup born{};        ///< humongous objects by their whole regions
  ByGroup held_before{};
  ByGroup held{};  ///< at the end, by the groups that have a capacity
  double stores = 0;
  double copy_weight = 0;
  double weighted_copy_factor = 0;
  Bytes metaspace_loaded;
  Bytes metaspace_unloaded;
  std::string then_collect;
};

/// The differences that are not worth a phase of their own.
struct Tolerance {
  double seconds = 0;
  ByGroup born{};
  double stores = 0;
};

/// Joins neighbours that are alike, and then the least unlike, until at most `most` are left. A stretch that
/// ends in a collection is never joined to the next.
std::vector<Stretch> join_stretches(std::vector<Stretch> stretches, const Tolerance& tolerance,
                                    std::size_t most);

}  // namespace heapcast::fit
