#pragma once

#include <vector>

#include "models/collectors/shenandoah/scope.hpp"
#include "tools/collectors/parts/jfr/recording_reader.hpp"

namespace heapcast::shenandoah {

/// A recorded collection whose pauses and phases are in the log.
struct WrittenCollection {
  const RecordedCollection* recorded = nullptr;
  Scope scope = Scope::whole_heap;
  std::size_t figures = 0;  ///< its place in `GcLog::shenandoah`
  bool stops_program = false;
  Duration marking;
  Duration evacuation;
  std::vector<std::size_t> cleanups;  ///< their places among the phases
};

/// A recording has the heap only at both ends of a cycle. This works out the sizes that a log gives within
/// it.
void estimate_sizes(const RecordedRun& run, const std::vector<WrittenCollection>& collections, GcLog& log);

}  // namespace heapcast::shenandoah
