#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::zgc {

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap);

}  // namespace heapcast::zgc
