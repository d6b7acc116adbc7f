#include "models/collectors/parts/space_room.hpp"

#include <algorithm>
#include <stdexcept>

namespace heapcast {

SpaceRoom::SpaceRoom(HeapSpace& survivors, HeapSpace& old, OldGrowth growth)
    : survivors_(survivors), old_(old), growth_(growth) {
  if (!survivors.regions().empty()) throw std::logic_error("a copy needs an empty survivor space");
  if (!growth.step.positive()) throw std::logic_error("old must grow in steps of some size");
}

CopyAmounts SpaceRoom::grant(CopyAmounts wanted, Bytes /*survivor_footprint*/) const {
  return {wanted.survivor, std::min(wanted.old, old_room())};
}

Bytes SpaceRoom::old_room() const {
  return std::max(growth_.limit, old_.capacity()) - old_.used();
}

int SpaceRoom::old_region(Bytes remaining) {
  if (const Bytes lacking = remaining - old_.room(); lacking.positive())
    old_.resize(std::min(growth_.limit, old_.capacity() + align_up(lacking, growth_.step)));
  return old_.top_region();
}

}  // namespace heapcast
