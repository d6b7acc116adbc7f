#pragma once

#include <iosfwd>
#include <memory>

#include "sim/observer.hpp"
#include "tools/collectors/parts/logs/log_format.hpp"

namespace heapcast::cms {

LogFormat log_format();
std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm);

}  // namespace heapcast::cms
