#pragma once

#include "tools/collectors/parts/logs/jdk8/record.hpp"

namespace heapcast::g1 {

const jdk8::Format& jdk8_format();

}  // namespace heapcast::g1
