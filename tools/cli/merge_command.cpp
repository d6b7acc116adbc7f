#include "tools/cli/shared_options.hpp"
#include "tools/cli/sweep_options.hpp"

namespace heapcast::cli {

void merge_command(const Words& words) {
  Options options(
      "merge DIR... [OPTION]...",
      "Joins the shards of a sweep into the files that one machine would have written, or names the "
      "shards that are missing. A DIR is a shard's folder, or a folder that holds them. It also reads a "
      "finished sweep of an earlier heapcast.");
  options.positionals("DIR", 1, Options::any_number);
  add_sweep_report_options(options);
  options.example("heapcast merge heapcast-out").example("heapcast merge from-a from-b --out whole");
  const Arguments arguments = options.parse(words);
  sweep_goal_of(arguments);  // refuses a bad one before anything is written

  const std::string folder = out_folder(arguments);
  check_sweep_place(arguments, folder, true);
  const MergedSweep merged = merge_sweep_folders(arguments.positionals(), folder, other_sweep_of(arguments));
  if (merged.model != model_version()) {
    warn("these figures are from another version of the model (" + merged.model +
         "); to get this version's figures, sweep the folder's plan.yaml again");
  }
  report_sweep(arguments, folder, merged.plan, *merged.journal);
}

}  // namespace heapcast::cli
