#include "tools/analysis/fit/parameters.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

#include "models/collectors/registry.hpp"
#include "models/jvm/object_layout.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/fit/scaling.hpp"
#include "tools/support/text.hpp"

namespace heapcast::fit {

namespace {

using ProgramChange = void (*)(StatisticalSpec&, double);

Parameter of_program(std::string name, Belief prior, ProgramChange change) {
  return {std::move(name), prior, [change](Scenario& scenario, double factor) {
            if (auto* program = std::get_if<StatisticalSpec>(&scenario.workload)) change(*program, factor);
          }};
}

Parameter shown_by(bool (*shows_in)(const Scenario&), Parameter parameter) {
  parameter.shows_in = shows_in;
  return parameter;
}

bool other_layout(const Scenario& scenario) {
  const auto& stated = std::get<StatisticalSpec>(scenario.workload).layout;
  const ObjectLayout layout = ObjectLayout::of(Jvm(scenario.jvm));
  return stated && (layout.header != stated->header || layout.reference != stated->reference ||
                    layout.alignment != stated->alignment);
}

/// Arrays of mixed sizes begin at half of the logged region, and take as many of those whatever their sizes.
bool other_regions(const Scenario& scenario) {
  const Jvm jvm(scenario.jvm);
  const Bytes region = model_of(jvm).region_size(jvm);
  return model_of(jvm).spare_regions > 0 ||
         std::ranges::none_of(std::get<StatisticalSpec>(scenario.workload).populations,
                              [&](const Population& each) {
                                return each.max_size && each.size > region / 2 && each.size < region * 0.6;
                              });
}

void scale_allocation(StatisticalSpec& program, double factor) {
  for (WorkloadPhase& phase : program.phases) phase.allocation_rate.per_second *= factor;
}

void scale_reference_share(StatisticalSpec& program, double factor) {
  constexpr double most = 0.8;  // the rest is headers
  if (program.layout)
    program.layout->reference_share = std::min(program.layout->reference_share * factor, most);
}

void scale_mean_object(StatisticalSpec& program, double factor) {
  if (program.layout) program.layout->mean_object = std::max(program.layout->mean_object * factor, Bytes(16));
}

void scale_busy_cpus(Scenario& scenario, double factor) {
  auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (program == nullptr) return;
  const double before = program->threads * (1 - program->idle);
  const double busy = std::min(before * factor, std::max<double>(before, scenario.jvm.cpus));
  program->threads = std::max(1.0, busy);
  program->idle = std::max(0.0, 1 - busy);
}

/// In young pauses alone, although a Full GC is stated relative to it.
void scale_copying(Scenario& scenario, double factor) {
  Costs& costs = scenario.costs;
  costs.copy_per_mib = costs.copy_per_mib * factor;
  costs.copy_per_million_objects = costs.copy_per_million_objects * factor;
  costs.full_gc_factor /= factor;
}

/// A Full GC marks as a cycle does, so what a log shows of one tells of the other.
void scale_tracing(Scenario& scenario, double factor) {
  scale_marking_costs(scenario.costs, factor);
  scenario.costs.full_gc_factor *= factor;
}

/// A slowdown moves by its part above 1.
void scale_cost(const CostSpec& cost, Scenario& scenario, double factor) {
  const auto scaled = [&](double value) {
    return std::min(cost.range.min + (value - cost.range.min) * factor, cost.range.max);
  };
  std::visit(
      [&]<class Value>(Value* value) {
        if constexpr (std::is_same_v<Value, double>) {
          *value = scaled(*value);
        } else {
          *value = Value::rounded(scaled(value->real()));
        }
      },
      cost.field(scenario));
}

void add_cost_parameters(std::span<const CostSpec> costs, const CollectorModel* collector,
                         std::vector<Parameter>& all) {
  for (const CostSpec& first : costs) {
    const std::string_view name = first.prior.parameter;
    if (name.empty() || std::ranges::count(all, name, &Parameter::name) > 0) continue;
    const auto apply = [costs, name](Scenario& scenario, double factor) {
      for (const CostSpec& cost : costs) {
        if (cost.prior.parameter == name) scale_cost(cost, scenario, factor);
      }
    };
    all.push_back({std::string(name), {.sigma = first.prior.sigma}, apply, collector});
  }
}

std::vector<Parameter> make_parameters() {
  std::vector<Parameter> all{
      of_program("time", {1, 0.15, 0.05}, scale_time),
      of_program("allocation", {1, 0.01, 0.03}, scale_allocation),
      of_program("survival", {1, 0.4, 0.15}, scale_survival),
      of_program("lifetimes", {1, 0.6, 0.1}, stretch_lifetimes),
      of_program("turnover", {1, 0.25, 0.1}, scale_turnover),
      of_program("live_set", {1, 0.2, 0.07}, scale_live_set),
      of_program("iteration_data", {1, 0.5, 0.1}, scale_iteration_data),
      of_program("stores", {1, 0.5}, scale_stores),
      of_program("stragglers", {1, 1.3, 0.3}, scale_rare_objects),
      of_program("straggler_lives", {1, 1}, stretch_lives_of_rare_objects),
      of_program("shortest_lifetime", {1, 1}, stretch_shortest_lifetime),
      of_program("clumps", {1, 1.5, 0.3}, scale_clumps),
      shown_by(other_regions, of_program("large_sizes", {1, 1}, scale_large_sizes)),
      {"busy_cpus", {1, 0.5}, scale_busy_cpus},
      shown_by(other_layout, of_program("reference_share", {1, 0.4}, scale_reference_share)),
      shown_by(other_layout, of_program("mean_object", {1, 0.4}, scale_mean_object)),
      {"copying", {1, 0.3}, scale_copying},
      {"tracing", {1, 0.3}, scale_tracing},
      {"machine", {1, 0.2, 0.1}, scale_all_costs},
  };
  add_cost_parameters(shared_costs(), nullptr, all);
  for (const CollectorModel* model : all_collectors()) add_cost_parameters(model->costs, model, all);
  return all;
}

}  // namespace

const std::vector<Parameter>& all_parameters() {
  static const std::vector<Parameter> parameters = make_parameters();
  return parameters;
}

Beliefs guessed_priors() {
  Beliefs priors;
  for (const Parameter& parameter : all_parameters()) priors[parameter.name] = parameter.prior;
  return priors;
}

std::size_t parameter_index(std::string_view name) {
  std::vector<std::string> names;
  for (const Parameter& parameter : all_parameters()) {
    if (parameter.name == name) return names.size();
    names.push_back(parameter.name);
  }
  throw InputError(unknown_name("parameter of a fit", name, names));
}

Scenario with_offsets(Scenario scenario, std::span<const double> offsets) {
  for (std::size_t i = 0; i < offsets.size(); ++i) {
    if (offsets[i] != 0) all_parameters()[i].apply(scenario, std::exp(offsets[i]));
  }
  return scenario;
}

}  // namespace heapcast::fit
