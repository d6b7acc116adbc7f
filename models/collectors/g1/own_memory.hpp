#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::g1 {

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap);

}  // namespace heapcast::g1
