#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/analysis/summary/metrics.hpp"

namespace heapcast {

struct Scenario;

/// What is kept of each run when there are many: the heap's size, and every metric.
struct Figure {
  std::string_view key;
  std::string_view label;
  MetricUnit unit;
};

/// A position in `all_figures()`.
using FigureId = std::size_t;

const std::vector<Figure>& all_figures();
/// By a metric's name, `heap` or `gc_cpu`. Throws InputError that names the nearest.
FigureId find_figure(std::string_view name);
/// A logarithm that takes zero, for comparing values by their ratio.
double log_scale(FigureId figure, double value);

enum class RunStatus : std::uint8_t {
  completed,
  out_of_memory,
  refused,  ///< the JVM would not start, or the keys of the scenario contradict each other
  failed,   ///< the simulation gave up
};
constexpr std::size_t run_status_count = 4;
std::string_view name_of(RunStatus status);

struct RunFigures {
  using Values = std::vector<std::optional<double>>;

  RunStatus status = RunStatus::completed;
  Values values = Values(all_figures().size());  ///< by FigureId
  std::string note;                              ///< why it was refused or failed
};

/// Past any of these a run is given up, and has failed.
struct RunLimits {
  std::int64_t pauses = std::numeric_limits<std::int64_t>::max();
  std::int64_t last_resorts = std::numeric_limits<std::int64_t>::max();  ///< Full and degenerated collections
  std::function<bool()> expired;                                         ///< asked at each pause, if set
};

/// Simulates. Whatever is wrong with this one run becomes its status; only Ctrl-C and a lack of real
/// memory throw.
RunFigures measure_run(const Scenario& scenario, const RunLimits& limits = {});

}  // namespace heapcast
