#pragma once
// A long program's many trial runs cover only its busiest part. Its whole run is simulated once.

#include <optional>
#include <string_view>

#include "models/scenario.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast {

/// By shares of all that the program allocates.
struct ProgramPart {
  double from = 0;
  double to = 1;

  double share() const { return to - from; }
};

constexpr std::string_view note_on_busiest_part =
    "The log is long, so heapcast simulated all of it only once for each setting. The further simulations "
    "that give the ranges cover the part in which the program needs the most heap, and are scaled up.";

/// Those that a run fills, which is what simulation takes its time for. Empty if only a run can tell.
std::optional<double> regions_filled_by(const Scenario& scenario);

/// The part that fills about so many regions, around the moment when the program needs the most heap.
/// Empty unless the program is fitted to a log, and is more than twice as long as that.
std::optional<ProgramPart> busiest_part(const Scenario& scenario, double regions);

/// The program taken up in mid-run, with the live data and the classes that it has by then.
Scenario cut_to(Scenario scenario, ProgramPart part);

/// One scenario, run whole and in part.
struct WholeAndPart {
  const Summary& whole;
  const Summary& part;
  double share = 1;
  Bytes max_heap;
};

/// The whole run of a like scenario, of which only the part was run. Its figures differ from the known whole
/// as they do in the part.
Summary whole_run_of(const Summary& part, const WholeAndPart& known);

}  // namespace heapcast
