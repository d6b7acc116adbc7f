#include "tools/report/html/phase_trace.hpp"

#include <array>
#include <optional>

#include "models/collectors/registry.hpp"

namespace heapcast::html {
namespace {

/// Short phases, and those that lie inside another, are left to the lane of the whole cycle.
std::optional<PhaseLane> lane_of_phase(Roles roles) {
  if (roles.has(Role::marks)) return PhaseLane::marking;
  if (roles.has(Role::rebuilds_remembered_sets)) return PhaseLane::rebuilding;
  if (roles.has(Role::relocates)) return PhaseLane::evacuating;
  if (roles.has(Role::updates_references)) return PhaseLane::updating_references;
  return std::nullopt;
}

}  // namespace

std::string_view label_of(PhaseLane lane) {
  constexpr auto labels =
      std::to_array<std::string_view>({"Whole cycle", "Marking", "Rebuilding remembered sets", "Evacuating",
                                       "Updating references", "Stalled"});
  return labels.at(static_cast<std::size_t>(lane));
}

void PhaseTrace::on_phase(const PhaseRecord& phase) {
  end_stall();
  if (const auto lane = lane_of_phase(roles_of(phase))) add(*lane, phase.start, phase.end());
}

void PhaseTrace::on_cycle(const CycleRecord& cycle) {
  end_stall();
  add(PhaseLane::cycle, cycle.start, cycle.end());
}

void PhaseTrace::on_stall(Duration start, Duration duration) {
  if (start > stall_end_) {
    end_stall();
    stall_start_ = start;
  }
  stall_end_ = start + duration;
}

void PhaseTrace::end_stall() {
  if (stall_end_ > stall_start_) add(PhaseLane::stall, stall_start_, stall_end_);
  stall_start_ = stall_end_;
}

void PhaseTrace::add(PhaseLane lane, Duration start, Duration end) {
  spans_.offer({end, static_cast<int>(lane), (end - start).real()}, [&] { return end - start; });
}

}  // namespace heapcast::html
