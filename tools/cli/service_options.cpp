#include "tools/cli/service_options.hpp"

#include <fmt/core.h>

#include <array>

#include "models/requests.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/logged_service.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/formats/scenario/scenario_file.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::cli {
namespace {

struct RequestOption {
  const char* name;
  const char* key;
  const char* placeholder;
  const char* help;
};

constexpr auto request_options = std::to_array<RequestOption>({
    {"request-rate", "requests.rate", "RATE",
     "how often requests arrive, such as 6000/s; with --service-time, predicts their latency"},
    {"service-time", "requests.service_time", "TIME",
     "how long one request takes when nothing delays it, such as 2ms"},
    {"request-threads", "requests.threads", "N", "how many requests can be served at once (default: 1)"},
    {"request-cpu-time", "requests.cpu_time", "TIME",
     "the part of the service time that needs a CPU (default: all)"},
});

template <class Action>
void as_option(const std::string& name, const Action& action) {
  try {
    action();
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}", name, error.what()));
  }
}

bool gives_whole_requests(const Arguments& arguments) {
  return arguments.has("request-rate") && arguments.has("service-time");
}

}  // namespace

void add_service_options(Options& options) {
  for (const RequestOption& option : request_options)
    options.value(option.name, option.placeholder, option.help);
  options.value("logged-rss", "SIZE",
                "the measured peak resident memory (RSS) of the process, before any change");
}

void apply_logged_rss(const Arguments& arguments, Scenario& scenario) {
  const auto size = arguments.size("logged-rss");
  if (size > most_memory_taken) throw InputError("--logged-rss must be at most 64t");
  if (size) as_option("logged-rss", [&] { adopt_logged_rss(scenario, *size); });
}

void apply_request_options(const Arguments& arguments, Scenario& scenario) {
  bool given = false;
  for (const RequestOption& option : request_options) {
    if (!arguments.has(option.name)) continue;
    given = true;
    as_option(option.name, [&] { set_key(scenario, option.key, *arguments.text(option.name)); });
  }
  if (!given) return;
  const RequestSpec& requests = *scenario.requests;
  if (requests.rate.per_second <= 0 || !requests.service_time.positive())
    throw InputError(
        "latency needs both --request-rate and --service-time, as in --request-rate 6000/s --service-time "
        "2ms");
  if (requests.cpu_time > requests.service_time)
    throw InputError("a request's CPU time must be at most its service time; see --request-cpu-time");
}

void describe_logged_service(const Arguments& arguments, Scenario& scenario) {
  if (!scenario.requests && gives_whole_requests(arguments)) apply_request_options(arguments, scenario);
  apply_logged_rss(arguments, scenario);
}

std::optional<double> busy_cpus_of_request_options(const Arguments& arguments) {
  if (!gives_whole_requests(arguments)) return std::nullopt;
  Scenario scenario;
  apply_request_options(arguments, scenario);
  return busy_cpus_of_requests(scenario);
}

void check_logged_requests(const Arguments& arguments, int cpus) {
  const double busy = busy_cpus_of_request_options(arguments).value_or(0);
  if (busy <= cpus) return;
  throw InputError(
      fmt::format("these requests would keep {} CPUs busy, and the logged JVM had {}. If a request mostly "
                  "waits, give its "
                  "CPU time with --request-cpu-time; for more requests than the log's, use --load",
                  human_number(busy), cpus));
}

void apply_cpus_option(const Arguments& arguments, const std::string& name, JvmLaunch& launch) {
  if (arguments.has(name)) as_option(name, [&] { set_cpus(launch, *arguments.text(name)); });
}

}  // namespace heapcast::cli
