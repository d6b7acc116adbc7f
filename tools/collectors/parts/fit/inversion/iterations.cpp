#include "tools/collectors/parts/fit/inversion/iterations.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "models/jvm/causes.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {
namespace {

constexpr double release_share = 0.005;  // of the stretch's time; nothing is allocated in it
constexpr double least_release_mib = 1;

bool ends_iteration(const Stretch& stretch) {
  return !stretch.then_collect.empty() && cause::request_for(stretch.then_collect) == cause::Request::by_user;
}

/// Over the iterations that have a pause of their own.
double usual_peak(const std::vector<Stretch>& stretches, Group group) {
  std::vector<double> peaks;
  std::optional<double> peak;
  for (const Stretch& stretch : stretches) {
    if (!ends_iteration(stretch)) {
      peak = std::max(peak.value_or(0), stretch.held[group]);
    } else if (peak) {
      peaks.push_back(*std::exchange(peak, std::nullopt));
    }
  }
  return median(peaks);
}

}  // namespace

std::vector<Stretch> hold_until_asked(std::vector<Stretch> stretches) {
  for (const Group group : {tenured, scattered, large}) {
    const double peak = usual_peak(stretches, group);
    for (std::size_t i = 0; i + 1 < stretches.size(); ++i) {
      Stretch& stretch = stretches[i];
      const double before = stretch.held_before[group];
      const double held = std::max(before, std::min(before + stretch.born[group], peak));
      if (ends_iteration(stretch) && held > stretch.held[group] + least_release_mib)
        stretch.held[group] = held;
    }
  }
  return stretches;
}

std::vector<Stretch> add_releases(const std::vector<Stretch>& stretches) {
  std::vector<Stretch> all;
  for (std::size_t i = 0; i < stretches.size(); ++i) {
    Stretch& stretch = all.emplace_back(stretches[i]);
    if (!ends_iteration(stretch) || i + 1 == stretches.size() || stretch.held == stretches[i + 1].held_before)
      continue;
    const Stretch release{.seconds = stretch.seconds * release_share,
                          .held_before = stretch.held,
                          .held = stretches[i + 1].held_before,
                          .copy_weight = stretch.copy_weight * release_share,
                          .weighted_copy_factor = stretch.weighted_copy_factor * release_share,
                          .then_collect = std::exchange(stretch.then_collect, {})};
    stretch.seconds -= release.seconds;
    all.push_back(release);
  }
  return all;
}

}  // namespace heapcast::fit
