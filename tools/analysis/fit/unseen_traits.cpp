#include "tools/analysis/fit/unseen_traits.hpp"

#include "models/workloads/resized_objects.hpp"

namespace heapcast::fit {

void add_unseen_traits(Scenario& scenario) {
  auto& program = std::get<StatisticalSpec>(scenario.workload);
  program.layout = stated_layout(ObjectLayout::of(Jvm(scenario.jvm)));

  // Now and then any program keeps one object for long. That is nothing in bytes, but its region is never all
  // garbage, which decides what a collector gets back without copying. The figures are guesses, which the
  // parameters `stragglers` and `straggler_lives` move.
  constexpr Bytes allocation_per_straggler = mib(300);
  constexpr Bytes size{64};
  program.populations.push_back({.name = "stragglers",
                                 .mean = gib(100),
                                 .share = size / allocation_per_straggler,
                                 .size = size,
                                 .clump = size});
}

}  // namespace heapcast::fit
