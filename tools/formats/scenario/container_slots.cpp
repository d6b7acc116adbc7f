#include "tools/formats/scenario/container_slots.hpp"

#include <fmt/core.h>

#include "tools/support/text.hpp"

namespace heapcast {

std::vector<std::size_t> select_items(const std::vector<std::string>& names, const std::string& step) {
  if (names.empty()) throw InputError("the list is empty; set it whole, as in [a, b]");
  std::vector<std::size_t> chosen;
  std::vector<std::string> known;
  for (std::size_t i = 0; i < names.size(); ++i) {
    if (step == std::to_string(i)) return {i};
    if (step == "*" || (step == names[i] && !step.empty())) chosen.push_back(i);
    if (!names[i].empty()) known.push_back(names[i]);
  }
  if (!chosen.empty()) return chosen;
  const bool is_index = step.find_first_not_of("-0123456789") == std::string::npos;
  if (!is_index && !known.empty()) throw InputError(unknown_name("item", step, known));
  throw InputError(
      fmt::format("there is no item {}; the list counts from 0 to {}", quote(step), names.size() - 1));
}

}  // namespace heapcast
