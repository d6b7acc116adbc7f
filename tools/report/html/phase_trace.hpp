#pragma once

#include <cstdint>
#include <string_view>

#include "sim/observer.hpp"
#include "tools/report/html/thinner.hpp"

namespace heapcast::html {

/// The rows of the chart of concurrent work.
enum class PhaseLane : std::uint8_t { cycle, marking, rebuilding, evacuating, updating_references, stall };

std::string_view label_of(PhaseLane lane);

/// The concurrent cycles, phases and stalls of a run, in bounded memory. Thinning keeps the longest.
class PhaseTrace : public Observer {
 public:
  void on_phase(const PhaseRecord& phase) override;
  void on_cycle(const CycleRecord& cycle) override;
  void on_stall(Duration start, Duration duration) override;
  void on_end(const RunEnd& /*end*/) override { end_stall(); }

  /// Lengths, placed at their ends, in the lane of a `PhaseLane`.
  const Thinner<Duration>& spans() const { return spans_; }

 private:
  void add(PhaseLane lane, Duration start, Duration end);
  void end_stall();

  Thinner<Duration> spans_{4000};
  Duration stall_start_;
  Duration stall_end_;
};

}  // namespace heapcast::html
