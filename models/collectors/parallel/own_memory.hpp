#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::parallel {

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap);

}  // namespace heapcast::parallel
