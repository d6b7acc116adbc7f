#include "tools/analysis/sweep/slurm.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <filesystem>
#include <optional>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

using SlurmWords = std::vector<std::string>;

bool sbatch_is_installed() {
  const char* path = std::getenv("PATH");
  const SlurmWords folders = split(path != nullptr ? path : "", ':');
  return std::any_of(folders.begin(), folders.end(), [](const std::string& folder) {
    return access((folder + "/sbatch").c_str(), X_OK) == 0;
  });
}

/// Returns the job's ID. What sbatch complains of goes straight to standard error.
std::string call_sbatch(const SlurmWords& options) {
  const std::string command = "sbatch --parsable " + join_flags(options);
  // That variable would make an array of the merge.
  FILE* pipe = popen(("unset SBATCH_ARRAY_INX; " + command).c_str(), "r");
  if (pipe == nullptr) throw std::system_error(errno, std::generic_category(), "cannot start sbatch");
  std::string id;
  // A site's plugins may print lines of their own before "ID" or "ID;CLUSTER".
  for (std::array<char, 1024> line{}; std::fgets(line.data(), line.size(), pipe) != nullptr;) {
    const std::string_view text = trim(line.data());
    if (!text.empty()) id = text.substr(0, text.find(';'));
  }
  if (pclose(pipe) != 0 || id.empty() || id.find_first_not_of("0123456789") != std::string::npos) {
    throw std::runtime_error("Slurm did not take the job: " + command);
  }
  return id;
}

/// Takes every use of an option out of `words`, and returns its last value. sbatch also takes the `letter`,
/// a name cut down to its `shortest`, and a value in the next word.
std::optional<std::string> take_sbatch_option(SlurmWords& words, std::string_view name,
                                              std::string_view shortest, std::string_view letter) {
  std::optional<std::string> value;
  SlurmWords others;
  for (std::size_t i = 0; i < words.size(); ++i) {
    const std::string& word = words[i];
    const std::string head = word.substr(0, word.find('='));
    const bool is_long = head.starts_with(shortest) && name.starts_with(head);
    if (!is_long && !word.starts_with(letter)) {
      others.push_back(word);
    } else if (word != (is_long ? std::string_view(head) : letter)) {
      value = trim(word.substr(is_long ? head.size() + 1 : letter.size()));
    } else if (++i < words.size()) {
      value = words[i];
    } else {
      throw InputError(fmt::format("--sbatch={} needs a value", word));
    }
  }
  words = std::move(others);
  return value;
}

/// The user's options, apart from those two with which heapcast ties the merge to the shards.
struct SbatchOptions {
  SlurmWords for_both;
  std::optional<std::string> dependency;
  std::string throttle;  ///< such as "%4"

  explicit SbatchOptions(const SlurmRequest& request) : for_both(request.sbatch_options) {
    dependency = take_sbatch_option(for_both, "--dependency", "--dep", "-d");
    const std::string array = take_sbatch_option(for_both, "--array", "--ar", "-a").value_or("");
    const std::string tasks = array.substr(0, array.find('%'));
    throttle = array.substr(tasks.size());
    if (tasks.empty() || tasks == fmt::format("1-{}", request.shards)) return;
    throw InputError(fmt::format(
        "--sbatch=--array={} would not run the {} shards that the merge waits for; leave it out, or "
        "limit how many run at once, as in --sbatch=--array=%4",
        array, request.shards));
  }
};

/// In the name of a log, Slurm gives % a meaning.
std::string without_slurm_patterns(const std::string& path) {
  return join(split(path, '%'), "%%");
}

/// Makes the folder of each shard, which also refuses those of another sweep before any job starts.
SlurmWords prepare_unfinished_shards(const SweepPlan& plan, const SlurmRequest& request) {
  open_sweep_folder(request.folder, plan, {}, request.other);
  SlurmWords numbers;
  for (int number = 1; number <= request.shards; ++number) {
    const Shard shard{number, request.shards};
    const auto journal =
        open_sweep_folder(request.folder + "/" + shard.folder_name(), plan, shard, request.other);
    if (journal->finished() < journal->size()) numbers.push_back(std::to_string(number));
  }
  return numbers;
}

void write_slurm_scripts(const SlurmRequest& request, const std::string& folder) {
  const std::string start =
      fmt::format("#!/bin/sh\ncd {} || exit 1\nexec {}", join_flags({folder}), join_flags({request.program}));
  StagedOutput files(folder + "/slurm", {.any = request.other == OtherSweep::replace});
  files.write("shard.sh", fmt::format(R"({0} sweep {1} --jobs "${{SLURM_CPUS_PER_TASK:-1}}" \
  --shard "$SLURM_ARRAY_TASK_ID/{2}" --out "shard-$SLURM_ARRAY_TASK_ID-of-{2}"{3}
)",
                                      start, sweep_plan_file, request.shards,
                                      request.other == OtherSweep::replace ? " --replace" : ""));
  files.write("merge.sh", fmt::format("{} merge shard-*-of-{} --out . {}\n", start, request.shards,
                                      join_flags(request.merge_options)));
  files.commit();
}

}  // namespace

SlurmJobs submit_to_slurm(const SweepPlan& plan, const SlurmRequest& request) {
  if (!sbatch_is_installed()) {
    throw InputError(
        "--slurm needs Slurm's sbatch, which is not on the PATH; without Slurm, use --shard K/N");
  }
  const SbatchOptions given(request);
  const SlurmWords unfinished = prepare_unfinished_shards(plan, request);
  const std::string folder = std::filesystem::canonical(request.folder).string();
  write_slurm_scripts(request, folder);

  const auto submit = [&](const std::string& name, std::string_view log_suffix, SlurmWords options) {
    options.push_back("--job-name=heapcast-" + name);
    options.push_back(
        fmt::format("--output={}/slurm/{}{}.log", without_slurm_patterns(folder), name, log_suffix));
    options.insert(options.end(), given.for_both.begin(), given.for_both.end());
    options.push_back(fmt::format("{}/slurm/{}.sh", folder, name));
    return call_sbatch(options);
  };
  SlurmJobs jobs{.shards_submitted = static_cast<int>(unfinished.size())};
  SlurmWords wait;  // the first job waits for what the user named, and the merge for the shards
  if (given.dependency) wait.push_back("--dependency=" + *given.dependency);
  if (!unfinished.empty()) {
    const bool all = jobs.shards_submitted == request.shards;
    wait.push_back("--array=" + (all ? fmt::format("1-{}", request.shards) : join(unfinished, ",")) +
                   given.throttle);
    wait.push_back(fmt::format("--cpus-per-task={}", request.cpus_per_shard));
    jobs.array = submit("shard", "-%a", wait);
    // Not afterok: after a shard fails, the merge should name it, and not wait in the queue for ever.
    wait = {"--dependency=afterany:" + jobs.array};
  }
  jobs.merge = submit("merge", "", wait);
  return jobs;
}

}  // namespace heapcast
