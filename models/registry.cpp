#include "models/registry.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/input_error.hpp"

namespace heapcast {
namespace {

std::string comma_separated(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) list += (list.empty() ? "" : ", ") + name;
  return list;
}

}  // namespace

double HeuristicSetup::parameter(const std::string& name, double fallback, double least, double most) {
  read_.push_back(name);
  const auto found = choice_.parameters.find(name);
  if (found == choice_.parameters.end()) return fallback;
  if (found->second >= least && found->second <= most) return found->second;
  throw InputError(fmt::format("heuristics.{}.{} is {}; give a value from {} to {}", key_, name,
                               found->second, least, most));
}

void HeuristicSetup::refuse_unread_parameters() const {
  for (const auto& [name, value] : choice_.parameters) {
    if (std::find(read_.begin(), read_.end(), name) != read_.end()) continue;
    throw InputError(fmt::format("heuristics.{}: '{}' has no parameter '{}'; it takes {}", key_, choice_.name,
                                 name, read_.empty() ? "none" : comma_separated(read_)));
  }
}

void HeuristicSetup::refuse_name(const std::vector<std::string>& known) const {
  throw InputError(fmt::format("heuristics.{}: there is no '{}'; choose one of {}", key_, choice_.name,
                               comma_separated(known)));
}

}  // namespace heapcast
