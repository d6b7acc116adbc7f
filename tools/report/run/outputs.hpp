#pragma once

#include <string>
#include <vector>

#include "tools/collectors/parts/runs/summary.hpp"
#include "tools/report/run/output.hpp"

namespace heapcast {

/// A name that --outputs takes.
struct OutputKind {
  std::string name;
  std::vector<std::string> files;
  MakeOutput make;
};

std::vector<OutputKind> all_outputs();
/// In the order of `all_outputs`. "all" and "none" are names too. Throws InputError for an unknown one.
std::vector<OutputKind> select_outputs(const std::vector<std::string>& names);

struct RunPlace {
  std::string folder;
  std::string input;  ///< the scenario's file, which is never removed as left over
  Observer* progress = nullptr;
  std::optional<Duration> region_interval;
  Replacing replacing;
  bool every_age = false;
};

struct RunResult {
  Summary summary;
  std::vector<std::string> written;
  std::vector<std::string> left_over;  ///< named like outputs, but not from this run
};

/// Simulates and writes the outputs into the folder: all of them, or if anything fails, none.
RunResult run_with_outputs(const Scenario& scenario, const Jvm& jvm, const std::vector<OutputKind>& outputs,
                           const RunPlace& place);

}  // namespace heapcast
