#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "tools/analysis/tune/setting.hpp"
#include "tools/analysis/tune/tune.hpp"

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

  /// How many cases the search uses, and each check; half as many for a program of many pauses.
  int searching_cases() const { return is_long_ ? 4 : 8; }
  int checking_cases() const { return is_long_ ? 10 : 20; }
  std::int64_t simulations() const { return std::ssize(done_); }

  /// Whether a run was given up because it took too much of the time limit.
  bool gave_up_for_time() const { return gave_up_for_time_; }

  /// Runs that would go on beyond this share of the time limit are given up. `forecast` leaves them out.
  void stop_at(double share_of_limit);
  /// The fit's too.
  double share_of_limit_used() const;

  /// The miss of a run that did not reach its end.
  static constexpr double hopeless = 100;

 private:
  using Key = std::tuple<std::vector<std::string>, int, TrialLoad>;

  Scenario scenario_of(const Key& key) const;
  RunFigures measure(const Key& key);

  const TuneRequest& request_;
  RunLimits limits_;
  std::chrono::nanoseconds longest_run_{};
  std::atomic<bool> gave_up_for_time_ = false;
  bool is_long_ = false;
  std::map<Key, RunFigures> done_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  double stop_share_ = 1;
};

}  // namespace heapcast
