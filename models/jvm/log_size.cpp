#include "models/jvm/log_size.hpp"

#include <fmt/core.h>

#include <array>
#include <utility>

namespace heapcast {
namespace {

constexpr std::array<std::pair<Bytes, char>, 3> log_size_units{{{gib(1), 'G'}, {mib(1), 'M'}, {kib(1), 'K'}}};

}  // namespace

std::string log_size(Bytes size) {
  for (const auto& [unit, letter] : log_size_units) {
    if (size >= unit * 100) return fmt::format("{}{}", floor_div(size, unit), letter);
  }
  return fmt::format("{}B", size.count());
}

std::string exact_log_size(Bytes size) {
  for (const auto& [unit, letter] : log_size_units) {
    if (size >= unit && size.count() % unit.count() == 0)
      return fmt::format("{}{}", floor_div(size, unit), letter);
  }
  return fmt::format("{}B", size.count());
}

}  // namespace heapcast
