#pragma once

#include <array>

#include "models/collectors/events.hpp"
#include "models/jvm/causes.hpp"

namespace heapcast::cms::event {

constexpr PauseEvent initial_mark{"Pause Initial Mark", PauseKind::init_mark, {Role::aside, Role::marks}};
constexpr PauseEvent remark{"Pause Remark", PauseKind::remark};
inline constexpr std::array pauses{PauseEvent{"Pause Young", PauseKind::young},
                                   PauseEvent{"Pause Full", PauseKind::full}, initial_mark, remark};

/// With CMSScavengeBeforeRemark, the Remark asks for a young pause.
constexpr std::string_view before_remark = "CMS Final Remark";
inline constexpr std::array own_causes{cause::allocation_failure, before_remark};

constexpr std::string_view sweep = "Concurrent Sweep";
constexpr std::string_view reset = "Concurrent Reset";

}  // namespace heapcast::cms::event
