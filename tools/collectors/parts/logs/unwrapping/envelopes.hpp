#pragma once

#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_stream.hpp"

namespace heapcast {

/// Takes lines out of JSON records and of the format of Kubernetes' runtimes (CRI), and joins those that
/// came in parts. Other lines pass as they are. Records that are no JSON are noted in `damaged`.
std::unique_ptr<LineStream> without_envelopes(std::unique_ptr<LineStream> source, std::size_t longest_line,
                                              LogFile::DamagedLines& damaged);

}  // namespace heapcast
