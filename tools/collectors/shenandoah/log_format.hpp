#pragma once

#include "tools/collectors/parts/logs/log_format.hpp"

namespace heapcast::shenandoah {

LogFormat log_format();

}  // namespace heapcast::shenandoah
