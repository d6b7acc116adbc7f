#pragma once

#include <string>

#include "tools/analysis/sweep/folder.hpp"
#include "tools/analysis/sweep/requirement.hpp"
#include "tools/cli/options.hpp"

// What sweep, merge and tune share.
namespace heapcast::cli {

/// --require and --minimize, whose default is `minimize`.
void add_goal_options(Options& options, const std::string& minimize);
Goal goal_of(const Arguments& arguments, const std::string& minimize);

/// --jobs N
void add_jobs_option(Options& options);
/// Every processor unless given.
int jobs_of(const Arguments& arguments);

/// The goal's options, --out, --replace and --json.
void add_sweep_report_options(Options& options);
Goal sweep_goal_of(const Arguments& arguments);
OtherSweep other_sweep_of(const Arguments& arguments);
/// Refuses a folder into which the report of a whole sweep, or of a shard, could not be written.
void check_sweep_place(const Arguments& arguments, const std::string& folder, bool whole);
/// Writes the tables of a whole, finished sweep into the folder, and prints what it shows.
void report_sweep(const Arguments& arguments, const std::string& folder, const SweepPlan& plan,
                  const Journal& journal);

}  // namespace heapcast::cli
