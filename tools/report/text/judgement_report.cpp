#include "tools/report/text/judgement_report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

#include "tools/report/text/prose.hpp"
#include "tools/support/json_text.hpp"
#include "tools/support/text_table.hpp"

namespace heapcast {
namespace {

// Smaller changes are not worth a sentence.
constexpr double least_notable_change = 0.005;

std::string overall_changes(const JudgedRule& rule, double direction) {
  std::vector<std::string> found;
  for (std::size_t i = 0; i < all_criteria().size(); ++i) {
    const auto& change = rule.overall.changes[i];
    if (!change || !change->range || change->value * direction < least_notable_change) continue;
    if (change->range->front() * change->range->back() > 0)
      found.push_back(fmt::format("{} {}", all_criteria()[i].label, signed_share(change->value)));
  }
  return found.empty() ? "nothing" : join(found, ", ");
}

std::string worst_loss(const JudgedRule& rule) {
  std::string sentence;
  double worst = least_notable_change;
  for (const RuleScore& program : rule.programs) {
    for (std::size_t i = 0; i < all_criteria().size(); ++i) {
      const auto& change = program.changes[i];
      if (!change || change->value <= worst) continue;
      worst = change->value;
      sentence = fmt::format(" The largest loss is in {}: {} {}.", program.program, all_criteria()[i].label,
                             signed_share(worst));
    }
  }
  return sentence;
}

void add_score_rows(const RuleScore& score, TextTable& table) {
  std::vector<std::string> figures{printable(score.program)};
  std::vector<std::string> ranges{""};
  for (const auto& change : score.changes) {
    figures.push_back(change ? signed_share(change->value) : "-");
    ranges.push_back(change ? range_of(*change) : "");
  }
  figures.push_back(trouble_of(score));
  table.add_row(figures);
  if (!join(ranges, "").empty()) table.add_row(ranges);
}

nlohmann::ordered_json score_json(const RuleScore& score) {
  nlohmann::ordered_json json{{"program", score.program},
                              {"runs", score.runs},
                              {"runs_in_trouble", score.runs_in_trouble},
                              {"hotspot_runs_in_trouble", score.hotspot_runs_in_trouble}};
  for (std::size_t i = 0; i < all_criteria().size(); ++i) {
    nlohmann::ordered_json& entry = json["changes"][std::string(all_criteria()[i].key)];
    const auto& change = score.changes[i];
    if (!change) continue;
    entry = {{"mean", change->value}, {"low", nullptr}, {"high", nullptr}};
    if (change->range) entry.update({{"low", change->range->front()}, {"high", change->range->back()}});
  }
  return json;
}

}  // namespace

std::string signed_share(double change) {
  const double percent = change * 100;
  return std::abs(percent) < 0.05 ? "0%"
                                  : fmt::format("{:+.{}f}%", percent, std::abs(percent) < 9.95 ? 1 : 0);
}

std::string range_of(const RelativeChange& change) {
  if (!change.range) return "";
  const std::string low = signed_share(change.range->front());
  const std::string high = signed_share(change.range->back());
  return low == high ? "" : low + " to " + high;
}

std::string trouble_of(const RuleScore& score) {
  return fmt::format("{} against {} of {}", score.runs_in_trouble, score.hotspot_runs_in_trouble, score.runs);
}

std::string verdict_on(const JudgedRule& rule) {
  if (rule.changes_nothing)
    return fmt::format("{} changes no run. Check that this collector makes that decision.", rule.rule);
  return fmt::format("{} clearly improves {}. It clearly worsens {}.{}", rule.rule, overall_changes(rule, -1),
                     overall_changes(rule, 1), worst_loss(rule));
}

std::string judgement_text(const Judgement& judgement) {
  std::string text = wrap(how_to_read_changes, prose_width) + "\n";
  for (const JudgedRule& rule : judgement.rules) {
    TextTable table;
    std::vector<std::string> heading{""};
    for (const Criterion& criterion : all_criteria()) heading.emplace_back(criterion.label);
    heading.emplace_back("Runs in trouble");
    table.add_row(heading);
    for (const RuleScore& program : rule.programs) add_score_rows(program, table);
    if (rule.programs.size() > 1) add_score_rows(rule.overall, table);
    text += paragraphs({verdict_on(rule)}) + "\n" + table.render();
  }
  return text + paragraphs(judgement.notes, "Note: ");
}

std::string judgement_json(const Judgement& judgement) {
  nlohmann::ordered_json json;
  for (const JudgedRule& rule : judgement.rules) {
    auto programs = nlohmann::ordered_json::array();
    for (const RuleScore& program : rule.programs) programs.push_back(score_json(program));
    json["rules"].push_back({{"rule", rule.rule},
                             {"verdict", verdict_on(rule)},
                             {"overall", score_json(rule.overall)},
                             {"programs", programs}});
  }
  for (const Baseline& baseline : judgement.baselines) {
    nlohmann::ordered_json own{{"program", baseline.program}, {"jvm", baseline.jvm}};
    for (std::size_t i = 0; i < all_criteria().size(); ++i) {
      const std::optional<double>& value = baseline.means[i];
      own[std::string(all_criteria()[i].key)] = value ? nlohmann::ordered_json(*value) : nullptr;
    }
    json["hotspot"].push_back(own);
  }
  json["notes"] = judgement.notes;
  return json_text(json);
}

}  // namespace heapcast
