#include <fmt/core.h>

#include <algorithm>

#include "tools/formats/profile/frames.hpp"
#include "tools/report/profile/markdown.hpp"
#include "tools/report/profile/profile_report.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// The summary, categories and rankings of one measure.
class ProfilePart {
 public:
  ProfilePart(const Profile& profile, Measure measure)
      : profile_(profile),
        measure_(measure),
        whole_(profile.total(measure)),
        functions_(function_tallies(profile, measure)),
        count_heading_(markdown::count_heading(profile.sampling, measure)) {}

  std::string render() const {
    const bool allocated = measure_ == Measure::allocated;
    const char* verb = allocated ? "Allocated" : "Retained";
    std::string text =
        fmt::format("## {0} heap profile\n\n{0} {1} over {2} {3}", verb, human_size(whole_.bytes),
                    human_count(whole_.count), to_lower(count_heading_));
    if (whole_.count > 0) text += fmt::format(" ({} each)", human_size(whole_.bytes / whole_.count));
    text += ".";
    if (!allocated) {
      text += profile_.sampling.sampled()
                  ? " These were sampled, and not yet collected at the end of the run."
                  : " These are reachable at the end of the run.";
    }
    text += "\n\n";
    if (whole_.empty()) return text;
    return text + categories() + "### Self size\n\nIn the function's own body.\n\n" +
           ranking(&FunctionTally::self) + "### Total size\n\nIn the function and all that it calls.\n\n" +
           ranking(&FunctionTally::total);
  }

 private:
  std::vector<std::string> figures(const Tally& tally) const {
    return {markdown::share(tally.bytes, whole_.bytes), human_size(tally.bytes), human_count(tally.count)};
  }

  std::string categories() const {
    std::map<Category, Tally> sums;
    for (std::size_t i = 0; i < functions_.size(); ++i)
      sums[category_of(profile_.functions()[i])] += functions_[i].self;
    markdown::Table table({"Category", "%", "Size", count_heading_}, 1, 4);
    for (const auto& [category, tally] : sums) {
      if (tally.empty()) continue;
      std::vector<std::string> cells = figures(tally);
      cells.emplace(cells.begin(), name_of(category));
      table.add_row(cells);
    }
    return table.render();
  }

  std::string ranking(Tally FunctionTally::*kind) const {
    std::vector<std::pair<Tally, std::string_view>> rows;
    for (std::size_t i = 0; i < functions_.size(); ++i) {
      if (!(functions_[i].*kind).empty()) rows.emplace_back(functions_[i].*kind, profile_.functions()[i]);
    }
    std::stable_sort(rows.begin(), rows.end(),
                     [](const auto& a, const auto& b) { return a.first.bytes > b.first.bytes; });
    // Deep stacks fill the top of the totals with frames that every allocation passes through.
    rows.resize(
        std::min<std::size_t>(rows.size(), default_report_rows * (kind == &FunctionTally::self ? 1 : 2)));
    markdown::Table table({"%", "Size", count_heading_, "Function", "Location"}, 0, 3);
    for (const auto& [tally, function] : rows) {
      std::vector<std::string> cells = figures(tally);
      markdown::add_function_cells(cells, function);
      table.add_row(cells);
    }
    return table.render();
  }

  const Profile& profile_;
  Measure measure_;
  Tally whole_;
  std::vector<FunctionTally> functions_;
  std::string count_heading_;
};

/// The stack from its last frame of the program's own, without packages.
std::string site_label(const Profile& profile, const Profile::Stack& stack) {
  std::vector<std::string> frames;
  for (std::size_t depth = stack.size(); depth > 0; --depth) {
    const std::string& function = profile.functions()[stack[depth - 1]];
    const auto [location, method] = split_function(function);
    std::string name =
        location.empty() ? function : fmt::format("{}.{}", split_function(location).method, method);
    if (frames.empty() || frames.front() != name) frames.insert(frames.begin(), std::move(name));
    if (category_of(function) == Category::ours) break;
  }
  return join(frames, " > ");
}

std::string collector_work_part(const Profile& profile) {
  std::map<std::string, PerMeasure<Bytes>> sites;
  for (const auto& [stack, tallies] : profile.stacks()) {
    PerMeasure<Bytes>& sums = sites[site_label(profile, stack)];
    for (const Measure measure : all_measures) sums[measure] += tallies[measure].bytes;
  }
  std::vector<std::pair<std::string, PerMeasure<Bytes>>> rows(sites.begin(), sites.end());
  const auto work = [](const auto& row) {
    return row.second[Measure::copied] + row.second[Measure::humongous];
  };
  std::erase_if(rows, [&](const auto& row) { return !work(row).positive(); });
  std::stable_sort(rows.begin(), rows.end(), [&](const auto& a, const auto& b) { return work(a) > work(b); });
  rows.resize(std::min<std::size_t>(rows.size(), default_report_rows));
  std::stable_sort(rows.begin(), rows.end(), [](const auto& a, const auto& b) {
    return a.second[Measure::copied] > b.second[Measure::copied];
  });

  const Bytes copied = profile.total(Measure::copied).bytes;
  std::string text = fmt::format(
      "## The collector's work\n\nThe collector copied {}, promoted {} and placed {} as humongous objects. "
      "An object counts each time that it is copied, and copying is most of what an evacuation costs.\n\n",
      human_size(copied), human_size(profile.total(Measure::promoted).bytes),
      human_size(profile.total(Measure::humongous).bytes));
  if (rows.empty()) return text;
  markdown::Table table({"% of copied", "Copied", "Promoted", "Humongous", "Allocated", "Site"}, 0, 5);
  for (const auto& [site, sums] : rows) {
    table.add_row({markdown::share(sums[Measure::copied], copied), human_size(sums[Measure::copied]),
                   human_size(sums[Measure::promoted]), human_size(sums[Measure::humongous]),
                   human_size(sums[Measure::allocated]), markdown::code(site)});
  }
  return text + table.render();
}

}  // namespace

std::string profile_markdown(const Profile& profile) {
  std::string text =
      fmt::format("# Allocation in {}\n\n{}\n\n", markdown::plain(profile.name), describe(profile.sampling));
  for (const Measure measure : {Measure::allocated, Measure::retained}) {
    if (profile.has[measure]) text += ProfilePart(profile, measure).render();
  }
  if (profile.has[Measure::copied]) text += collector_work_part(profile);
  text.pop_back();
  return text;
}

}  // namespace heapcast
