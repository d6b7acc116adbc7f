#include "tools/formats/profile/profile.hpp"

#include <fmt/core.h>

#include "tools/formats/profile/frames.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {

std::string_view name_of(Measure measure) {
  constexpr PerMeasure<std::string_view> names{{"allocated", "retained", "copied", "promoted", "humongous"}};
  return names[measure];
}

int Profile::function_of(std::string_view frame) {
  const auto [entry, added] = index_.try_emplace(function_name(frame), static_cast<int>(functions_.size()));
  if (added) functions_.push_back(entry->first);
  return entry->second;
}

Tally Profile::total(Measure measure) const {
  Tally sum;
  for (const auto& entry : stacks_) sum += entry.second[measure];
  return sum;
}

std::vector<FunctionTally> function_tallies(const Profile& profile, Measure measure) {
  std::vector<FunctionTally> functions(profile.functions().size());
  std::vector<const Profile::Stack*> counted_for(functions.size());
  for (const auto& [stack, tallies] : profile.stacks()) {
    functions[stack.back()].self += tallies[measure];
    for (const int function : stack) {
      if (counted_for[function] != &stack) functions[function].total += tallies[measure];
      counted_for[function] = &stack;
    }
  }
  return functions;
}

std::string describe(const Sampling& sampling) {
  if (!sampling.sampled()) return "Exact figures.";
  if (sampling.by_flight_recorder)
    return fmt::format("Sampled by Flight Recorder, with the precision of one sample every {}.",
                       human_size(sampling.interval));
  return fmt::format("Sampled every {} {}.", human_size(sampling.interval),
                     sampling.counts_samples ? "with async-profiler's weighting" : "and scaled to the whole");
}

}  // namespace heapcast
