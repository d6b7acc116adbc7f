#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "tools/formats/profile/frames.hpp"
#include "tools/report/profile/markdown.hpp"
#include "tools/report/profile/profile_report.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// A smaller category gets no tables of its own.
constexpr double least_category_share = 0.01;

std::string before_and_after(const std::string& base, const std::string& current) {
  return base == current ? base : base + " → " + current;
}

std::string relative_change(const DiffRow& row) {
  if (row.delta() == Bytes()) return "0%";
  if (!row.base.bytes.positive()) return "new";
  if (!row.current.bytes.positive()) return "removed";
  const double percent = 100 * (row.delta() / row.base.bytes);
  return std::abs(percent) < 0.05 ? "~0%" : fmt::format("{:+.1f}%", percent);
}

std::string signed_size(Bytes delta) {
  if (delta == Bytes()) return human_size(delta);
  return delta.positive() ? "+" + human_size(delta) : "-" + human_size(-delta);
}

std::string sizes_of(const DiffRow& row) {
  return before_and_after(human_size(row.base.bytes), human_size(row.current.bytes));
}

class DiffPart {
 public:
  DiffPart(const ProfileDiff& sides, const MeasureDiff& diff, int most_rows)
      : diff_(diff),
        most_rows_(most_rows),
        judged_(diff.whole.verdict != Verdict::exact),
        counted_(diff.whole.base.count > 0 && diff.whole.current.count > 0 &&
                 sides.base.sampling.counts_samples == sides.current.sampling.counts_samples),
        count_heading_(markdown::count_heading(sides.base.sampling, diff.measure)) {}

  std::string render() const {
    const DiffRow& whole = diff_.whole;
    const char* verb = diff_.measure == Measure::allocated ? "Allocated" : "Retained";
    std::string text = fmt::format("## {0} heap profile diff\n\n{0} {1} ({2}, {3}{4})", verb, sizes_of(whole),
                                   signed_size(whole.delta()), relative_change(whole),
                                   judged_ ? fmt::format(", {}", name_of(whole.verdict)) : "");
    if (counted_) {
      text += fmt::format(" over {} {} ({} each)", counts_of(whole), to_lower(count_heading_),
                          before_and_after(human_size(whole.base.bytes / whole.base.count),
                                           human_size(whole.current.bytes / whole.current.count)));
    }
    text += ".\n\n";
    if (diff_.self.empty() && diff_.total.empty()) return text + "No function changed.\n\n";
    return text + categories() + "### Self size\n\nIn the function's own body.\n\n" + rankings(diff_.self) +
           "### Total size\n\nIn the function and all that it calls.\n\n" + rankings(diff_.total);
  }

  /// Empty if no row qualifies.
  std::string functions(const std::vector<DiffRow>& rows, std::optional<bool> increase,
                        std::string_view category = "") const {
    std::vector<std::string> names = headings();
    const std::size_t figure_count = names.size();
    names.insert(names.end(), {"Function", "Location"});
    markdown::Table table(names, 0, figure_count);
    int count = 0;
    for (const DiffRow& row : rows) {
      if (increase && row.delta().positive() != *increase) continue;
      if (!category.empty() && name_of(category_of(row.name)) != category) continue;
      // Large rows of noise must not crowd out a small one that is real.
      if (count >= (row.verdict == Verdict::significant ? 2 * most_rows_ : most_rows_)) continue;
      std::vector<std::string> cells = figures(row);
      markdown::add_function_cells(cells, row.name);
      table.add_row(cells);
      ++count;
    }
    return count > 0 ? table.render() : "";
  }

 private:
  static std::string counts_of(const DiffRow& row) {
    return before_and_after(human_count(row.base.count), human_count(row.current.count));
  }

  std::vector<std::string> headings() const {
    std::vector<std::string> names{"Change", "Delta", "%", "Size"};
    if (counted_) names.push_back(count_heading_);
    if (judged_) names.emplace_back("Verdict");
    return names;
  }

