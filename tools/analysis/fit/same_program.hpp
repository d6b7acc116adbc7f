#pragma once

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast::fit {

/// Throws InputError if the two logs cannot be runs of one program, whatever their flags.
void refuse_other_program(const GcLog& first, const GcLog& second);

}  // namespace heapcast::fit
