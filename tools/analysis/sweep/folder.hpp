#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "tools/analysis/sweep/journal.hpp"
#include "tools/analysis/sweep/plan.hpp"

// The folder of a sweep or of a shard holds its plan and its journal. All else there is made from these.
namespace heapcast {

constexpr const char* sweep_plan_file = "plan.yaml";
constexpr const char* sweep_journal_file = "journal.tsv";

/// What to do with a folder that holds the rows of another plan, shard or model.
enum class OtherSweep : std::uint8_t { refuse, replace };

/// Whether a sweep wrote this plan.
bool is_stored_plan(const std::string& path);

/// Opens the folder's journal for writing, and makes what is missing. Throws InputError.
std::unique_ptr<Journal> open_sweep_folder(const std::string& folder, const SweepPlan& plan,
                                           const Shard& shard, OtherSweep other);

struct MergedSweep {
  SweepPlan plan;
  std::unique_ptr<Journal> journal;
  std::string model;  ///< the version that ran it, which may be an earlier one
};

/// Joins the rows of these folders, and of the shard folders in them, into a whole sweep in `target`.
/// Throws InputError, before it writes anything, if they do not belong together or runs are missing.
MergedSweep merge_sweep_folders(const std::vector<std::string>& folders, const std::string& target,
                                OtherSweep other);

}  // namespace heapcast
