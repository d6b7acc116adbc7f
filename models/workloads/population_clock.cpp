#include "models/workloads/population_clock.hpp"

#include <algorithm>
#include <cmath>

namespace heapcast {
namespace {

constexpr double hazard_that_leaves_nothing = 40;

Curve curve_of(const Population& population, double mean) {
  switch (population.lifetime) {
    case Lifetime::exponential:
      return {Curve::Kind::exponential, mean};
    case Lifetime::fixed:
      return {Curve::Kind::fixed, mean};
    case Lifetime::lognormal:
      return {Curve::Kind::lognormal, mean, population.sigma};
    case Lifetime::cache:
      return {Curve::Kind::exponential, 1};
    case Lifetime::queue:
      return {Curve::Kind::fixed, 0};
    case Lifetime::immortal:
      break;
  }
  return {};
}

}  // namespace

PopulationClock::PopulationClock(const Population& population, double live, double load)
    : lifetime_(population.lifetime),
      counts_bytes_(population.mean && std::holds_alternative<Bytes>(*population.mean)),
      live_(live) {
  const double mean =
      population.mean ? std::visit([](auto span) { return span.real(); }, *population.mean) : 0;
  // Under more load the same live data needs a shorter life in time, and the same life in bytes.
  curve_ = curve_of(population, std::max(1.0, mean * live / (counts_bytes_ ? 1 : load)));
  set_capacity(population.capacity);
}

void PopulationClock::set_capacity(std::optional<Bytes> capacity) {
  capacity_ = capacity ? capacity->real() * live_ : Bytes::unlimited().real();
}

double PopulationClock::held_after(const ProgramStep& step) const {
  if (held_ <= capacity_) return std::min(held_ + step.born, capacity_);
  return held_ + (capacity_ - held_) * step.share_of_phase_left;
}

double PopulationClock::eviction_hazard(double born, double held) const {
  if (held >= held_ + born) return 0;
  if (held < 1) return hazard_that_leaves_nothing;
  if (held >= held_) return (held_ + born - held) / held;
  return std::log(held_ / held) + born / std::sqrt(held_ * held);
}

void PopulationClock::end_all_lives() {
  now_ += hazard_that_leaves_nothing * curve_.mean;
}

BirthRange PopulationClock::inherit(Bytes bytes) {
  held_ = bytes.real();
  return {0, lifetime_ == Lifetime::queue ? held_ : 0};
}

BirthRange PopulationClock::advance(const ProgramStep& step) {
  const double before = now_;
  if (lifetime_ == Lifetime::queue) {
    const BirthRange born{now_ + held_, now_ + held_ + step.born};
    held_ = held_after(step);
    now_ = std::max(now_, born.to - held_);
    return born;
  }
  if (lifetime_ == Lifetime::cache) {
    const double held = held_after(step);
    now_ += eviction_hazard(step.born, held);
    held_ = held;
  } else {
    now_ += counts_bytes_ ? step.allocated.real() : step.time.real();
  }
  return {before, now_};
}

}  // namespace heapcast
