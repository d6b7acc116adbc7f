#pragma once

#include <array>

#include "models/collectors/events.hpp"
#include "models/jvm/causes.hpp"

namespace heapcast::g1::event {

constexpr PhaseEvent clear_claimed_marks{"Concurrent Clear Claimed Marks"};
constexpr PhaseEvent scan_root_regions{"Concurrent Scan Root Regions", {Role::scans_roots}};
constexpr PhaseEvent mark{"Concurrent Mark"};  // spans the next two and Remark
constexpr PhaseEvent mark_from_roots{"Concurrent Mark From Roots", {Role::marks}};
constexpr PhaseEvent preclean{"Concurrent Preclean"};
constexpr PhaseEvent rebuild{"Concurrent Rebuild Remembered Sets", {Role::rebuilds_remembered_sets}};
constexpr PhaseEvent rebuild_and_scrub{"Concurrent Rebuild Remembered Sets and Scrub Regions",
                                       {Role::rebuilds_remembered_sets}};
constexpr PhaseEvent clear_bitmap{"Concurrent Cleanup for Next Mark"};

inline constexpr std::array phases{scan_root_regions, mark_from_roots, rebuild, rebuild_and_scrub};
inline constexpr auto pauses = std::to_array<PauseEvent>({
    {"Pause Young", PauseKind::young},
    {"Pause Remark", PauseKind::remark},
    {"Pause Cleanup", PauseKind::cleanup},
    {"Pause Full", PauseKind::full},
    {"Pause Initial Mark", PauseKind::concurrent_start},  // JDK 9 and 10
    {"Pause Mixed", PauseKind::mixed},
});
inline constexpr std::array shortage_causes{cause::evacuation, cause::humongous, cause::compaction,
                                            cause::allocation_failure};

}  // namespace heapcast::g1::event
