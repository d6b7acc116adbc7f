#pragma once

#include <array>
#include <vector>

#include "tools/collectors/parts/fit/inversion/intervals.hpp"

namespace heapcast::fit {

/// Four kinds of object with exponential lifetimes, and last the kind that outlives the young generation.
constexpr std::size_t kind_count = 5;
constexpr std::size_t lasting = kind_count - 1;
using Mixture = std::array<double, kind_count>;

/// What a pause copied of one interval's allocation.
struct Source {
  std::size_t interval = 0;
  double mib = 0;
};

struct SurvivalFit {
  double eden = 0;  ///< the size of the one in which the middle byte was allocated
  /// In MiB allocated.
  std::array<double, lasting> lifetimes{};

  // The rest is by interval.
  std::vector<Mixture> shares;               ///< of what was allocated in eden
  std::vector<double> copied;                ///< out of the young regions, by its pause
  std::vector<std::vector<Source>> sources;  ///< of that, the oldest first
  std::vector<double> promoted;

  std::vector<double> lasting_in_young;  ///< after the pause
  std::vector<double> fleeting_live;     ///< of the other kinds, wherever they are
  std::vector<double> lasting_copied;    ///< by the pause, to survivor or old regions

  /// The intervals whose pause found young lasting data dead, and so all that is older too.
  std::vector<std::size_t> drops;
  double held_after_overflow = 0;  ///< as in `Costs`
};

/// Finds one mixture of lifetimes for the whole log, then lets each interval depart from it as far as its
/// survivors demand. Where age tables show that the program drops its oldest data now and then, or that
/// survivors stop dying once they overflow, that is fitted in place of the departures.
SurvivalFit fit_survival(const History& history, int max_tenuring_threshold);

}  // namespace heapcast::fit
