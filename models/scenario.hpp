#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "models/collectors/plug_ins.hpp"
#include "models/jvm/classes_spec.hpp"
#include "models/jvm/costs.hpp"
#include "models/jvm/jvm.hpp"
#include "models/workloads/kmeans_spec.hpp"
#include "models/workloads/statistical_spec.hpp"

namespace heapcast {

/// A heuristic by its name in the registry, with its parameters.
struct HeuristicChoice {
  std::string name = "hotspot";
  std::map<std::string, double> parameters;
};

enum class ScanStates : std::uint8_t { lazy, eager };

struct Heuristics {
  HeuristicChoice survivor_predictor;
  HeuristicChoice young_sizing;
  HeuristicChoice tenuring;
  HeuristicChoice marking_trigger;
  HeuristicChoice collection_set;
  HeuristicChoice heap_sizing;
  HeuristicChoice shenandoah_trigger;
  ScanStates scan_states = ScanStates::lazy;
};

using WorkloadSpec = std::variant<KMeansSpec, StatisticalSpec>;

/// How unsure a fit to a log is, each part as a log-normal sigma. A plain run uses the best fit alone.
struct FitSpread {
  double survival = 0;
  double live = 0;
  double cost = 0;
  double concurrent_cost = 0;
  double allocation_rate = 0;
  std::vector<std::string> notes;  ///< what the fit assumed or could not tell
  /// Plausible fits: for each parameter, its factor in each of them. With these, the sigmas only sum them up.
  std::map<std::string, std::vector<double>> ensemble;
  // What makes advice from the fit unsafe.
  Bytes live_bound;  ///< the most live data that the log shows, or allows for
  double leak = 0;   ///< of all that is allocated, what stays alive for good
  double leak_sigma = 0;
  std::string leak_evidence;
  bool may_leak = false;  ///< the heap after GC rises, and the log cannot tell whether the live set does
  std::vector<std::string> guessed_flags;
  std::string misfit;  ///< how the scenario fails to reproduce its log, if it does
};

/// What a sampled object stands for.
enum class SampleWeighting : std::uint8_t { async_profiler, unbiased };

/// A stack that a profiler saw allocate.
struct RecordedSite {
  std::string stack;           ///< outermost frame first, joined by ';'
  double share = 0;            ///< of the bytes allocated
  double surviving_share = 0;  ///< of those that outlive a collection
};

/// How allocation profiles are taken.
struct ProfileSpec {
  Bytes interval;  ///< mean bytes between samples; 0 for exact figures
  SampleWeighting weighting = SampleWeighting::async_profiler;
  std::vector<RecordedSite> sites;  ///< in place of the workload's own
};

/// How often something happens.
struct Frequency {
  double per_second = 0;
};

/// Requests that arrive at random, and queue while the program cannot serve them.
struct RequestSpec {
  Frequency rate;         ///< at a load of 1
  Duration service_time;  ///< with a CPU to itself and no collector
  int threads = 1;
  std::optional<Duration> cpu_time;  ///< the part of the service time that needs a CPU; all of it if absent
  std::optional<Duration> warm_up;   ///< before the first request
};

/// What the process holds besides the heap, the collector's structures and metaspace.
struct OtherMemory {
  std::optional<Bytes> size;  ///< without it, an allowance that follows the metaspace
  Bytes measured_rss;         ///< the measurement that `size` was taken from, if any; no file stores it
};

/// Everything that decides the result of a run.
struct Scenario {
  std::string name;
  std::uint64_t seed = 1;
  JvmLaunch jvm;
  Costs costs;
  WorkloadSpec workload;
  std::vector<LoaderSpec> class_loaders;
  Heuristics heuristics;
  ProfileSpec profile;
  FitSpread fit;
  PlugIns plug_ins;  ///< collectors' own costs and choices of heuristics
  std::optional<RequestSpec> requests;
  OtherMemory other_memory;
  std::string flags_place;  ///< only for messages: the "file:line" of `jvm.flags`, if they were read
};

}  // namespace heapcast
