#pragma once

#include <cstddef>

#include "sim/core/units.hpp"

namespace heapcast::flag_file {

constexpr Bytes largest_file = mib(1);
constexpr std::size_t most_words = 10000;
constexpr std::size_t most_named_files = 16;
constexpr std::size_t most_expanded_letters = 4 << 20;
constexpr std::size_t most_jvms = 200;
constexpr std::size_t longest_name = 200;

}  // namespace heapcast::flag_file
