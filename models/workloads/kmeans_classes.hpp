#pragma once

#include <vector>

#include "models/jvm/classes_spec.hpp"

namespace heapcast::kmeans {

/// The library classes that K-means instantiates, with their superclasses.
std::vector<ClassSpec> library_classes();
/// The benchmark's own.
std::vector<ClassSpec> own_classes();

}  // namespace heapcast::kmeans
