#include "tools/analysis/sweep/folder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "sim/core/input_error.hpp"
#include "tools/analysis/sweep/plan_file.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/support/authorship.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast {
namespace {

constexpr std::string_view stored_plan_heading =
    "# Resolved by heapcast sweep. Sweeping this file gives the same results again.\n";

std::string sweep_file_in(const std::string& folder, const char* name) {
  return (std::filesystem::path(folder) / name).string();
}

/// A power cut can leave a new file empty, or full of zeros.
bool holds_anything(const std::string& path) {
  return start_of_file(path).find_first_not_of(std::string_view("\0\r\n ", 4)) != std::string::npos;
}

/// Empty if rows under the two heads may stand together.
std::string journal_mismatch(const JournalHead& found, const JournalHead& wanted) {
  if (found.model != wanted.model) {
    return fmt::format("a sweep by another version of the model ({}, not {})", found.model, wanted.model);
  }
  if (found.plan != wanted.plan) return "a sweep of another scenario, or with other axes or seeds";
  if (found.shard == wanted.shard) return "";
  return found.shard.count == 1 ? "the whole sweep, not a shard" : "shard " + found.shard.text();
}

/// Whether the folder holds this sweep already.
bool holds_this_sweep(const std::string& folder, const JournalHead& head, OtherSweep other) {
  const std::string journal = sweep_file_in(folder, sweep_journal_file);
  if (!holds_anything(journal)) return false;
  if (other == OtherSweep::replace && !start_of_file(journal).starts_with("# heapcast sweep ")) return false;
  const JournalHead found = Journal::read_head(journal);
  const std::string mismatch = journal_mismatch(found, head);
  if (mismatch.empty()) return true;
  if (other == OtherSweep::refuse) {
    throw InputError(
        fmt::format("{} holds {}; choose another folder with --out, or discard it with --replace{}", folder,
                    mismatch, found.model == head.model ? "" : ". `heapcast merge` reads it as it is"));
  }
  const Journal not_in_use(journal, 0, Journal::Access::write);
  return false;
}

std::vector<std::string> folders_with_journals(const std::vector<std::string>& folders) {
  std::vector<std::string> found;
  for (const std::string& folder : folders) {
    std::vector<std::string> here{folder};
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
      if (entry.path().filename().string().starts_with("shard-")) here.push_back(entry.path().string());
    }
    if (error) throw InputError(fmt::format("cannot read the folder {}: {}", folder, error.message()));
    std::erase_if(here,
                  [](const std::string& f) { return !file_exists(sweep_file_in(f, sweep_journal_file)); });
    if (here.empty()) {
      throw InputError(fmt::format("{} holds no sweep: there is no {} in it", folder, sweep_journal_file));
    }
    std::sort(here.begin(), here.end());
    found.insert(found.end(), here.begin(), here.end());
  }
  std::erase_if(found,
                [](const std::string& f) { return !holds_anything(sweep_file_in(f, sweep_journal_file)); });
  if (found.empty()) {
    throw InputError(fmt::format("{} holds no runs: its {} is empty; run the sweep again", folders.front(),
                                 sweep_journal_file));
  }
  return found;
}

/// The head of the whole sweep, of which all the folders must be parts.
JournalHead head_of_folders(const std::vector<std::string>& folders) {
  const JournalHead first = Journal::read_head(sweep_file_in(folders.front(), sweep_journal_file));
  for (const std::string& folder : folders) {
    const JournalHead head = Journal::read_head(sweep_file_in(folder, sweep_journal_file));
    const std::string mismatch = journal_mismatch(head, {first.model, first.plan, head.shard});
    if (!mismatch.empty())
      throw InputError(
          fmt::format("{} holds {}, and does not go with {}", folder, mismatch, folders.front()));
  }
  return {first.model, first.plan, {}, first.figures};
}

SweepPlan stored_plan(const std::string& path, std::string_view text, const JournalHead& head) {
  SweepPlan plan = plan_from_file(read_scenario_file(path));
  if (plan_fingerprint(plan) != head.plan && fingerprint_of_written_plan(text) != head.plan) {
    throw InputError(fmt::format("{} was changed after its sweep began; put it back as it was", path));
  }
  check_plan(plan);
  return plan;
}

