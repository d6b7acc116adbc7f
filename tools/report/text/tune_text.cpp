#include "tools/report/text/tune_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/tune/tune.hpp"
#include "tools/report/text/prose.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

constexpr std::size_t tune_text_width = 100;

std::string figure_range_text(FigureId figure, const std::optional<FigureRange>& range) {
  if (!range) return "-";
  const MetricUnit unit = all_figures()[figure].unit;
  const auto text = [&](double value) {
    // A count is scaled to the log's length, so a rare event comes to less than one.
    if (unit != MetricUnit::count) return human_value(unit, value);
    return value > 0 && value < 1 ? "<1" : human_value(unit, std::round(value));
  };
  if (text(range->low) == text(range->high)) return text(range->median);
  return fmt::format("{} ({} to {})", text(range->median), text(range->low), text(range->high));
}

std::vector<FigureId> figures_of_interest(const Goal& goal) {
  std::vector<FigureId> wanted{find_figure("heap"), goal.minimize};
  for (const Requirement& requirement : goal.requirements) wanted.push_back(requirement.figure);
  for (const char* name : {"collections", "full_gcs", "pause_p99", "pause_total", "gc_cpu", "elapsed"}) {
    wanted.push_back(find_figure(name));
  }
  std::vector<FigureId> figures;
  for (const FigureId figure : wanted) {
    if (std::find(figures.begin(), figures.end(), figure) == figures.end()) figures.push_back(figure);
  }
  return figures;
}

std::string forecasts_table(const TuneRequest& request, const TuneResult& result) {
  std::vector<const TuneForecast*> columns{&result.present};
  std::vector<std::string> heading{"", "Now"};
  if (!result.added.empty() || !result.removed.empty()) {
    columns.push_back(&result.advised);
    heading.emplace_back(result.verdict == TuneResult::Verdict::unmet ? "Nearest" : "Advised");
  }
  if (request.margin > 0) {
    columns.push_back(&result.advised_with_margin);
    heading.push_back(fmt::format("With {} more traffic", human_share(request.margin)));
  }
  TextTable table({Align::left});
  table.add_row(heading);
  const auto add_row = [&](std::string_view label, const auto& cell_of) {
    std::vector<std::string> cells{std::string(label)};
    for (const TuneForecast* forecast : columns) cells.push_back(cell_of(*forecast));
    table.add_row(cells);
  };
  for (const FigureId id : figures_of_interest(request.goal)) {
    add_row(all_figures()[id].label,
            [&](const TuneForecast& f) { return figure_range_text(id, f.figures[id]); });
  }
  if (std::any_of(columns.begin(), columns.end(), [](const auto* f) { return f->out_of_memory > 0; })) {
    add_row("Out of memory",
            [](const TuneForecast& f) { return fmt::format("{} of {} runs", f.out_of_memory, f.runs); });
  }
  add_row("Meets the goal",
          [](const TuneForecast& f) { return fmt::format("{} of {} runs", f.met, f.runs); });
  return table.render("  ");
}

std::string tune_verdict_text(const TuneResult& result) {
  switch (result.verdict) {
    case TuneResult::Verdict::keep:
      return "Keep your flags: they meet the goal, and no change is clearly better.";
    case TuneResult::Verdict::change:
      return "Use these flags:";
    case TuneResult::Verdict::withheld:
    case TuneResult::Verdict::unmet:
      break;
  }
  if (result.added.empty() && result.removed.empty() && !result.advised.holds()) {
    return result.cut_short
               ? "The time limit ended the search before it found flags that meet the goal, or come closer "
                 "than yours:"
               : "The goal cannot be met, and no change that was tried comes clearly nearer than your own "
                 "flags:";
  }
  if (result.cut_short)
    return "The time limit ended the search before it found flags that meet the goal. These come closest:";
  return result.advised.holds() ? "The goal cannot be met with the extra traffic of --margin. These flags "
                                  "meet it at the present traffic:"
                                : "The goal cannot be met: no flags that were tried meet it in nine runs of "
                                  "ten. These come closest:";
}

}  // namespace

std::string tune_text(const TuneRequest& request, const TuneResult& result) {
  const Goal& goal = request.goal;
  std::string text =
      fmt::format("{}: the goal is the least {}{}{}\n{}", printable(request.scenario.name),
                  goal.minimize == find_figure("heap") ? "heap" : all_figures()[goal.minimize].key,
                  goal.requirements.empty() ? "" : " with ", requirements_text(goal),
                  paragraphs(result.cautions, "Caution: "));
  if (result.verdict == TuneResult::Verdict::withheld) return text + paragraphs(result.notes);
  text += fmt::format("\n{}\n", tune_verdict_text(result));
  text += fmt::format("  {}\n", result.flags.empty() ? "(none)" : printable(join_flags(result.flags)));
  if (!result.added.empty()) text += fmt::format("New or changed: {}\n", join_flags(result.added));
  if (!result.removed.empty()) text += fmt::format("Taken out: {}\n", printable(join_flags(result.removed)));
  text += "\n" + forecasts_table(request, result);
  text += fmt::format(
      "Figures are medians of runs that the search did not use; it took {} simulations in all.\nA range "
      "holds four simulated runs in five. Unlike that of whatif, it leaves out the model's own\nerror, so a "
      "real JVM falls outside it more often.\n",
      human_count(result.simulations));
  if (request.scenario.fit.cost > 0) {
    text +=
        "Each setting was simulated until it reached a steady state. Counts and totals are scaled to "
        "the\nlength of the log.\n";
  }
  if (request.margin > 0)
    text +=
        "In the last column, data with a limited lifetime, such as sessions, grows with the traffic,\nand a "
        "concurrent collector's work takes 50% longer, as on a busy machine.\n";
  if (!result.notes.empty() || result.cut_short) text += '\n';
  if (result.cut_short) {
    text +=
        fmt::format("The search was cut short to answer in about {}; a longer --time-limit may do better.\n",
                    human_duration(request.time_limit));
  }
  for (const std::string& note : result.notes) text += wrap(printable(note), tune_text_width) + '\n';
  if (!request.scenario.fit.notes.empty()) text += "\nWhat heapcast assumed about the log:\n";
  for (const std::string& note : request.scenario.fit.notes) {
    text += "- " + join(split(wrap(printable(note), tune_text_width - 2), '\n'), "\n  ") + '\n';
  }
  return text;
}

}  // namespace heapcast