  std::vector<std::string> figures(const DiffRow& row) const {
    std::vector<std::string> cells{
        relative_change(row), signed_size(row.delta()),
        before_and_after(markdown::share(row.base.bytes, diff_.whole.base.bytes),
                         markdown::share(row.current.bytes, diff_.whole.current.bytes)),
        sizes_of(row)};
    if (counted_) cells.push_back(counts_of(row));
    if (judged_)
      cells.emplace_back(row.verdict == Verdict::significant ? "**significant**" : name_of(row.verdict));
    return cells;
  }

  std::string categories() const {
    std::vector<std::string> names = headings();
    names.insert(names.begin(), "Category");
    markdown::Table table(names, 1, names.size());
    for (const DiffRow& row : diff_.categories) {
      std::vector<std::string> cells = figures(row);
      cells.insert(cells.begin(), row.name);
      table.add_row(cells);
    }
    return table.render();
  }

  std::string rankings(const std::vector<DiffRow>& rows) const {
    std::string text;
    for (const bool increase : {true, false}) {
      const std::string overall = functions(rows, increase);
      text += fmt::format("#### Largest {}\n\n{}", increase ? "increases" : "decreases",
                          overall.empty() ? "None.\n\n" : overall);
      // A category's table adds something only if the overall one was cut short.
      if (functions_with(rows, increase) <= most_rows_) continue;
      for (const DiffRow& category : diff_.categories) {
        const bool large = category.base.bytes >= diff_.whole.base.bytes * least_category_share ||
                           category.current.bytes >= diff_.whole.current.bytes * least_category_share;
        const std::string table = large ? functions(rows, increase, category.name) : "";
        if (!table.empty() && table != overall) text += fmt::format("##### {}\n\n{}", category.name, table);
      }
    }
    return text;
  }

  static std::ptrdiff_t functions_with(const std::vector<DiffRow>& rows, bool increase) {
    return std::count_if(rows.begin(), rows.end(),
                         [&](const DiffRow& row) { return row.delta().positive() == increase; });
  }

  const MeasureDiff& diff_;
  int most_rows_;
  bool judged_;
  bool counted_;
  std::string count_heading_;
};

std::string collector_work_diff(const ProfileDiff& diff, int rows) {
  markdown::Table totals({"Bytes", "Change", "Delta", "Size"}, 1, 4);
  std::string copied;
  bool any = false;
  for (const MeasureDiff& part : diff.measures) {
    if (part.measure <= Measure::retained) continue;
    any = true;
    totals.add_row({std::string(name_of(part.measure)), relative_change(part.whole),
                    signed_size(part.whole.delta()), sizes_of(part.whole)});
    if (part.measure == Measure::copied)
      copied = DiffPart(diff, part, rows).functions(part.self, std::nullopt);
  }
  if (!any) return "";
  return "## The collector's work\n\nThese are not sampled, but they vary with the seed.\n\n" +
         totals.render() +
         (copied.empty() ? "" : "### Copied, by the function that allocated it\n\n" + copied);
}

}  // namespace

std::string diff_markdown(const ProfileDiff& diff, int rows) {
  std::string text = fmt::format("# Heap profile diff\n\n- Base: {}. {}\n- Current: {}. {}\n",
                                 markdown::code(diff.base.name), describe(diff.base.sampling),
                                 markdown::code(diff.current.name), describe(diff.current.sampling));
  for (const std::string& note : diff.notes) text += "- " + markdown::plain(note) + "\n";
  text += "\n";
  if (diff.sampled()) {
    const int count = diff.significant_rows();
    text += count == 0 ? "**No change is significant**: chance explains every row.\n\n"
                       : fmt::format("**Significant rows: {}.** Chance explains the others.\n\n",
                                     human_count(count));
  }
  for (const MeasureDiff& part : diff.measures) {
    if (part.measure <= Measure::retained) text += DiffPart(diff, part, rows).render();
  }
  text += collector_work_diff(diff, rows);
  text.pop_back();
  return text;
}

}  // namespace heapcast
