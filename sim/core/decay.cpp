#include "sim/core/decay.hpp"

namespace heapcast {

constinit const DecayTable decay_table = [] {
  constexpr double one_step = 0.98449643700540840599;  // exp(-1 / 64)
  DecayTable table{};
  double share = 1;
  for (double& entry : table) {
    entry = share;
    share *= one_step;
  }
  return table;
}();

}  // namespace heapcast
