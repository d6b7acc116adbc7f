#pragma once

#include <string_view>

#include "sim/core/units.hpp"

namespace heapcast {

class Jvm;

/// How many threads of a gang HotSpot uses for the next task.
class WorkerCount {
 public:
  /// `flag` holds the gang's size; it never uses fewer than `least`.
  WorkerCount(const Jvm& jvm, std::string_view flag, int least);

  int total() const { return total_; }
  int choose(int program_threads, Bytes committed);

 private:
  int total_;
  int least_;
  bool dynamic_;
  Bytes heap_per_worker_;
  int previous_ = 0;
};

}  // namespace heapcast
