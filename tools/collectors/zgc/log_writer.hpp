#pragma once

#include <iosfwd>
#include <memory>

#include "models/jvm/jvm.hpp"
#include "sim/observer.hpp"

namespace heapcast::zgc {

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm);

}  // namespace heapcast::zgc
