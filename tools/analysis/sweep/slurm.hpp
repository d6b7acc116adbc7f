#pragma once

#include <string>
#include <vector>

#include "tools/analysis/sweep/folder.hpp"
#include "tools/analysis/sweep/plan.hpp"

namespace heapcast {

/// Slurm's own default for MaxArraySize allows no more.
constexpr int most_slurm_shards = 1000;

struct SlurmRequest {
  std::string program;  ///< heapcast, by a path that every node can reach, like the folder
  std::string folder;
  int shards = 1;
  int cpus_per_shard = 1;
  std::vector<std::string> sbatch_options;  ///< for both jobs
  std::vector<std::string> merge_options;
  OtherSweep other = OtherSweep::refuse;
};

struct SlurmJobs {
  int shards_submitted = 0;  ///< those that were not finished yet
  std::string array;         ///< its ID; empty if there were none
  std::string merge;
};

/// Submits the shards as a job array, and a merge that waits for it. The scripts and logs go to slurm/
/// in the folder. Throws InputError if there is no sbatch, and std::runtime_error if it refuses.
SlurmJobs submit_to_slurm(const SweepPlan& plan, const SlurmRequest& request);

}  // namespace heapcast
