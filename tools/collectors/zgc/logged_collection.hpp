#pragma once

#include <string>
#include <vector>

#include "models/collectors/zgc/figures.hpp"

namespace heapcast::zgc {

/// One collection of one generation, or of the whole heap, as far as a log shows it.
struct LoggedCollection {
  int id = 0;
  bool old = false;
  std::string cause;
  Duration start;
  Duration end;
  Duration marking;
  Duration unloading;
  Duration selecting;
  Duration relocating;
  Figures figures;
  bool has_tables = false;
};

/// In `GcLog::plug_ins`.
struct ZgcLog {
  std::vector<LoggedCollection> collections;  ///< in the order of their starts
  bool generational = false;
};

}  // namespace heapcast::zgc
