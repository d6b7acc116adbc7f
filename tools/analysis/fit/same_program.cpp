#include "tools/analysis/fit/same_program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "models/jvm/metaspace.hpp"
#include "sim/core/input_error.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {
namespace {

// Guesses, well beyond what layouts, JDKs and class data sharing change in one program.
constexpr double most_live_factor = 3;
constexpr Bytes live_slack = mib(16);
constexpr double most_classes_factor = 2;
constexpr Bytes classes_slack = mib(12);

std::optional<Bytes> most_classes(const GcLog& log) {
  std::optional<Bytes> most;
  for (const PauseRecord& pause : log.pauses) {
    if (pause.metaspace) most = std::max(most.value_or(Bytes()), metaspace_volume(*pause.metaspace).after);
  }
  return most;
}

/// Zero if no Full GC shows it.
Bytes usual_live_set(const GcLog& log) {
  std::vector<double> left;
  for (const PauseRecord& pause : log.pauses) {
    if (pause.is_full_gc() && pause.heap) left.push_back(pause.heap->used.after.real());
  }
  return Bytes::rounded(median(left));
}

Bytes most_left_by_collections(const GcLog& log) {
  Bytes most;
  const auto add = [&](const auto& records) {
    for (const auto& record : records) {
      if (record.heap) most = std::max(most, record.heap->used.after);
    }
  };
  add(log.pauses);
  add(log.phases);
  return most;
}

/// Empty if nothing in `larger` is too much for `smaller`.
std::string excess_of(const GcLog& larger, const GcLog& smaller) {
  // A short log may end while the program still starts up.
  if (smaller.from_jvm_start && smaller.elapsed() < larger.elapsed() / 4) return "";
  const std::array names{join(larger.files, ", "), join(smaller.files, ", ")};
  const Bytes live = usual_live_set(larger);
  const Bytes left = most_left_by_collections(smaller);
  if (left.positive() && live > left * most_live_factor + live_slack) {
    return fmt::format("Full GCs find {} alive in {}, and no collection leaves more than {} in {}",
                       human_size(live), names[0], human_size(left), names[1]);
  }
  const std::optional<Bytes> many = most_classes(larger);
  const std::optional<Bytes> few = most_classes(smaller);
  if (!many || !few || *many < *few * most_classes_factor + classes_slack) return "";
  return fmt::format("the classes take {} of metaspace in {}, and {} in {}", human_size(*many), names[0],
                     human_size(*few), names[1]);
}

}  // namespace

void refuse_other_program(const GcLog& first, const GcLog& second) {
  for (const std::string& excess : {excess_of(first, second), excess_of(second, first)}) {
    if (!excess.empty()) {
      throw InputError(fmt::format("these logs cannot be runs of one program: {}; leave out --also {}",
                                   excess, join(second.files, ", ")));
    }
  }
}

}  // namespace heapcast::fit
