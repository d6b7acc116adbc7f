#pragma once

#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

namespace heapcast {

/// Every run in the files, which may be rotated sets in any order, archives or folders.
/// The path "-" is standard input.
/// Throws InputError for a file that is no unified log of a modelled collector, or is over a limit.
std::vector<GcLog> read_gc_runs(const std::vector<std::string>& paths, const LogLimits& limits = {});

/// The run to fit: of several runs, the longest that has pauses, with a warning that says so.
GcLog read_gc_logs(const std::vector<std::string>& paths, const LogLimits& limits = {});

/// The index of the run that `read_gc_logs` takes. `runs` is not empty.
std::size_t longest_run(const std::vector<GcLog>& runs);

}  // namespace heapcast
