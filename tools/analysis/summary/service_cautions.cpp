#include "tools/analysis/summary/service_cautions.hpp"

#include <fmt/core.h>

#include "models/requests.hpp"
#include "tools/formats/scenario/service_slots.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

/// What holds the requests up: too few threads, too little CPU, or else the collector.
std::string why_queue_grows(const Scenario& scenario) {
  const RequestSpec& requests = *scenario.requests;
  const double rate = request_rate(scenario);
  const double threads = rate * to_seconds(requests.service_time);
  const double cpus = rate * to_seconds(requests.cpu_time.value_or(requests.service_time));
  if (threads >= requests.threads) {
    return fmt::format(
        "The requests need {} threads and have {}; set the real number with --request-threads.",
        human_number(threads), requests.threads);
  }
  if (cpus < scenario.jvm.cpu_quota.value_or(scenario.jvm.cpus))
    return "The program would keep up without the collector's pauses, stalls, barriers and CPU use.";
  return fmt::format(
      "The requests need {} CPUs and have {}.{}", human_number(cpus), cpus_in_words(scenario.jvm),
      requests.cpu_time ? "" : " If a request mostly waits, give its CPU time with --request-cpu-time.");
}

}  // namespace

std::vector<std::string> service_troubles(const Scenario& scenario, const Summary& summary) {
  std::vector<std::string> cautions;
  if (scenario.requests && summary.request_utilisation >= 1.0) {
    cautions.push_back(
        fmt::format("The queue never drains: requests arrive at {} of the rate at which they can be served, "
                    "so latency grows for as long as the run lasts. The last request waits {}. {}",
                    human_share(*summary.request_utilisation), human_duration(summary.last_request_wait),
                    why_queue_grows(scenario)));
  }
  if (scenario.requests && !summary.latency_p99)
    cautions.emplace_back(
        "The run ends during the warm-up, before its first request, so there is no latency. Shorten the "
        "warm-up with --set requests.warm_up=0.");
  if (!summary.resident) return cautions;
  const ResidentMemory& resident = *summary.resident;
  if (resident.total() > scenario.jvm.memory) {
    cautions.push_back(
        fmt::format("The process needs {} of resident memory, {} of it outside the heap, but has only {}. A "
                    "container would be killed. Lower the heap or raise the limit.",
                    human_size(resident.total()), human_size(resident.total() - resident.heap),
                    human_size(scenario.jvm.memory)));
  }
  return cautions;
}

std::string unmeasured_memory_note(const Scenario& scenario, const Summary& summary) {
  if (!summary.resident || scenario.other_memory.size) return "";
  return fmt::format(
      "A GC log does not show the memory for compiled code, thread stacks and direct buffers. The resident "
      "memory includes a guess of {} for them, but a real service may use several hundred MiB more. Give the "
      "measured peak RSS with --logged-rss.",
      human_size(summary.resident->other));
}

std::vector<std::string> service_assumptions(const Scenario& scenario, const Summary& summary) {
  std::vector<std::string> notes;
  if (scenario.requests && !scenario.requests->warm_up && warm_up_of(scenario).positive()) {
    notes.push_back(
        fmt::format("Latency leaves out the first {} as warm-up; --set requests.warm_up=0 includes it.",
                    human_duration(warm_up_of(scenario))));
  }
  if (std::string note = unmeasured_memory_note(scenario, summary); !note.empty())
    notes.push_back(std::move(note));
  return notes;
}

std::string container_limit_advice(const Scenario& scenario, Bytes peak_rss) {
  // Guesses: room for the model's error, and for the page cache that a container is charged too.
  constexpr double headroom = 1.1;
  constexpr Bytes grain = mib(32);
  const Bytes limit = align_up(peak_rss * headroom, grain);
  return fmt::format(
      "Give the container a memory limit of {}{:.0f}Mi, which leaves 10% or more above the peak resident "
      "memory of {}{}.",
      scenario.other_memory.size ? "" : "at least ", to_mib(limit), human_size(peak_rss),
      scenario.other_memory.size ? ""
                                 : ". That peak includes a guess for native memory, which --logged-rss "
                                   "replaces with your measurement");
}

}  // namespace heapcast
