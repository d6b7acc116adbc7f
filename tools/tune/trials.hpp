#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "tools/tune/setting.hpp"
#include "tools/tune/tune.hpp"

namespace heapcast {

/// Numbers that each stand for one seed and one plausible program. All settings meet the same cases.
using TrialCases = std::vector<int>;

enum class TrialLoad : std::uint8_t { present, with_margin };

/// Runs settings on cases, in parallel, and none twice.
class Trials {
 public:
  /// Throws InputError if the scenario cannot run as it is.
  explicit Trials(const TuneRequest& request);

  /// By setting, then by case.
  std::vector<std::vector<RunFigures>> run(const std::vector<TuneSetting>& settings, const TrialCases& cases,
                                           TrialLoad load);
  /// 0 if the run meets the requirements; the further it is from that, the more.
  double miss(const RunFigures& run) const;
  TuneForecast forecast(const TuneSetting& setting, const TrialCases& cases, TrialLoad load);

  std::int64_t simulations() const { return std::ssize(done_); }

  /// The miss of a run that did not reach its end.
  static constexpr double hopeless = 100;

 private:
  using Key = std::tuple<std::vector<std::string>, int, TrialLoad>;

  Scenario scenario_of(const Key& key) const;

  const TuneRequest& request_;
  RunLimits limits_;
  std::map<Key, RunFigures> done_;
};

}  // namespace heapcast
