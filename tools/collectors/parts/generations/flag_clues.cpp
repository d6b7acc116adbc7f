#include "tools/collectors/parts/generations/flag_clues.hpp"

#include <algorithm>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::generations {

namespace {

constexpr int default_young_parts = 3;

/// The JVM rounds each size to within this.
bool about_equal(Bytes a, Bytes b) {
  return std::max(a - b, b - a) <= mib(1);
}

/// `NewRatio` if a whole one gives this size, because that follows the heap.
void follow_young_size(Bytes young, Bytes heap, fit::LoggedFlags& flags) {
  const std::int64_t parts = std::llround(heap / young);
  if (!flags.given() && parts > 1 && about_equal(heap / parts, young))
    return flags.follow_count("NewRatio", parts - 1);
  flags.take("NewSize", "Xmn", format_size(young));
}

void follow_sizes(const GcLog& log, int usual_survivor_parts, fit::LoggedFlags& flags) {
  const auto first =
      std::ranges::find_if(log.pauses, [](const PauseRecord& pause) { return pause.capacities.has_value(); });
  if (first == log.pauses.end()) return;
  const SpaceSizes& start = first->capacities->before;
  const Jvm jvm(flags.launch());
  const Bytes heap = jvm.size("InitialHeapSize");
  const bool as_at_start = log.from_jvm_start && first == log.pauses.begin();
  if (const Bytes young = heap - start.old; (as_at_start || heap == jvm.size("MaxHeapSize")) &&
                                            young.positive() && !about_equal(young, jvm.size("NewSize"))) {
    follow_young_size(young, heap, flags);
  }
  if (flags.given() || !as_at_start || !start.from.positive()) return;
  const Bytes young = start.eden + start.from * 2;
  if (young / usual_survivor_parts - start.from >= kib(512) || start.from > young / usual_survivor_parts)
    flags.take("SurvivorRatio", "SurvivorRatio",
               std::to_string(std::max<std::int64_t>(floor_div(start.eden, start.from), 1)));
}

}  // namespace

void follow_generations(const GcLog& log, int usual_survivor_parts, fit::LoggedFlags& flags) {
  follow_sizes(log, usual_survivor_parts, flags);
  const auto tenured =
      std::ranges::find_if(log.pauses, [](const PauseRecord& pause) { return pause.tenuring.has_value(); });
  if (tenured != log.pauses.end())
    flags.follow_count("MaxTenuringThreshold", tenured->tenuring->max_threshold);
  if (const auto size = fit::metaspace_size_shown(log, Jvm(flags.launch())); size && !flags.given())
    flags.take("MetaspaceSize", "MetaspaceSize", format_size(*size));
}

Bytes committed_after(const PauseRecord& pause, int usual_survivor_parts) {
  if (pause.capacities && pause.capacities->after.from.positive())
    return pause.capacities->after.total() + pause.capacities->after.from;
  const int parts = usual_survivor_parts * default_young_parts;
  const Bytes guess = (pause.heap->committed + mib(0.5)) * parts / (parts - 1);
  return mib(2) * std::max<std::int64_t>(std::llround(guess / mib(2)), 1);
}

std::vector<std::vector<std::string>> telling_sizes(const Jvm& jvm) {
  const auto young = [&](double share) {
    return flag_word("Xmn", format_size(align_up(jvm.size("MaxHeapSize") * share, mib(2))));
  };
  return {young(0.1), young(0.6)};
}

}  // namespace heapcast::generations
