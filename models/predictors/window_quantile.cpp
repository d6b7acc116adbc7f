#include <algorithm>
#include <deque>

#include "models/predictors/predictors.hpp"
#include "models/predictors/rate_table.hpp"
#include "sim/core/quantile.hpp"

namespace heapcast {
namespace {

/// For each age, a quantile of its rates in the last few pauses. A pause's oldest region speaks for the
/// ages that it did not have.
class WindowQuantile final : public RateTable {
 public:
  WindowQuantile(std::size_t window, double quantile) : window_(window), quantile_(quantile) {}

  void reset() override {
    pauses_.clear();
    RateTable::reset();
  }

  void observe(std::span<const double> rates, bool /*typical*/) override {
    if (rates.empty()) return;
    pauses_.emplace_back(rates.begin(), rates.end());
    if (pauses_.size() > window_) pauses_.pop_front();
    std::size_t ages = 0;
    for (const std::vector<double>& pause : pauses_) ages = std::max(ages, pause.size());

    std::vector<double> next;
    std::vector<double> seen;
    for (std::size_t age = 0; age < ages; ++age) {
      seen.clear();
      for (const std::vector<double>& pause : pauses_) seen.push_back(pause[std::min(age, pause.size() - 1)]);
      next.push_back(select_quantile(seen, quantile_));
    }
    set_rates(std::move(next));
  }

 private:
  std::size_t window_;
  double quantile_;
  std::deque<std::vector<double>> pauses_;
};

}  // namespace

std::unique_ptr<SurvivorPredictor> make_window_quantile(HeuristicSetup& setup) {
  const auto window = static_cast<std::size_t>(setup.parameter("window", 10, 1, 1000));
  return std::make_unique<WindowQuantile>(window, setup.parameter("quantile", 0.7, 0, 1));
}

}  // namespace heapcast
