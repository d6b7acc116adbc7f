#pragma once

#include "models/jvm/flag_set.hpp"

namespace heapcast {

/// Turns the given flags and defaults into the effective settings.
void apply_shenandoah_ergonomics(FlagSet& flags, int cpus, Bytes memory);

}  // namespace heapcast
