#include "tools/cli/gate.hpp"

#include <fmt/format.h>

#include "sim/core/input_error.hpp"
#include "tools/report/text/summary_text.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {

void add_require_option(Options& options) {
  options.repeated("require", "EXPR",
                   "a limit that the run must meet, in quotes: 'pause_p99<50ms', 'full_gcs=0', 'gc_cpu<=5%'");
}

void add_check_option(Options& options) {
  options.toggle("check", "exit with status 3 if a requirement is not met");
}

std::vector<Requirement> requirements_of(const Arguments& arguments) {
  if (arguments.has("check") && !arguments.has("require"))
    throw InputError("--check has nothing to check; add a requirement such as --require 'full_gcs=0'");
  std::vector<Requirement> requirements;
  try {
    for (const std::string& text : arguments.all("require")) requirements.push_back(parse_requirement(text));
  } catch (const InputError& error) {
    throw InputError(fmt::format("--require: {}", error.what()));
  }
  return requirements;
}

void check_goal(const Arguments& arguments, bool met, const std::string& failure) {
  if (!met && arguments.has("check")) throw RequirementUnmet(failure);
}

void Gate::add_options(Options& options) {
  add_require_option(options);
  add_check_option(options);
}

Gate::Gate(const Arguments& arguments) : arguments_(arguments) {
  for (Requirement& requirement : requirements_of(arguments)) results_.push_back({std::move(requirement)});
}

void Gate::judge(Outcome outcome, std::optional<Bytes> heap,
                 const std::function<std::optional<double>(const Metric&)>& value_of) {
  out_of_memory_ = outcome != Outcome::completed;
  for (auto& [requirement, value, met] : results_) {
    if (requirement.figure != find_figure("heap")) {
      value = value_of(find_metric(all_figures()[requirement.figure].key));
    } else if (heap) {
      value = heap->real();
    }
    met = !out_of_memory_ && requirement.met_by(value);
  }
}

void Gate::judge(const Summary& summary, std::optional<Bytes> heap) {
  judge(summary.outcome, heap, [&](const Metric& metric) { return metric.value(summary); });
}

void Gate::print_with(const std::function<std::string()>& text,
                      const std::function<std::string()>& json) const {
  if (results_.empty()) return print(arguments_.has("json") ? json() : text());
  std::string lines = "\n";
  auto list = nlohmann::ordered_json::array();
  for (const auto& [requirement, value, met] : results_) {
    const MetricUnit unit = all_figures()[requirement.figure].unit;
    list.push_back({{"require", requirement.text}, {"value", json_value(unit, value)}, {"met", met}});
    lines += fmt::format("{} {}: {}.\n", met ? "Met:" : "NOT MET:", printable(requirement.text),
                         out_of_memory_ ? "the run ends out of memory"
                         : value        ? "it is " + human_value(unit, value)
                                        : "the run does not show that figure");
  }
  if (!arguments_.has("json")) return print(text() + lines);
  auto whole = nlohmann::ordered_json::parse(json());
  whole["requirements"] = list;
  print(json_text(whole));
}

void Gate::close() const {
  std::vector<std::string> unmet;
  for (const Result& result : results_) {
    if (!result.met) unmet.push_back(result.requirement.text);
  }
  check_goal(arguments_, unmet.empty(), "not met: " + join(unmet, ", "));
}

}  // namespace heapcast::cli
