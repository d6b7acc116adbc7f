#pragma once

#include "models/collectors/collector_model.hpp"

namespace heapcast::shenandoah {

Bytes own_memory(const Jvm& jvm, const HeapFootprint& heap);

}  // namespace heapcast::shenandoah
