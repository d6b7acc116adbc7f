#pragma once

#include <array>
#include <string_view>

#include "models/jvm/cost_spec.hpp"
#include "sim/core/records.hpp"
#include "sim/heap/heap.hpp"

namespace heapcast::generations {

/// A collector's work, mostly as factors on the shared costs, so that a fit to one collector's log serves
/// another.
struct OwnCosts {
  double fixed_factor = 1;
  double roots_factor = 1;
  double copying_factor = 1;
  double card_factor = 1;
  Duration card_table_per_gib;
  double full_gc_fixed_factor = 1;
  double full_gc_live_factor = 1;
  double full_gc_moving_factor = 1;
  Duration full_gc_walk_per_gib;
  /// Of a Full GC's fixed part and of its work on live data, what falls to the phases that move objects.
  double moving_share_of_fixed = 0;
  double moving_share_of_live = 0;
};

/// For the collectors whose Full GC marks and compacts with one thread. Fitted to the recorded programs.
constexpr OwnCosts with_single_threaded_full_gc(OwnCosts young) {
  young.full_gc_fixed_factor = 1.2;
  young.full_gc_live_factor = 0.85;
  young.full_gc_moving_factor = 0.15;
  young.full_gc_walk_per_gib = milliseconds(115);
  young.moving_share_of_fixed = 0.03;
  young.moving_share_of_live = 0.1;
  return young;
}

struct FullGcWork {
  LiveData live;
  LiveData moved;
  Bytes used;  ///< before it
  Bytes committed;
  Bytes metaspace;
};

/// The CPU time of a Full GC, by what it goes with. Workers share all but the first and the last.
struct FullGcCost {
  Duration fixed;
  Duration live;
  Duration moved;
  Duration walking;
  Duration clearing;

  Duration shared() const { return live + moved + walking; }
  Duration total() const { return fixed + shared() + clearing; }
  /// In elapsed time, if the workers take `per_unit` for each unit of work.
  FullGcCost elapsed(double per_unit) const {
    return {fixed, live * per_unit, moved * per_unit, walking * per_unit, clearing};
  }
  FullGcTimes phases(const OwnCosts& own) const {
    const Duration moving = fixed * own.moving_share_of_fixed + live * own.moving_share_of_live;
    return {.tracing = fixed + live - moving, .moving = moving + moved + walking};
  }
};
FullGcCost cost_of(const FullGcWork& work, const Costs& shared, const OwnCosts& own);

template <class Own, auto Member>
CostField own_cost(Scenario& scenario) {
  return &(scenario.plug_ins.get<Own>().*Member);
}

/// The names under which a fit moves these costs.
struct CostParameters {
  std::string_view fixed;
  std::string_view copying;
  std::string_view cards;
  std::string_view full_gc_fixed;
  std::string_view full_gc_live;
  std::string_view full_gc_walk;
};

/// `Own` derives from `OwnCosts`, and has the collector's defaults.
template <class Own>
constexpr auto cost_specs(const CostParameters& fit) {
  // clang-format off
  return std::to_array<CostSpec>({
      {"fixed_factor", own_cost<Own, &Own::fixed_factor>, any_cost_factor, CostSource::fitted, "factor on the fixed part of a young pause", {fit.fixed, 0.4}},
      {"roots_factor", own_cost<Own, &Own::roots_factor>, any_cost_factor, CostSource::fitted, "factor on the shared cost of scanning roots", {fit.fixed, 0.4}},
      {"copying_factor", own_cost<Own, &Own::copying_factor>, any_cost_factor, CostSource::fitted, "factor on the shared cost of copying", {fit.copying, 0.35}},
      {"card_factor", own_cost<Own, &Own::card_factor>, any_cost_factor, CostSource::fitted, "factor on the shared cost of scanning dirty cards", {fit.cards, 0.6}},
      {"card_table_per_gib", own_cost<Own, &Own::card_table_per_gib>, any_cost_time, CostSource::fitted, "looking for dirty cards, per GiB of old data", {fit.cards, 0.6}},
      {"full_gc_fixed_factor", own_cost<Own, &Own::full_gc_fixed_factor>, any_cost_factor, CostSource::fitted, "factor on the fixed part of a Full GC, and on its cost for classes", {fit.full_gc_fixed, 0.3}},
      {"full_gc_live_factor", own_cost<Own, &Own::full_gc_live_factor>, any_cost_factor, CostSource::fitted, "factor on a Full GC's shared cost for live data", {fit.full_gc_live, 0.3}},
      {"full_gc_moving_factor", own_cost<Own, &Own::full_gc_moving_factor>, any_cost_factor, CostSource::fitted, "factor on a Full GC's shared cost for live data, charged again for the data that moves", {fit.full_gc_live, 0.3}},
      {"full_gc_walk_per_gib", own_cost<Own, &Own::full_gc_walk_per_gib>, any_cost_time, CostSource::fitted, "a Full GC, per GiB in use before it, dead or alive", {fit.full_gc_walk, 0.4}},
  });
  // clang-format on
}

}  // namespace heapcast::generations
