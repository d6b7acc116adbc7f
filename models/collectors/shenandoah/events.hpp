#pragma once

#include <array>

#include "models/collectors/events.hpp"

namespace heapcast::shenandoah::event {

constexpr PhaseEvent marking{"Concurrent marking", {Role::marks}};
constexpr PhaseEvent class_unloading{"Concurrent class unloading", {Role::unloads_classes}};
constexpr PhaseEvent evacuation{"Concurrent evacuation", {Role::relocates}};
constexpr PhaseEvent updating{"Concurrent update references", {Role::updates_references}};
constexpr PhaseEvent final_roots{"Concurrent Final Roots", {Role::closes_collection}};
constexpr PhaseEvent uncommit{"Concurrent uncommit", {Role::aside}};

constexpr PhaseEvent remembered{"Concurrent remembered set scanning", {Role::scans_roots}};
constexpr PhaseEvent filling{"Coalescing and filling", {Role::aside}};
inline constexpr std::array phases{marking,     class_unloading, evacuation, updating,
                                   final_roots, uncommit,        remembered, filling};
inline constexpr auto pauses = std::to_array<PauseEvent>({
    {"Pause Init Mark", PauseKind::init_mark},
    {"Pause Final Mark", PauseKind::final_mark},
    {"Pause Init Update Refs", PauseKind::init_update_refs},
    {"Pause Final Update Refs", PauseKind::final_update_refs},
    {"Pause Final Roots", PauseKind::final_roots},
    {"Pause Degenerated GC", PauseKind::degenerated},
    {"Pause Full", PauseKind::full},
});
inline constexpr std::array<std::string_view, 1> shortage_causes{"Allocation Failure"};

}  // namespace heapcast::shenandoah::event
