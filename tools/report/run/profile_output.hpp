#pragma once

#include "tools/report/run/output.hpp"

namespace heapcast {

/// alloc.pb.gz, alloc.collapsed and alloc.md
std::unique_ptr<Observer> make_profile_output(const OutputContext& context);

}  // namespace heapcast
