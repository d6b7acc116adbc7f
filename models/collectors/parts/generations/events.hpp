#pragma once

#include <array>

#include "models/collectors/events.hpp"
#include "models/jvm/causes.hpp"

namespace heapcast::generations {

inline constexpr std::array pause_events{PauseEvent{"Pause Young", PauseKind::young},
                                         PauseEvent{"Pause Full", PauseKind::full}};
inline constexpr std::array shortage_causes{cause::allocation_failure, cause::ergonomics};

}  // namespace heapcast::generations
