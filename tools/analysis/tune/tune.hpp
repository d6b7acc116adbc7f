#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "models/scenario.hpp"
#include "tools/analysis/sweep/requirement.hpp"

namespace heapcast {

struct TuneRequest {
  Scenario scenario;
  Goal goal;
  std::vector<CollectorKind> collectors;  ///< the scenario's own if empty
  double margin = 0.1;                    ///< the goal must hold with this much more traffic
  int jobs = 1;
  /// The search ends early so as to answer in about this much real time. If it need not, the answer is always
  /// the same.
  Duration time_limit = seconds(45);
  /// Told now and then what share of the work is done, by a guess.
  std::function<void(double)> progress;
  Duration time_spent;  ///< of the limit, on the fit
  /// With the margin, a concurrent collector's work takes this much longer, since it loses its race with the
  /// program whenever something else takes a CPU (a guess).
  double concurrent_slowness = 1.5;
  double share_of_program = 1;  ///< that `scenario` covers; requirements on totals are about the whole
};

/// The median of the runs, and the range that holds four in five.
struct FigureRange {
  double median = 0;
  double low = 0;
  double high = 0;
};

/// What one set of flags did on seeds that the search has not seen.
struct TuneForecast {
  int runs = 0;
  int met = 0;  ///< completed, and met every requirement
  int out_of_memory = 0;
  std::vector<std::optional<FigureRange>> figures;  ///< by FigureId, over the runs that completed

  /// In nine runs of ten.
  bool holds() const { return runs > 0 && met * 10 >= runs * 9; }
};

struct TuneResult {
  enum class Verdict : std::uint8_t {
    keep,  ///< the present flags meet the goal, and nothing is clearly better
    change,
    unmet,     ///< the flags are the nearest that were found
    withheld,  ///< no advice would be safe; the flags are the present ones, and the cautions say why
  };
  Verdict verdict = Verdict::keep;
  std::vector<std::string> flags;    ///< all of them
  std::vector<std::string> added;    ///< those that the user does not have
  std::vector<std::string> removed;  ///< the user's that go, and are not just given another value

  TuneForecast present;
  TuneForecast advised;
  TuneForecast advised_with_margin;
  std::vector<std::string> notes;
  std::int64_t simulations = 0;
  bool cut_short = false;             ///< by the time limit
  std::vector<std::string> cautions;  ///< the worst first
};

/// Searches for the heap size and the fewest flags that meet the requirements and minimize the figure.
/// Throws InputError if the scenario cannot run as it is.
TuneResult tune(const TuneRequest& request);

}  // namespace heapcast
