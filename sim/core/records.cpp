#include "sim/core/records.hpp"

namespace heapcast {

std::string_view name_of(PauseKind kind) {
  constexpr std::array<std::string_view, pause_kind_count> names{"young",
                                                                 "concurrent_start",
                                                                 "prepare_mixed",
                                                                 "mixed",
                                                                 "remark",
                                                                 "cleanup",
                                                                 "full",
                                                                 "init_mark",
                                                                 "final_mark",
                                                                 "init_update_refs",
                                                                 "final_update_refs",
                                                                 "final_roots",
                                                                 "degenerated",
                                                                 "other"};
  return names.at(static_cast<std::size_t>(kind));
}

Roles roles_of(PauseKind kind) {
  using enum Role;
  switch (kind) {
    case PauseKind::young:
    case PauseKind::concurrent_start:
    case PauseKind::prepare_mixed:
      return {collects_young, relocates};
    case PauseKind::mixed:
      return {collects_young, collects_old, relocates};
    case PauseKind::remark:
      return {aside, marks};
    case PauseKind::cleanup:
      return {aside};
    case PauseKind::full:
      return {collects_all, marks, relocates};
    case PauseKind::init_mark:
      return {opens_collection, marks};
    case PauseKind::final_mark:
      return {marks};
    case PauseKind::init_update_refs:
      return {updates_references};
    case PauseKind::final_update_refs:
      return {closes_collection, updates_references};
    case PauseKind::final_roots:
      return {closes_collection};
    case PauseKind::degenerated:
      return {collects_all, takes_over, marks, relocates};
    case PauseKind::other:
      break;
  }
  return {};
}

Spaces spaces_of(const RegionCounts& counts, Bytes region_size) {
  const auto in_bytes = [region_size](Change<int> regions) {
    return Change<Bytes>{region_size * regions.before, region_size * regions.after};
  };
  return {
      .eden = in_bytes(counts.eden),
      .survivor = in_bytes(counts.survivor),
      .old = in_bytes({counts.old.before + counts.archive.before, counts.old.after + counts.archive.after}),
      .large = in_bytes(counts.humongous),
      .eden_capacity = region_size * counts.eden_target,
      .survivor_capacity = region_size * counts.survivor_cap};
}

}  // namespace heapcast
