#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

// What `heapcast inspect` prints: one run in full, and a line for each if there are several.
namespace heapcast {

std::string inspection_text(const std::vector<GcLog>& runs, std::size_t shown);
std::string inspection_json(const std::vector<GcLog>& runs, std::size_t shown);

}  // namespace heapcast
