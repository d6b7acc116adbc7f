#pragma once

#include "tools/formats/flags/outline.hpp"
#include "tools/formats/flags/script_reader.hpp"

namespace heapcast::flag_file {

/// Hands each value to the reader of scripts, under the names of the sections around it.
void read_outline(const Outline& root, ScriptReader& scripts, Variables& variables);

}  // namespace heapcast::flag_file
