#include "tools/collectors/parts/fit/inversion/bursts.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast::fit {
namespace {

// A stretch holds a burst if it keeps at least the first share of its allocation, and a neighbour less than
// the second share of that. The burst takes between the last two shares of its length. All are fitted to the
// recorded runs, which depend little on them.
constexpr double least_kept_in_burst = 0.02;
constexpr double quiet_neighbour_share = 0.4;
constexpr double narrowest_burst = 0.125;
constexpr double widest_burst = 0.8;
constexpr double least_pull = 0.01;  // of a neighbour, so that a burst between two quiet ones lies midway

bool lasts(std::size_t group) {
  return group == permanent || group == tenured || group == scattered;
}

bool shows_share(const Stretch& stretch) {
  return stretch.allocated > 1;
}

double kept_share(const Stretch& stretch) {
  if (!shows_share(stretch)) return 0;
  return (stretch.born[permanent] + stretch.born[tenured] + stretch.born[scattered]) / stretch.allocated;
}

enum class Part : std::uint8_t { before, burst, after };

/// From one share of a stretch's length to another.
Stretch part_of(const Stretch& whole, double from, double to, Part which) {
  const double share = to - from;
  Stretch part{.seconds = whole.seconds * share,
               .allocated = whole.allocated * share,
               .stores = whole.stores * share,
               .copy_weight = whole.copy_weight * share,
               .weighted_copy_factor = whole.weighted_copy_factor * share,
               .metaspace_loaded = whole.metaspace_loaded * to - whole.metaspace_loaded * from,
               .metaspace_unloaded = whole.metaspace_unloaded * to - whole.metaspace_unloaded * from,
               .then_collect = which == Part::after ? whole.then_collect : ""};
  for (std::size_t group = 0; group < group_count; ++group) {
    const double first = whole.held_before[group];
    const double last = whole.held[group];
    const double share_born = !lasts(group) ? share : which == Part::burst ? 1 : 0;
    part.born[group] = whole.born[group] * share_born;
    const bool fills_in_burst = lasts(group) && last > first;
    part.held_before[group] = std::lerp(first, last, !fills_in_burst ? from : which == Part::after ? 1 : 0);
    part.held[group] = std::lerp(first, last, !fills_in_burst ? to : which == Part::before ? 0 : 1);
  }
  return part;
}

}  // namespace

std::vector<Stretch> sharpen_bursts(const std::vector<Stretch>& stretches) {
  double densest = least_kept_in_burst;
  for (const Stretch& stretch : stretches) densest = std::max(densest, kept_share(stretch));

  std::vector<Stretch> sharpened;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    const Stretch& stretch = stretches[i];
    const bool has_neighbours =
        i > 0 && i + 1 < stretches.size() && shows_share(stretches[i - 1]) && shows_share(stretches[i + 1]);
    const double own = kept_share(stretch);
    const double before = has_neighbours ? kept_share(stretches[i - 1]) : own;
    const double after = has_neighbours ? kept_share(stretches[i + 1]) : own;
    const double width = std::max(own / densest, narrowest_burst);
    if (own < least_kept_in_burst || std::min(before, after) > quiet_neighbour_share * own ||
        width > widest_burst) {
      sharpened.push_back(stretch);
      continue;
    }
    const double start = (1 - width) * (after + least_pull * own) / (before + after + 2 * least_pull * own);
    sharpened.push_back(part_of(stretch, 0, start, Part::before));
    sharpened.push_back(part_of(stretch, start, start + width, Part::burst));
    sharpened.push_back(part_of(stretch, start + width, 1, Part::after));
  }
  return sharpened;
}

}  // namespace heapcast::fit
