#pragma once

#include <vector>

#include "sim/core/random.hpp"
#include "sim/core/units.hpp"

namespace heapcast {

/// Divisible work for the workers of a pause, in CPU time of one thread.
struct GangWork {
  Duration serial;    ///< a chain that one worker must walk before the rest can be reached
  Duration parallel;  ///< hangs from root tasks of uneven size, which workers claim and then steal from
  Duration setup;     ///< paid by each worker when it first gets work
};

struct GangSettings {
  int workers = 1;
  double cpus = 1;
  Duration start_interval;  ///< between waking one worker and the next
  Duration steal;
};

/// One worker's part, on the gang's own clock, which starts at 0.
struct Shift {
  Duration start;
  Duration working;
  Duration stealing;
  Duration end;  ///< when it last ran out of work
  int steals = 0;
  double share = 0;  ///< of all the work; 0 if it never got any
};

struct GangResult {
  Duration elapsed;
  std::vector<Shift> shifts;
};

/// Plays out the claiming and stealing. More workers than CPUs slow each other down evenly.
GangResult run_gang(const GangWork& work, const GangSettings& settings, Random& random);

}  // namespace heapcast
