#include <algorithm>
#include <cmath>
#include <optional>

#include "models/collectors/registry.hpp"
#include "models/predictors/predictors.hpp"
#include "models/predictors/rehearsal.hpp"
#include "models/predictors/survivor_predictor.hpp"
#include "models/predictors/world.hpp"
#include "models/simulate.hpp"

namespace heapcast {
namespace {

/// Knows the program, and so the true expected survival of an eden of any size at the moment when it would
/// be full. Where it is shown no world, as for survivor regions, it predicts as HotSpot does.
class Oracle final : public SurvivorPredictor {
 public:
  Oracle(std::unique_ptr<SurvivorPredictor> blind, Jvm jvm)
      : blind_(std::move(blind)), jvm_(std::move(jvm)) {}

  void watch(const World& world) override {
    world_ = world;
    rehearsal_ =
        std::make_unique<Rehearsal>(make_workload(world.scenario(), jvm_), model_of(jvm_).region_size(jvm_));
  }

  void close(int regions) override { blind_->close(regions); }
  void reset() override { blind_->reset(); }

  void observe(std::span<const double> rates, bool typical) override {
    if (!world_) return blind_->observe(rates, typical);
    const std::int64_t now = rehearsal_->boundary_at(world_->allocated());
    // A Full GC also empties eden, unseen from here; what it took would make the regions look overfull.
    if (now - eden_start_ <= std::ssize(rates) + 1) {
      regions_rehearsed_ += static_cast<double>(now - eden_start_);
      regions_collected_ += static_cast<double>(rates.size());
    }
    eden_start_ = now;
    rehearsal_->forget_before(now);
  }

  double rate(int age) const override {
    if (!world_) return blind_->rate(age);
    const std::int64_t now = rehearsal_->boundary_at(world_->allocated());
    return std::max(0.0, fill() * (rehearsal_->alive_in(now, age + 1) - rehearsal_->alive_in(now, age)));
  }

  double accumulated(int age) const override {
    if (!world_) return blind_->accumulated(age);
    const auto regions = static_cast<int>(std::max(1.0, std::round(fill() * (age + 1))));
    return rehearsal_->alive_in(eden_start_ + regions, regions);
  }

 private:
  /// The share of an eden region that is objects, not waste.
  double fill() const { return std::min(1.0, regions_rehearsed_ / regions_collected_); }

  std::unique_ptr<SurvivorPredictor> blind_;
  Jvm jvm_;
  std::optional<World> world_;
  std::unique_ptr<Rehearsal> rehearsal_;
  std::int64_t eden_start_ = 0;
  double regions_rehearsed_ = 1;
  double regions_collected_ = 1;
};

}  // namespace

std::unique_ptr<SurvivorPredictor> make_oracle(HeuristicSetup& setup) {
  return std::make_unique<Oracle>(make_hotspot_predictor(setup, setup.jvm().jdk()), setup.jvm());
}

}  // namespace heapcast
