#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include <algorithm>

#include "tools/analysis/profile/profile_diff.hpp"
#include "tools/report/html/page_data.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::html {
namespace {

bool is_real_change(const DiffRow& row) {
  return row.delta() != Bytes() && (row.verdict == Verdict::exact || row.verdict == Verdict::significant);
}

Json diff_table(std::string_view title, std::string_view what, const std::vector<DiffRow>& rows,
                bool sampled) {
  constexpr std::size_t most_rows = 300;
  Json table{{"title", title}, {"hint", ""}, {"rows", Json::array()}};
  if (rows.size() > most_rows)
    table["hint"] = fmt::format("The {} largest of {} changes.", most_rows, rows.size());
  table["columns"] = {{{"label", what}},
                      {{"label", "Change"}, {"unit", "bytes"}, {"signed", true}},
                      {{"label", "Before"}, {"unit", "bytes"}},
                      {{"label", "After"}, {"unit", "bytes"}},
                      {{"label", "Remark"}}};
  for (const DiffRow& row : std::span(rows).first(std::min(rows.size(), most_rows))) {
    std::string remark = row.base.empty() == row.current.empty() ? "" : row.base.empty() ? "new" : "removed";
    if (sampled) remark += fmt::format("{}{}", remark.empty() ? "" : ", ", name_of(row.verdict));
    table["rows"].push_back(
        {row.name, row.delta().count(), row.base.bytes.count(), row.current.bytes.count(), remark});
  }
  return table;
}

std::vector<std::string> diff_answer(const MeasureDiff& diff) {
  const DiffRow& whole = diff.whole;
  const auto moved = [](const DiffRow& row) {
    return fmt::format("{} by {}", row.delta().positive() ? "grew" : "fell",
                       human_size(std::max(row.delta(), -row.delta())));
  };
  std::vector<std::string> answer;
  if (whole.delta() == Bytes()) {
    answer.push_back(
        fmt::format("The {} bytes stay at {}.", name_of(diff.measure), human_size(whole.base.bytes)));
  } else {
    answer.push_back(fmt::format("The {} bytes {}, to {}{}.", name_of(diff.measure), moved(whole),
                                 human_size(whole.current.bytes),
                                 is_real_change(whole) ? "" : ", which sampling can explain"));
  }
  const auto largest = std::find_if(diff.self.begin(), diff.self.end(), is_real_change);
  if (largest != diff.self.end()) {
    answer.push_back(fmt::format("The largest change is in {}, which {}.", largest->name, moved(*largest)));
  } else if (!diff.self.empty()) {
    answer.emplace_back("No function changed by more than sampling explains.");
  }
  return answer;
}

}  // namespace

std::string diff_page(const Profile& base, const Profile& current, const ProfileDiff& diff) {
  Json data{{"answer", diff_answer(diff.measures.front())}};
  FlameTree tree(2 * diff.measures.size());
  std::size_t column = 0;
  for (const MeasureDiff& measure : diff.measures) {
    tree.add(base, measure.measure, column++);
    tree.add(current, measure.measure, column++);
    const bool sampled = measure.whole.verdict != Verdict::exact;
    const Json tables{diff_table("By self size", "Function", measure.self, sampled),
                      diff_table("By total size, with callees", "Function", measure.total, sampled),
                      diff_table("By category", "Category", measure.categories, sampled)};
    data["measures"].push_back({{"name", name_of(measure.measure)},
                                {"base", measure.whole.base.bytes.count()},
                                {"current", measure.whole.current.bytes.count()},
                                {"tables", tables}});
  }
  data["frames"] = flame_json(tree);
  std::vector<std::string> notes = diff.notes;
  if (diff.sampled()) {
    notes.push_back("Before: " + describe(diff.base.sampling));
    notes.push_back("After: " + describe(diff.current.sampling));
  }
  return render_page(
      {"diff", "Allocation diff", fmt::format("From {} to {}", diff.base.name, diff.current.name), notes},
      std::move(data));
}

}  // namespace heapcast::html
