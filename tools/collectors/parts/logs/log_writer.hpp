#pragma once

#include <iosfwd>
#include <memory>

#include "models/jvm/jvm.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// Streams a run as the JVM's JDK would log it for `-Xlog:gc*,gc+age=trace`. `out` must outlive the writer.
std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm);

}  // namespace heapcast
