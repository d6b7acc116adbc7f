#pragma once

#include <string_view>
#include <vector>

#include "tools/collectors/parts/logs/jdk8/record.hpp"

namespace heapcast::generations {

/// Appends the pauses of a record of JDK 8, given its parts about the two generations. Either may be empty.
/// A young pause that brings a Full GC is one record, and two pauses.
bool read_jdk8_generations(std::string_view young, std::string_view old, PauseRecord pause,
                           std::vector<PauseRecord>& pauses);

/// Tells eden from the survivors in all of a log of JDK 8.
void finish_jdk8_generations(GcLog& log);

/// Where only their sum is logged, the next full eden shows how it and the survivor space share it.
void infer_young_capacities(GcLog& log);

}  // namespace heapcast::generations
