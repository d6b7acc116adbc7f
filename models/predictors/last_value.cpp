#include "models/predictors/predictors.hpp"
#include "models/predictors/rate_table.hpp"

namespace heapcast {
namespace {

class LastValue final : public RateTable {
 public:
  explicit LastValue(double factor) : factor_(factor) {}

  void observe(std::span<const double> rates, bool /*typical*/) override {
    std::vector<double> next(rates.begin(), rates.end());
    for (double& rate : next) rate *= factor_;
    if (!next.empty()) set_rates(std::move(next));
  }

 private:
  double factor_;
};

}  // namespace

std::unique_ptr<SurvivorPredictor> make_last_value(HeuristicSetup& setup) {
  return std::make_unique<LastValue>(setup.parameter("factor", 1, 0, 100));
}

}  // namespace heapcast
