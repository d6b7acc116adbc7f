#pragma once

#include <memory>

#include "models/jvm/object_layout.hpp"
#include "models/workloads/kmeans_spec.hpp"
#include "sim/workload.hpp"

namespace heapcast {

/// `cpus` is what the JVM sees. The seed decides the steals, and how long each iteration takes.
std::unique_ptr<Workload> make_kmeans(const KMeansSpec& spec, const ObjectLayout& layout, int cpus,
                                      std::uint64_t seed);

}  // namespace heapcast
