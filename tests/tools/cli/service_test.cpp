#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/program.hpp"

namespace heapcast::testing {
namespace {

const std::string small_service = R"(version: 1
machine: {cpus: 2, memory: 4g}
jvm: {jdk: 21, flags: -XX:+UseG1GC -Xms256m -Xmx256m}
workload:
  kind: statistical
  idle: 80%
  populations:
    - {name: sessions, lifetime: exponential, mean: 2s, share: 20%}
  phases:
    - {duration: 20s, allocation_rate: 100m/s}
)";
const std::string with_requests = " --request-rate 2000/s --service-time 100us";

struct ServiceBox : Sandbox {
  ServiceBox() { write("app.yaml", small_service); }

  ProgramResult simulate(const std::string& options) const {
    return run("run app.yaml --outputs none " + options);
  }
  nlohmann::json figures(const std::string& options) const {
    const ProgramResult result = simulate("--json " + options);
    REQUIRE_MESSAGE(result.status == 0, result.err);
    return nlohmann::json::parse(result.out);
  }
  double figure(const std::string& options, const std::string& key) const { return figures(options).at(key); }
  double resident_mib(const std::string& options) const {
    return figure(options, "peak_rss_bytes") / 1024 / 1024;
  }
};

bool says(const std::string& text, const std::string& words) {
  return text.find(words) != std::string::npos;
}

}  // namespace

TEST_CASE("requests have a latency that follows the pauses, and change nothing else") {
  const ServiceBox box;
  const nlohmann::json plain = box.figures("");
  const nlohmann::json served = box.figures(with_requests);
  CHECK(plain["latency_p99_ms"].is_null());
  CHECK(served["pause_total_ms"] == plain["pause_total_ms"]);
  CHECK(served["latency_p50_ms"].get<double>() == near(0.1, 0.01));
  CHECK(served["latency_p999_ms"].get<double>() == near(served["pause_p50_ms"].get<double>(), 0.5));
  CHECK(box.figure(with_requests + " --set workload.load=2", "request_load_share") ==
        near(2 * served["request_load_share"].get<double>(), 0.05));
}

TEST_CASE("a queue that never drains is told with its reason") {
  const ServiceBox box;
  CHECK(box.simulate(with_requests).err.empty());
  const std::string slow = "--request-rate 1000 --service-time 20ms ";
  CHECK(says(box.simulate(slow).err, "The requests need 20 threads and have 1"));
  CHECK(says(box.simulate(slow + "--request-threads 50").err, "The requests need 20 CPUs and have 2"));
  CHECK(box.simulate(slow + "--request-threads 50 --request-cpu-time 1ms").err.empty());
  CHECK(says(box.simulate("--request-rate 1000 --service-time 495us --cpus 0.5").err,
             "would keep up without the collector"));
}

TEST_CASE("a CPU quota throttles every collector, and is kept in the resolved scenario") {
  const ServiceBox box;
  for (const std::string collector : {"G1", "Parallel", "Serial", "Shenandoah", "Z"}) {
    const std::string flags = fmt::format("{} -XX:+Use{}GC --cpus ", with_requests, collector);
    const nlohmann::json limited = box.figures(flags + "300m");
    CHECK_MESSAGE(limited["throttled_ms"].get<double>() > 0, collector);
    CHECK_MESSAGE(limited["latency_p99_ms"].get<double>() > box.figure(flags + "1", "latency_p99_ms"),
                  collector);
  }
  const ProgramResult first =
      box.run("run app.yaml --json --outputs summary --out first --cpus 1.5" + with_requests);
  CHECK(says(box.read("first/scenario.yaml"), "cpus: 1500m"));
  CHECK(box.run("run first/scenario.yaml --json --outputs none").out == first.out);
  CHECK(box.run("flags --cpus 1500m").out == box.run("flags --cpus 2").out);
}

