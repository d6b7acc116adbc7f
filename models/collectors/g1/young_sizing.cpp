#include "models/collectors/g1/young_sizing.hpp"

namespace heapcast::g1 {
namespace {

constexpr std::string_view fixed_by_flags = "fixed by flags";
constexpr std::string_view at_minimum = "the minimum; even that is predicted to miss the pause goal";
constexpr std::string_view at_maximum = "the maximum";
constexpr std::string_view by_pause_goal = "the most that fits the pause goal";
constexpr std::string_view by_survivor_room = "the most that leaves room for its survivors";
constexpr std::string_view by_pause_interval = "the least that keeps pauses far enough apart";
constexpr std::string_view by_reserve = "limited by free regions and the reserve";

/// The free space that each expected byte of survivors needs.
double survivor_safety_of(const Jvm& jvm) {
  const double confidence = jvm.real("G1ConfidencePercent");
  if (!traits_of(jvm.release().feature).survivor_room_allows_for_waste) return 2 * confidence / 100;
  return (100 + jvm.real("TargetPLABWastePct")) / std::max(1e-9, confidence);
}

}  // namespace

YoungBounds::YoungBounds(const Jvm& jvm)
    : least_percent_(static_cast<int>(jvm.integer("G1NewSizePercent"))),
      most_percent_(static_cast<int>(jvm.integer("G1MaxNewSizePercent"))) {
  const auto regions_in = [&](std::string_view flag) {
    const Bytes size = std::min(jvm.size(flag), jvm.size("MaxHeapSize"));
    return std::max(1, static_cast<int>(floor_div(size, jvm.size("G1HeapRegionSize"))));
  };
  if (jvm.given("NewSize")) smallest_ = regions_in("NewSize");
  if (jvm.given("MaxNewSize")) largest_ = std::max(regions_in("MaxNewSize"), smallest_.value_or(1));
  if (jvm.given("NewRatio") && !smallest_ && !largest_) ratio_ = jvm.integer("NewRatio");
}

int YoungBounds::least(int committed) const {
  if (ratio_) return std::max(1, static_cast<int>(committed / (*ratio_ + 1)));
  if (smallest_) return *smallest_;
  const int by_percent = std::max(1, committed * least_percent_ / 100);
  return largest_ ? std::min(by_percent, *largest_) : by_percent;
}

int YoungBounds::most(int committed) const {
  if (ratio_) return least(committed);
  return largest_.value_or(std::max(least(committed), committed * most_percent_ / 100));
}

HotSpotYoungSizing::HotSpotYoungSizing(const Jvm& jvm)
    : bounds_(jvm),
      may_use_reserve_(traits_of(jvm.release().feature).young_may_use_reserve),
      reserve_percent_(static_cast<int>(jvm.integer("G1ReservePercent"))),
      goal_ms_(jvm.real("MaxGCPauseMillis")),
      survivor_safety_(survivor_safety_of(jvm)) {}

YoungTarget HotSpotYoungSizing::decide(const YoungSizingInputs& inputs) {
  const int reserve = (inputs.committed * reserve_percent_ + 99) / 100;
  return may_use_reserve_ ? sharing_reserve(inputs, reserve) : outside_reserve(inputs, reserve);
}

HotSpotYoungSizing::Eden HotSpotYoungSizing::largest_fitting(const YoungSizingInputs& inputs, double base_ms,
                                                             int free, int least, int most) const {
  const auto has_room = [&](int eden) {
    return eden < free &&
           inputs.forecast.survivors(eden) * survivor_safety_ <= inputs.forecast.region_size * (free - eden);
  };
  const auto fits = [&](int eden) {
    return has_room(eden) && base_ms + inputs.forecast.time_ms(eden) <= goal_ms_;
  };
  if (!fits(least)) return {least, at_minimum};
  if (fits(most)) return {most, at_maximum};
  while (most - least > 1) {
    const int middle = least + (most - least) / 2;
    (fits(middle) ? least : most) = middle;
  }
  return {least, has_room(most) ? by_pause_goal : by_survivor_room};
}

YoungTarget HotSpotYoungSizing::outside_reserve(const YoungSizingInputs& inputs, int reserve) const {
  const int survivors = inputs.survivors;
  const int most = bounds_.most(inputs.committed);
  const int least = std::max({bounds_.least(inputs.committed), survivors + std::max(inputs.eden, 1),
                              survivors + (bounds_.adaptive() ? inputs.eden_for_mmu : 0)});
  const int free = std::max(0, inputs.free - reserve);

  YoungTarget target{.desired = least, .reason = at_maximum};
  if (!bounds_.adaptive()) {
    target = {.desired = bounds_.least(inputs.committed), .reason = fixed_by_flags};
  } else if (inputs.mixed_phase) {
    target = {.desired = 0, .reason = "the minimum, as before every mixed pause"};
  } else if (most > least) {
    const Eden eden = largest_fitting(inputs, inputs.base_ms, free, least - survivors, most - survivors);
    target = {.desired = survivors + eden.regions, .reason = eden.reason};
  }
  target.regions = std::max(least, std::min({target.desired, most, free}));
  if (target.regions < target.desired) target.reason = by_reserve;
  return target;
}

YoungTarget HotSpotYoungSizing::sharing_reserve(const YoungSizingInputs& inputs, int reserve) const {
  const int survivors = inputs.survivors;
  const int smallest = bounds_.least(inputs.committed);
  const int least = std::max(smallest, survivors + std::max(inputs.eden, 1));
  const int most = std::max(bounds_.most(inputs.committed), least);

  Eden eden{least - survivors, fixed_by_flags};
  if (bounds_.adaptive()) {
    eden = largest_fitting(inputs, inputs.base_ms + inputs.old_ms, inputs.free, least - survivors,
                           most - survivors);
    if (inputs.eden_for_mmu > eden.regions)
      eden = {std::min(inputs.eden_for_mmu, most - survivors), by_pause_interval};
  }

  const int from_reserve = std::min(smallest, (reserve + 1) / 2);
  const int granted = inputs.free <= reserve
                          ? std::max(1, std::min({inputs.free, eden.regions, from_reserve}))
                          : std::min(eden.regions, inputs.free - reserve + from_reserve);
  return {.regions = survivors + std::max(inputs.eden, granted),
          .desired = survivors + eden.regions,
          .reason = granted < eden.regions ? by_reserve : eden.reason};
}

}  // namespace heapcast::g1
