#include "tools/formats/scenario/cost_slots.hpp"

#include <algorithm>
#include <vector>

#include "models/collectors/registry.hpp"
#include "tools/formats/scenario/container_slots.hpp"

namespace heapcast {

namespace {

// Scenarios have always listed these in this order. Later keys follow.
constexpr std::string_view first_cost_keys =
    "pause_fixed roots per_region copy_per_mib copy_per_million_objects update_per_million_references "
    "scan_per_thousand_cards merge_per_thousand_cards cards_per_old_mib marking_slowdown live_data_per_visit "
    "recopy_factor held_after_overflow serial_share worker_start steal scan_state "
    "scan_state_per_thousand_regions mark_per_mib mark_per_million_objects rebuild_share remark cleanup "
    "full_gc_factor first_touch_per_mib noise ";

void add_cost_keys(Keys& keys, Scenario& scenario, std::span<const CostSpec> costs) {
  for (const CostSpec& cost : costs) {
    const CostField field = cost.field(scenario);
    const KeyRange range{.min = cost.range.min,
                         .max = cost.range.max,
                         .is_share = cost.range.max == any_cost_share.max,
                         .bare_bytes = std::holds_alternative<Bytes*>(field)};
    std::visit([&](auto* value) { keys.add(cost.key, *value, range, cost.help); }, field);
  }
}

/// One collector's costs, under its name.
class OwnCostsSlot final : public RecordSlot {
 public:
  OwnCostsSlot(Scenario& scenario, const CollectorModel& model) : scenario_(scenario), model_(model) {}

 private:
  std::vector<Key> keys_on(Scenario& scenario) const {
    Keys keys;
    add_cost_keys(keys, scenario, model_.costs);
    return keys.take();
  }
  std::vector<Key> keys() const override { return keys_on(scenario_); }
  std::vector<Key> default_keys() const override {
    thread_local Scenario defaults;
    return keys_on(defaults);
  }

  Scenario& scenario_;
  const CollectorModel& model_;
};

std::vector<CostSpec> ungrouped_costs() {
  std::vector<CostSpec> costs(shared_costs().begin(), shared_costs().end());
  for (const CollectorModel* model : all_collectors()) {
    if (model->costs_help.empty()) costs.insert(costs.end(), model->costs.begin(), model->costs.end());
  }
  std::ranges::stable_sort(
      costs, {}, [](const CostSpec& cost) { return first_cost_keys.find(std::string(cost.key) + " "); });
  return costs;
}

void declare_cost_keys(Keys& keys, Scenario& scenario) {
  static const std::vector<CostSpec> ungrouped = ungrouped_costs();
  add_cost_keys(keys, scenario, ungrouped);
  for (const CollectorModel* model : all_collectors()) {
    if (!model->costs_help.empty())
      keys.add_slot(model->name, std::make_unique<OwnCostsSlot>(scenario, *model), model->costs_help);
  }
}

}  // namespace

SlotPtr costs_slot(Scenario& scenario) {
  return record_slot(scenario, declare_cost_keys);
}

}  // namespace heapcast
