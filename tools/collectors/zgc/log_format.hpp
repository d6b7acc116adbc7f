#pragma once

#include "tools/collectors/parts/logs/log_format.hpp"

namespace heapcast::zgc {

LogFormat log_format();

}  // namespace heapcast::zgc
