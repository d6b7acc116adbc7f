#pragma once

#include <string>
#include <vector>

namespace heapcast::cli {

/// The words after the command's name.
using Words = std::vector<std::string>;

}  // namespace heapcast::cli
