#pragma once

#include <memory>

#include "models/workloads/statistical_spec.hpp"
#include "sim/workload.hpp"

namespace heapcast {

/// The spec must have a phase. The seed decides its noise, its bursts and the sizes of its arrays.
std::unique_ptr<Workload> make_statistical(const StatisticalSpec& spec, std::uint64_t seed);

}  // namespace heapcast
