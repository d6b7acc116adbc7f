#include "models/collectors/registry.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"

namespace heapcast {

#define HEAPCAST_COLLECTOR(name) \
  namespace name {               \
  const CollectorModel& model(); \
  }
#include "models/collectors/registry.inc"
#undef HEAPCAST_COLLECTOR

namespace {

template <class Wording>
std::string production_collectors(Wording wording, std::string_view conjunction,
                                  const CollectorModel* except) {
  std::vector<std::string> words;
  for (const CollectorModel* model : all_collectors()) {
    if (model->for_production() && model != except) words.push_back(wording(*model));
  }
  std::string text;
  for (std::size_t i = 0; i < words.size(); ++i)
    text.append(i == 0 ? "" : i + 1 < words.size() ? ", " : conjunction).append(words[i]);
  return text;
}

}  // namespace

std::span<const CollectorModel* const> all_collectors() {
  static const std::array models{
#define HEAPCAST_COLLECTOR(name) &name::model(),
#include "models/collectors/registry.inc"
#undef HEAPCAST_COLLECTOR
  };
  return models;
}

const CollectorModel& model_of(CollectorKind collector) {
  return *all_collectors()[static_cast<std::size_t>(collector)];
}

const CollectorModel* collector_selected_by(std::string_view flag_name) {
  for (const CollectorModel* model : all_collectors()) {
    if (model->flags.selector.name == flag_name) return model;
  }
  return nullptr;
}

std::vector<std::string> collector_names() {
  std::vector<std::string> names;
  for (const CollectorModel* model : all_collectors()) {
    if (!model->only_replayed) names.emplace_back(model->name);
  }
  return names;
}

std::string collector_titles() {
  return production_collectors([](const CollectorModel& model) { return std::string(model.title); }, " and ",
                               nullptr);
}

std::string collector_switches(const CollectorModel* except) {
  return production_collectors(
      [](const CollectorModel& model) { return "-XX:+" + std::string(model.flags.selector.name); }, " or ",
      except);
}

void require_simulated(const JvmLaunch& launch) {
  const auto names_replayed = [](const std::string& word) {
    const CollectorModel* model = collector_selected_by(flag_name_of(word));
    return model != nullptr && model->only_replayed;
  };
  if (std::ranges::none_of(launch.flags, names_replayed)) return;
  const CollectorModel& model = model_of(Jvm(launch));
  if (!model.only_replayed) return;
  throw InputError(
      fmt::format("{} is not simulated, so only its logs are read and fitted; ask about another collector, "
                  "as with --jdk 21 "
                  "-XX:+{}",
                  model.title, default_collector().flags.selector.name));
}

Roles roles_of_phase(std::string_view name) {
  for (const CollectorModel* model : all_collectors()) {
    for (const PhaseEvent& phase : model->events.phases) {
      if (phase.name == name) return phase.roles;
    }
  }
  return {};
}

std::vector<CostSpec> all_costs() {
  std::vector<CostSpec> costs(shared_costs().begin(), shared_costs().end());
  for (const CollectorModel* model : all_collectors())
    costs.insert(costs.end(), model->costs.begin(), model->costs.end());
  return costs;
}

void scale_all_costs(Scenario& scenario, double factor) {
  for (const CostSpec& cost : all_costs()) {
    const CostField field = cost.field(scenario);
    if (Duration* const* time = std::get_if<Duration*>(&field)) **time = **time * factor;
  }
}

}  // namespace heapcast
