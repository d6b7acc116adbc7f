#include "models/requests.hpp"

#include <algorithm>

#include "sim/requests/request_queue.hpp"

namespace heapcast {
namespace {

Duration cpu_time_of(const RequestSpec& requests) {
  return requests.cpu_time.value_or(requests.service_time);
}

/// A service that starts loads its data and compiles its code before it is sent requests. Both limits are
/// guesses.
Duration usual_warm_up(const WorkloadSpec& workload) {
  constexpr double share_of_run = 0.25;
  constexpr Duration longest = seconds(60);
  const auto* program = std::get_if<StatisticalSpec>(&workload);
  if (program == nullptr || program->initial_heap.positive()) return {};
  Duration length;
  for (const WorkloadPhase& phase : program->phases) length += phase.duration * program->repeat;
  return std::min(length * share_of_run, longest);
}

}  // namespace

double request_rate(const Scenario& scenario) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  return scenario.requests->rate.per_second * (program != nullptr ? program->load : 1);
}

double busy_cpus_of_requests(const Scenario& scenario) {
  const RequestSpec& requests = *scenario.requests;
  const double in_service =
      std::min<double>(request_rate(scenario) * to_seconds(requests.service_time), requests.threads);
  return in_service * (cpu_time_of(requests) / requests.service_time);
}

Duration warm_up_of(const Scenario& scenario) {
  return scenario.requests->warm_up.value_or(usual_warm_up(scenario.workload));
}

RequestSettings request_settings(const Scenario& scenario, double cpus) {
  const RequestSpec& requests = *scenario.requests;
  return {.per_second = request_rate(scenario),
          .cpu_time = cpu_time_of(requests),
          .waiting_time = requests.service_time - cpu_time_of(requests),
          .threads = requests.threads,
          .cpus = cpus,
          .quota = scenario.jvm.cpu_quota,
          .warm_up = warm_up_of(scenario)};
}

StatisticalSpec as_busy_as_requests(StatisticalSpec program, const Scenario& scenario) {
  const double busy = busy_cpus_of_requests(scenario);
  const bool guessed = scenario.fit.ensemble.contains("busy_cpus");
  if (!guessed && busy <= program.threads * (1 - program.idle)) return program;
  program.threads = std::max({1.0, busy, guessed ? 1 : program.threads});
  program.idle = 1 - busy / program.threads;
  return program;
}

}  // namespace heapcast
