#include "tools/analysis/survival/shadow_run.hpp"

#include <optional>

#include "models/predictors/survivor_predictor.hpp"
#include "models/predictors/world.hpp"
#include "models/simulate.hpp"

namespace heapcast {
namespace {

using Predictors = std::vector<std::unique_ptr<SurvivorPredictor>>;

/// Answers as the predictor in control does. The one for eden, which is shown the world, also keeps the
/// record.
class ShadowedPredictor final : public SurvivorPredictor {
 public:
  ShadowedPredictor(std::unique_ptr<SurvivorPredictor> in_control, Predictors shadows, ShadowRun& record)
      : in_control_(std::move(in_control)), shadows_(std::move(shadows)), record_(record) {}

  void watch(const World& world) override {
    world_ = world;
    tell_all(&SurvivorPredictor::watch, world);
  }

  void close(int regions) override {
    if (world_ && regions > 0) {
      ShadowPause& pause =
          record_.pauses.emplace_back(ShadowPause{world_->now(), world_->progress(), regions});
      for (const auto& shadow : shadows_) pause.predicted.push_back(shadow->accumulated(regions - 1));
    }
    tell_all(&SurvivorPredictor::close, regions);
  }

  void observe(std::span<const double> rates, bool typical) override {
    for (int age = 0; world_ && age < std::ssize(rates); ++age) {
      if (age == std::ssize(record_.ages))
        record_.ages.push_back({.predicted = std::vector<double>(shadows_.size())});
      ShadowRun::Age& sums = record_.ages[age];
      ++sums.pauses;
      sums.simulated += rates[age];
      for (std::size_t i = 0; i < shadows_.size(); ++i) sums.predicted[i] += shadows_[i]->rate(age);
      record_.pauses.back().simulated += rates[age];
    }
    tell_all(&SurvivorPredictor::observe, rates, typical);
  }

  void reset() override { tell_all(&SurvivorPredictor::reset); }
  double rate(int age) const override { return in_control_->rate(age); }
  double accumulated(int age) const override { return in_control_->accumulated(age); }

 private:
  template <class Call, class... Arguments>
  void tell_all(Call call, const Arguments&... arguments) {
    std::invoke(call, *in_control_, arguments...);
    if (!world_) return;
    for (const auto& shadow : shadows_) std::invoke(call, *shadow, arguments...);
  }

  std::unique_ptr<SurvivorPredictor> in_control_;
  Predictors shadows_;
  ShadowRun& record_;
  std::optional<World> world_;
};

}  // namespace

ShadowRun run_with_shadows(const Scenario& scenario, const std::vector<HeuristicChoice>& predictors,
                           const Registry& registry, const std::vector<Observer*>& observers) {
  ShadowRun record;
  Scenario shadowed = scenario;
  shadowed.heuristics.survivor_predictor = {"(shadowed)"};
  Registry extended = registry;
  extended.survivor_predictors.add("(shadowed)", "", [&](HeuristicSetup& setup) {
    const auto make = [&](const HeuristicChoice& choice) {
      return registry.survivor_predictors.make(choice, setup.jvm());
    };
    Predictors shadows;
    for (const HeuristicChoice& choice : predictors) shadows.push_back(make(choice));
    return std::make_unique<ShadowedPredictor>(make(scenario.heuristics.survivor_predictor),
                                               std::move(shadows), record);
  });
  simulate(shadowed, observers, {.registry = &extended});
  return record;
}

}  // namespace heapcast
