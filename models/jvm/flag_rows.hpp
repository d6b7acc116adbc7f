#pragma once

#include <cstdint>
#include <limits>
#include <string_view>

#include "models/jvm/flag_table.hpp"

// The words in which flags are declared. Kinds, ranges and defaults are HotSpot's on 64-bit Linux;
// tools/dev/probe/check_flags.py compares them with real JVMs. Where HotSpot sets no upper bound, ours keeps
// the simulation's arithmetic from overflowing.
namespace heapcast::flag_rows {

constexpr double no_limit = std::numeric_limits<double>::infinity();

constexpr FlagDomain whole(double min = 0, double max = std::numeric_limits<std::uint32_t>::max()) {
  return {FlagType::integer, min, max};
}
constexpr FlagDomain bytes(Bytes min = Bytes(), Bytes max = gib(1024 * 1024)) {
  return {FlagType::size, min.real(), max.real()};
}
constexpr FlagDomain real(double min, double max) {
  return {FlagType::real, min, max};
}
constexpr FlagDomain one_of(std::string_view choices) {
  return {FlagType::choice, 0, 0, choices};
}
constexpr FlagDomain on_off{};
constexpr FlagDomain percent = whole(0, 100);
constexpr FlagDomain millis = whole(0, no_limit);
constexpr FlagDomain any_size{FlagType::size, 0, no_limit};
constexpr FlagDomain heap = bytes(Bytes(), max_heap_size);
constexpr FlagDomain threads = whole(0, max_workers);

constexpr auto product = FlagKind::product;
constexpr auto experimental = FlagKind::experimental;
constexpr auto diagnostic = FlagKind::diagnostic;

}  // namespace heapcast::flag_rows
