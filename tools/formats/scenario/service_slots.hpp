#pragma once

#include "models/scenario.hpp"
#include "tools/formats/scenario/slot.hpp"

namespace heapcast {

/// 6000/s, 30/min, or a bare number for so many a second.
SlotPtr make_slot(Frequency& value, const KeyRange& range);
/// What `set_cpus` takes.
SlotPtr cpus_slot(JvmLaunch& launch);

/// A whole number is so many processors. A fraction, or thousandths such as 1500m, is a CPU quota.
/// Throws InputError.
void set_cpus(JvmLaunch& launch, std::string_view text);
/// "2 CPUs", or "a quota of 0.5 CPUs".
std::string cpus_in_words(const JvmLaunch& launch);

}  // namespace heapcast
