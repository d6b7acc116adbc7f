#include "tools/analysis/sweep/figures.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <new>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/support/interrupt.hpp"

namespace heapcast {
namespace {

constexpr FigureId heap_figure = 0;
constexpr FigureId first_metric_figure = 1;

/// Stops a run on Ctrl-C, or at its limits.
class RunGuard : public Observer {
 public:
  explicit RunGuard(RunLimits limits) : left_(std::move(limits)) {}

  void on_progress(double /*share*/) override { throw_if_interrupted(); }
  void on_pause(const PauseRecord& pause) override {
    throw_if_interrupted();
    const bool last_resort = pause.is(Role::collects_all);
    if (--left_.pauses < 0 || (last_resort && --left_.last_resorts < 0)) {
      throw std::runtime_error("the simulation was stopped after too many collections");
    }
    if (left_.expired && left_.expired()) throw std::runtime_error("given up for lack of time");
  }

 private:
  RunLimits left_;
};

/// Below this, a difference in a figure is of no interest.
double smallest_of_interest(MetricUnit unit) {
  switch (unit) {
    case MetricUnit::count:
      return 1;
    case MetricUnit::milliseconds:
      return 0.1;
    case MetricUnit::bytes:
    case MetricUnit::bytes_per_second:
      return kib(64).real();
    case MetricUnit::seconds:
    case MetricUnit::share:
      break;
  }
  return 1e-4;
}

}  // namespace

const std::vector<Figure>& all_figures() {
  static const std::vector<Figure> figures = [] {
    std::vector<Figure> list{{"max_heap_bytes", "Heap", MetricUnit::bytes}};
    for (const Metric& metric : all_metrics()) list.push_back({metric.key, metric.label, metric.unit});
    return list;
  }();
  return figures;
}

FigureId find_figure(std::string_view name) {
  if (name == "heap" || name == "max_heap" || name == all_figures()[heap_figure].key) return heap_figure;
  const Metric& metric = find_metric(name == "gc_cpu" ? "gc_cpu_share" : name);
  return first_metric_figure + static_cast<FigureId>(&metric - all_metrics().data());
}

double log_scale(FigureId figure, double value) {
  return std::log(std::max(value, 0.0) + smallest_of_interest(all_figures().at(figure).unit));
}

std::string_view name_of(RunStatus status) {
  constexpr std::array<std::string_view, run_status_count> names{"completed", "out-of-memory", "refused",
                                                                 "failed"};
  return names.at(static_cast<std::size_t>(status));
}

RunFigures measure_run(const Scenario& scenario, const RunLimits& limits) {
  RunFigures run;
  try {
    run.values[heap_figure] = Jvm(scenario.jvm).size("MaxHeapSize").real();
    RunGuard guard(limits);
    const Summary summary = summarize_run(scenario, {&guard});
    if (summary.outcome == Outcome::out_of_memory) run.status = RunStatus::out_of_memory;
    FigureId figure = first_metric_figure;
    for (const Metric& metric : all_metrics()) run.values[figure++] = metric.value(summary);
  } catch (const Interrupted&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    run.status = dynamic_cast<const InputError*>(&error) != nullptr ? RunStatus::refused : RunStatus::failed;
    run.note = error.what();
  }
  return run;
}

}  // namespace heapcast
