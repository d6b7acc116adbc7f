#pragma once

#include <array>

#include "models/collectors/events.hpp"

namespace heapcast::zgc::event {

constexpr PauseEvent mark_start{"Pause Mark Start", PauseKind::init_mark};
constexpr PauseEvent mark_end{"Pause Mark End", PauseKind::final_mark};
constexpr PauseEvent relocate_start{"Pause Relocate Start", PauseKind::other, {Role::relocates}};
inline constexpr std::array pauses{mark_start, mark_end, relocate_start};

constexpr PhaseEvent mark{"Concurrent Mark", {Role::marks}};
constexpr PhaseEvent unload{"Concurrent Process Non-Strong References", {Role::unloads_classes}};
constexpr PhaseEvent unload_old{"Concurrent Process Non-Strong", {Role::unloads_classes}};
constexpr PhaseEvent select{"Concurrent Select Relocation Set", {}};
constexpr PhaseEvent remap{"Concurrent Remap Roots", {Role::updates_references}};
constexpr PhaseEvent relocate{"Concurrent Relocate", {Role::relocates}};
// Without `mark`, since another collector has a phase of that name with no role.
inline constexpr std::array phases{unload, unload_old, remap, relocate};

// A pause has its generation for a cause, and a phase has it among its roles.
constexpr std::string_view of_young = "Young";
constexpr std::string_view of_old = "Old";

}  // namespace heapcast::zgc::event
