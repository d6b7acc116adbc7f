#include "models/predictors/padded_average.hpp"

#include <numeric>

#include "models/predictors/predictors.hpp"
#include "models/predictors/survivor_predictor.hpp"

namespace heapcast {
namespace {

/// It knows no ages: whatever the size of eden, it expects as much to survive, spread evenly over the eden
/// that it saw last.
class PaddedTotal final : public SurvivorPredictor {
 public:
  explicit PaddedTotal(const PaddedAverage& empty) : empty_(empty), survived_(empty) {}

  void close(int regions) override { regions_ = std::max(regions, 1); }
  void observe(std::span<const double> rates, bool /*typical*/) override {
    if (!rates.empty()) survived_.sample(std::accumulate(rates.begin(), rates.end(), 0.0));
  }
  void reset() override { survived_ = empty_; }

  double rate(int age) const override { return accumulated(age) - (age > 0 ? accumulated(age - 1) : 0); }
  double accumulated(int age) const override {
    if (survived_.samples() == 0) return initial_survivor_rate * (age + 1);
    return std::min<double>(survived_.padded() * std::min(1.0, (age + 1.0) / regions_), age + 1);
  }

 private:
  PaddedAverage empty_;
  PaddedAverage survived_;
  int regions_ = 1;
};

}  // namespace

std::unique_ptr<SurvivorPredictor> make_padded_average(HeuristicSetup& setup) {
  const double weight = setup.parameter("weight", setup.jvm().real("AdaptiveSizePolicyWeight"), 0, 100);
  const double padding = setup.parameter("padding", setup.jvm().real("SurvivorPadding"), 0, 1000);
  return std::make_unique<PaddedTotal>(PaddedAverage(std::llround(weight), std::llround(padding)));
}

}  // namespace heapcast
