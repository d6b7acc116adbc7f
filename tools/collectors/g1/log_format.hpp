#pragma once

#include "tools/collectors/parts/logs/log_format.hpp"

namespace heapcast::g1 {

LogFormat log_format();

}  // namespace heapcast::g1