TEST_CASE("the resident size counts the heap that was touched, and a measurement replaces the allowance") {
  const ServiceBox box;
  const std::string fixed = "-XX:+UseSerialGC -Xms2g -Xmx2g -Xmn100m ";
  CHECK(box.resident_mib(fixed) < 600);
  // A card table and block offsets, of a byte for 512 each.
  CHECK(box.resident_mib(fixed + "-XX:+AlwaysPreTouch --set other_memory=100m") ==
        near(2048 + 8 + 100, 0.002));
  CHECK(box.resident_mib("--logged-rss 600m") == near(600));
  CHECK(box.resident_mib("--logged-rss 600m -Xms1g -Xmx1g -XX:+AlwaysPreTouch") ==
        near(600 + 768 * 1.02, 0.02));
  CHECK(says(box.simulate("").out, "--logged-rss"));
  CHECK(!says(box.simulate("--logged-rss 600m").out, "--logged-rss"));
  CHECK(says(box.simulate("--logged-rss 600m --memory 512m").err, "but has only 512 MiB"));
}

TEST_CASE("tune minimises the resident size under a bound on latency, and advises a limit") {
  const ServiceBox box;
  const ProgramResult result = box.run(
      "tune app.yaml -Xms1g -Xmx1g --require 'latency_p99<100ms' --minimize peak_rss" + with_requests);
  CHECK(result.status == 0);
  CHECK(says(result.out, "memory limit"));
  CHECK(!says(result.out, "Keep your flags"));
}

TEST_CASE("a sweep varies quotas and request rates by ranges") {
  const ServiceBox box;
  box.run(
      "sweep app.yaml --vary cpus=500m..1000m:step=500m --vary requests.rate=1000/s..2000/s:count=2 --seeds "
      "1 --out grid" +
      with_requests);
  const std::string table = box.read("grid/results.csv");
  CHECK(says(table, ",500m,1000,"));
  CHECK(says(table, ",1000m,2000,"));
  CHECK(says(table, "latency_p99_ms"));

  const ProgramResult flooded =
      box.run("sweep app.yaml --vary load=1,6 --memory 300m --seeds 1 --out flood" + with_requests);
  CHECK(says(flooded.out, "Request latency p99"));
  CHECK(says(flooded.err, "never drains at point 2;"));
  CHECK(says(flooded.err, "more memory than it has at point 1 and others"));
  CHECK(says(box.run("sweep app.yaml --vary load=1,2 --require 'latency_p99<1s' --out none").err,
             "--request-rate"));
}

TEST_CASE(
    "calibrate keeps what a log does not show, and refuses requests that its machine cannot have served") {
  const ServiceBox box;
  const std::string calibrate =
      "calibrate \"$SOURCE/tests/recorded/g1-jdk21.log.gz\" --out fit.yaml --request-threads 100 ";
  REQUIRE(box.run(calibrate + "--cpus 1500m --logged-rss 2g" + with_requests).status == 0);
  const auto figures = nlohmann::json::parse(box.run("run fit.yaml --json --outputs none").out);
  CHECK(figures["peak_rss_bytes"].get<double>() == near(2048.0 * 1024 * 1024, 0.01));
  CHECK(figures["request_load_share"].get<double>() > 0.1);
  CHECK(figures["throttled_ms"].is_number());
  CHECK(says(box.run(calibrate + "--request-rate 1000 --service-time 20ms").err, "would keep 20 CPUs busy"));
}

TEST_CASE("what is wrong with a service's options is named") {
  const ServiceBox box;
  const auto refuses = [&](const std::string& options, const std::string& words) {
    const ProgramResult result = box.simulate(options);
    return result.status == 2 && says(result.err, words);
  };
  CHECK(refuses("--request-rate 100", "--service-time"));
  CHECK(refuses("--set requests.service_time=1ms", "requests need a rate"));
  CHECK(refuses("--request-rate 5m/s --service-time 1ms", "like 6000/s"));
  CHECK(refuses(with_requests + " --request-cpu-time 1s", "at most its service time"));
  CHECK(refuses("--cpus 1m", "at least 10m"));
  CHECK(refuses("--cpus half", "like 0.5 or 1500m"));
  CHECK(refuses("--logged-rss 10m", "VmHWM"));
}

}  // namespace heapcast::testing
