#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/jfr/chunk.hpp"

namespace heapcast::jfr {

/// The CPUs that were busy, on average, since the sample before.
struct CpuSample {
  Duration time;
  double jvm = 0;      ///< all its threads, the collector's too
  double machine = 0;  ///< as a share of all its CPUs
  double others = 0;   ///< the part of that share which other processes took
};

/// What a recording tells of the JVM's settings and of its machine.
class RecordedJvm {
 public:
  void listen(Listeners& listeners);

  /// With the flags that the JVM was given, as far as they are about memory and collection.
  LogHeader header() const;
  /// The value in effect, as the command line spells it. A recording leaves out flags that are locked.
  std::optional<std::string> flag(std::string_view name) const;
  double number(std::string_view flag_name, double otherwise) const;
  /// Whether its command line starts a recording before the program.
  bool records_from_start() const;
  /// In the order of time.
  std::vector<CpuSample> cpu_samples() const;
  /// The share of the container's scheduling periods in which it ran into its CPU limit.
  double throttled_share() const;
  /// The container's limit, in CPUs.
  std::optional<double> cpu_quota() const { return cpu_quota_; }
  /// From JDK 21 on.
  Bytes peak_rss() const { return peak_rss_; }

 private:
  struct Flag {
    std::string value;
    std::string origin;
    bool is_switch = false;
  };
  struct Throttling {
    double periods = 0;
    double throttled = 0;
  };

  void listen_to_machine(Listeners& listeners);
  void read_flag(const Value& event);
  void read_version(const std::string& text);
  std::vector<std::string> given_flags() const;

  LogHeader header_;
  std::optional<std::string> arguments_;
  std::map<std::string, Flag, std::less<>> flags_;
  std::optional<int> machine_cpus_;
  std::optional<int> container_cpus_;
  std::optional<double> cpu_quota_;
  std::optional<Bytes> memory_limit_;
  Bytes peak_rss_;
  std::vector<CpuSample> cpu_shares_;
  std::map<Duration, Throttling> throttling_;
};

}  // namespace heapcast::jfr
