#pragma once

#include <memory>

#include "models/collectors/collector_model.hpp"
#include "models/collectors/parts/generations/costs.hpp"

namespace heapcast::cms {

constexpr Bytes space_alignment = kib(64);   // HotSpot's
constexpr Bytes young_per_worker{87241520};  // HotSpot's CMSYoungGenPerWorker

/// What a log showed of the cycles, in place of the rules that would decide it.
struct LoggedCycles {
  Bytes first_at;  ///< old occupancy; zero until a log has been fitted
  Bytes later_at;
  Duration length;  ///< from the Initial Mark to the end of the sweep
  Duration initial_mark;
  Duration remark;
};

/// Promotion into free lists makes its copying slower than Parallel's, by a factor fitted to four programs.
/// The rest are guesses: Parallel's figures for young pauses, and Serial's for Full GCs.
generations::OwnCosts own_costs();

/// Runs a fitted program as its log went, so that a fit can compare the two. The young pauses and Full GCs
/// are simulated, and the cycles are `LoggedCycles`. Without any, only Full GCs collect the old generation.
std::unique_ptr<Collector> make_replay(Simulation& simulation, const Jvm& jvm, const Scenario& scenario,
                                       const Registry& registry);

}  // namespace heapcast::cms
