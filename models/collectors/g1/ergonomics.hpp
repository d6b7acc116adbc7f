#pragma once

#include "models/jvm/flag_set.hpp"

namespace heapcast {

/// Turns the given flags and defaults into the effective settings.
void apply_g1_ergonomics(FlagSet& flags, int cpus, Bytes memory);

/// As releases before 15 do.
Bytes region_size_rounded_down(Bytes wanted);

}  // namespace heapcast
