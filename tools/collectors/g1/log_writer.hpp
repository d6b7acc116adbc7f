#pragma once

#include <iosfwd>
#include <memory>

#include "models/jvm/jvm.hpp"
#include "sim/observer.hpp"

namespace heapcast {

/// The G1 form of `make_log_writer`.
std::unique_ptr<Observer> make_g1_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm);

}  // namespace heapcast