/// Calls `visit` with each journal and each run that it holds.
template <class Visit>
void visit_stored_runs(const std::vector<std::string>& folders, const SweepPlan& plan, Visit visit) {
  for (const std::string& folder : folders) {
    const Journal journal(sweep_file_in(folder, sweep_journal_file), plan.runs(), Journal::Access::read);
    for (std::int64_t position = 0; position < journal.size(); ++position) {
      const std::int64_t run = journal.shard().run_at(position);
      if (journal.has(run)) visit(journal, run);
    }
  }
}

void check_no_run_is_missing(const std::vector<std::string>& folders, const SweepPlan& plan) {
  std::vector<bool> stored(plan.runs());
  visit_stored_runs(folders, plan, [&](const Journal& /*journal*/, std::int64_t run) { stored[run] = true; });
  int count = 1;
  for (const std::string& folder : folders) {
    count = std::max(count, Journal::read_head(sweep_file_in(folder, sweep_journal_file)).shard.count);
  }
  std::map<int, std::int64_t> lacking;  // by the shard's number
  for (std::int64_t run = 0; run < plan.runs(); ++run) {
    if (!stored[run]) ++lacking[Shard::holding(run, count).number];
  }
  if (lacking.empty()) return;
  std::vector<std::string> gaps;
  for (const auto& [number, runs] : lacking) {
    const Shard shard{number, count};
    const std::int64_t size = shard.size(plan.runs());
    gaps.push_back(runs == size ? fmt::format("shard {} is missing", shard.text())
                                : fmt::format("shard {} lacks {} of its {} runs", shard.text(), runs, size));
  }
  throw InputError(
      fmt::format("{}. Run or finish each with `heapcast sweep ... --shard K/{}`, and name its folder here",
                  join(gaps, "; "), count));
}

std::unique_ptr<Journal> open_folder_for(const JournalHead& head, const std::string& folder,
                                         const std::string& plan_text, std::int64_t runs, OtherSweep other) {
  const bool resuming = holds_this_sweep(folder, head, other);
  const std::string plan_path = sweep_file_in(folder, sweep_plan_file);
  if (!resuming || !holds_anything(plan_path)) {
    if (other == OtherSweep::refuse && holds_anything(plan_path) && !is_stored_plan(plan_path)) {
      throw InputError(
          fmt::format("the sweep would replace {}, which heapcast did not write; choose another folder with "
                      "--out, or add --replace",
                      plan_path));
    }
    StagedOutput files(folder);
    files.write(sweep_plan_file, plan_text);
    if (!resuming) files.write(sweep_journal_file, Journal::heading(head));
    files.commit();
  }
  return std::make_unique<Journal>(sweep_file_in(folder, sweep_journal_file), runs, Journal::Access::write);
}

}  // namespace

bool is_stored_plan(const std::string& path) {
  return start_of_file(path).starts_with(trim(stored_plan_heading));
}

std::unique_ptr<Journal> open_sweep_folder(const std::string& folder, const SweepPlan& plan,
                                           const Shard& shard, OtherSweep other) {
  return open_folder_for({model_version(), plan_fingerprint(plan), shard}, folder,
                         std::string(stored_plan_heading) + write_plan(plan), plan.runs(), other);
}

MergedSweep merge_sweep_folders(const std::vector<std::string>& folders, const std::string& target,
                                OtherSweep other) {
  const std::vector<std::string> sources = folders_with_journals(folders);
  const JournalHead head = head_of_folders(sources);
  const std::string plan_path = sweep_file_in(sources.front(), sweep_plan_file);
  const std::string plan_text = read_text_file(plan_path, largest_yaml_file);
  MergedSweep merged{.plan = stored_plan(plan_path, plan_text, head), .model = head.model};
  check_no_run_is_missing(sources, merged.plan);
  for (const std::string& source : sources) {
    if (same_file(source, target) &&
        Journal::read_head(sweep_file_in(source, sweep_journal_file)).shard.count > 1) {
      throw InputError(fmt::format("{} is one of the shards; choose another folder with --out", target));
    }
  }
  merged.journal = open_folder_for(head, target, plan_text, merged.plan.runs(), other);
  visit_stored_runs(sources, merged.plan, [&](const Journal& journal, std::int64_t run) {
    if (!merged.journal->has(run)) merged.journal->append(run, journal.read(run));
  });
  return merged;
}

}  // namespace heapcast
