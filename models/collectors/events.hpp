#pragma once

#include <span>
#include <string_view>

#include "sim/core/records.hpp"

namespace heapcast {

/// A pause by its name in the log, up to the first parenthesis.
struct PauseEvent {
  std::string_view name;
  PauseKind kind = PauseKind::other;
  Roles roles;  ///< if no kind describes it
};

/// A concurrent phase by its name in the log.
struct PhaseEvent {
  std::string_view name;
  Roles roles;
};

/// What a collector does and logs.
struct Events {
  std::span<const PauseEvent> pauses;
  std::span<const PhaseEvent> phases;  ///< those that have a role
  /// The causes that it gives to its own collections, when the heap is full.
  std::span<const std::string_view> shortage_causes;

  bool has_concurrent_cycles() const { return !phases.empty(); }
};

}  // namespace heapcast
