#pragma once

#include <memory>

#include "models/registry.hpp"

namespace heapcast::g1 {

/// HotSpot's young sizing against a tighter goal, which follows how far recent pauses overran their
/// prediction.
std::unique_ptr<YoungSizing> make_feedback_sizing(HeuristicSetup& setup);

}  // namespace heapcast::g1
