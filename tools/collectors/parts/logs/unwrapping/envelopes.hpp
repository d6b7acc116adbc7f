#pragma once

#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"

namespace heapcast {

// Both take lines out of their records, join those that came in parts, and pass other lines as they are.

/// For the format of Kubernetes' container runtimes.
std::unique_ptr<LineStream> out_of_cri(std::unique_ptr<LineStream> source, std::size_t longest_line);

/// Records that are no JSON are noted in `damaged`.
std::unique_ptr<LineStream> out_of_json(std::unique_ptr<LineStream> source, std::size_t longest_line,
                                        LogFile::DamagedLines& damaged);

}  // namespace heapcast
