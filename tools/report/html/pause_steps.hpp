#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>

#include "sim/observer.hpp"

namespace heapcast::html {

/// What the time of a pause goes to, in the order in which a page lists it.
enum class PauseStep : std::uint8_t {
  pre_evacuate,
  merge_heap_roots,
  evacuate,
  post_evacuate,
  copying,
  stealing,
  terminating,
  marking,
  evacuating,
  updating,
  tracing,
  moving,
  other,
};
constexpr std::size_t pause_step_count = static_cast<std::size_t>(PauseStep::other) + 1;

/// The key in web/pause_steps.js.
std::string_view name_of(PauseStep step);

struct PauseSteps {
  std::array<Duration, pause_step_count> times{};

  Duration& operator[](PauseStep step) { return times.at(static_cast<std::size_t>(step)); }
  Duration total() const;
};

/// Times the steps of a degenerated collection, which only the collector's activity tells.
class DegeneratedSteps {
 public:
  void note(Duration time, const Activity& activity);
  /// Those since the last call.
  PauseSteps take();

 private:
  PauseSteps steps_;
  std::optional<PauseStep> running_;
  Duration since_;
};

/// Steps that add up to the pause, or none if nothing tells them. `known` are those timed from outside.
PauseSteps steps_of(const PauseRecord& pause, std::span<const WorkerRecord> workers, PauseSteps known);

/// Sums over the pauses of one kind, from which a page tells what is usual.
struct PauseSums {
  std::int64_t pauses = 0;
  Duration length;
  std::int64_t with_steps = 0;
  PauseSteps steps;
  double copied = 0;
  double promoted = 0;
  double used_before = 0;
  double used_after = 0;
  double eden = 0;
  double workers = 0;

  void add(const PauseRecord& pause, const PauseSteps& its_steps);
};

}  // namespace heapcast::html
