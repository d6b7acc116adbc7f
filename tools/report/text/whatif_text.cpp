#include "tools/report/text/whatif_text.hpp"

#include <fmt/core.h>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/analysis/forecast/whatif.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/report/text/prose.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

std::string outcome_of(const Forecast& forecast) {
  return forecast.chance(runs_out_of_memory) > 0.5 ? "out of memory" : "completes";
}

std::string launch_line(const JvmLaunch& launch) {
  return printable(fmt::format("{} in JDK {} on {}, {}", model_of(Jvm(launch)).title, launch.jdk,
                               cpus_in_words(launch),
                               launch.flags.empty() ? "no flags" : join_flags(launch.flags)));
}

}  // namespace

void add_estimate(const Forecast& forecast, const Metric& metric, std::vector<std::string>& row) {
  const std::optional<Estimate> estimate = forecast.estimate(metric);
  row.push_back(human_value(metric.unit, estimate ? std::optional(estimate->value) : std::nullopt));
  row.emplace_back();
  if (!estimate) return;
  std::string low = human_value(metric.unit, estimate->low);
  const std::string high = human_value(metric.unit, estimate->high);
  if (low == high) return;
  const std::size_t space = low.find(' ');
  if (space != std::string::npos && high.ends_with(low.substr(space))) low.erase(space);
  row.back() = fmt::format("({} to {})", low, high);
}

std::string whatif_text(const WhatIf& answer) {
  const Scenario& before = answer.reproduced.scenario;
  std::vector<Align> alignments{Align::left, Align::right, Align::left, Align::right, Align::left};
  if (answer.logged) alignments.insert(alignments.begin() + 1, Align::right);
  TextTable table(alignments);
  const auto add_row = [&](std::vector<std::string> row) {
    if (!answer.logged) row.erase(row.begin() + 1);
    table.add_row(std::move(row));
  };
  add_row({"", "As logged", "Simulated", "", "With the change", ""});
  add_row({"Outcome", "", outcome_of(answer.reproduced), "", outcome_of(answer.changed), ""});
  for (const Metric* metric : answer.metrics()) {
    std::vector<std::string> row{
        std::string(metric->label),
        human_value(metric->unit, answer.logged ? metric->value(answer.logged->summary) : std::nullopt)};
    add_estimate(answer.reproduced, *metric, row);
    add_estimate(answer.changed, *metric, row);
    add_row(std::move(row));
  }
  return fmt::format(
      "{}Before: {}\nChange: {}\n{}{}\n{}{}{}{}",
      answer.collector_switch.empty() ? "" : wrap(answer.collector_switch, prose_width) + "\n\n",
      launch_line(before.jvm), printable(answer.change), paragraphs(answer.dangers, "Caution: "),
      paragraphs(answer.findings), table.render(), paragraphs(answer.cautions, "Caution: "),
      answer.further_run ? paragraphs({answer.further_run->advice}) : "",
      paragraphs(before.fit.notes, "Note: "));
}

std::string validation_text(const Validation& validation) {
  const Forecast& predicted = validation.predicted;
  TextTable table({Align::left, Align::right, Align::left, Align::right, Align::right, Align::left});
  table.add_row({"", "Predicted", "", "Real", "Error", ""});
  table.add_row({"Outcome", outcome_of(predicted)});
  int compared = 0;
  int held = 0;
  for (const Metric* metric : validation.metrics()) {
    std::vector<std::string> row{std::string(metric->label)};
    add_estimate(predicted, *metric, row);
    const std::optional<double> real = metric->value(validation.real.summary);
    row.push_back(human_value(metric->unit, real));
    if (const std::optional<bool> holds = validation.holds(*metric)) {
      row.push_back(
          *real > 0 ? fmt::format("{:+.0f}%", 100 * (predicted.estimate(*metric)->value / *real - 1)) : "");
      row.emplace_back(*holds ? "" : "outside the range");
      ++compared;
      held += *holds ? 1 : 0;
    }
    table.add_row(std::move(row));
  }
  return fmt::format("{}\n\n{}\nThe ranges hold {} of {} real figures.\n{}",
                     launch_line(predicted.scenario.jvm), table.render(), held, compared,
                     paragraphs(validation.cautions, "Caution: "));
}

}  // namespace heapcast
