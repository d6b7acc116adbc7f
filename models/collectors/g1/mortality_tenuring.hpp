#pragma once

#include <memory>

#include "models/registry.hpp"

namespace heapcast::g1 {

/// Promotes objects as soon as most of their age have been seen to survive the next pause anyway.
std::unique_ptr<TenuringRule> make_mortality_tenuring(HeuristicSetup& setup);

}  // namespace heapcast::g1
