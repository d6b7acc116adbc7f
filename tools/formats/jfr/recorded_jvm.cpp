#include "tools/formats/jfr/recorded_jvm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdlib>
#include <utility>

#include "models/jvm/flag_words.hpp"
#include "tools/formats/gclog/scanner.hpp"
#include "tools/formats/scenario/limits.hpp"
#include "tools/support/text.hpp"

namespace heapcast::jfr {
namespace {

constexpr std::size_t most_recorded_flags = 5000;  // HotSpot has about a thousand
constexpr std::size_t most_given_flags = 500;

std::optional<int> cpu_count(const Value& value) {
  if (value.integer() <= 0) return std::nullopt;
  return static_cast<int>(std::min<std::int64_t>(value.integer(), most_cpus_taken));
}

std::optional<Bytes> stated_size(const Value& value) {
  return value.bytes().positive() ? std::optional(value.bytes()) : std::nullopt;
}

/// Leaves out properties, agents, files and commands. They say nothing of the heap, and may hold secrets,
/// which a fitted scenario would pass on.
bool is_plain_setting(std::string_view word) {
  const auto plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '.' || c == '_'; };
  const std::string_view name = flag_name_of(word);
  if (!word.starts_with("-XX:"))
    return (name == "Xmx" || name == "Xms" || name == "Xmn") && std::ranges::all_of(word.substr(1), plain);
  for (const std::string_view other :
       {"FlightRecord", "OnError", "OnOutOfMemoryError", "File", "Path", "Flags"}) {
    if (contains(word, other)) return false;
  }
  const std::size_t equals = word.find('=');
  std::string_view value = equals == std::string_view::npos ? word.substr(4) : word.substr(equals + 1);
  if (value.starts_with('+') || value.starts_with('-')) value.remove_prefix(1);
  return !name.empty() && std::ranges::all_of(name, plain) && std::ranges::all_of(value, plain);
}

}  // namespace

void RecordedJvm::listen(Listeners& listeners) {
  for (const char* type : {"jdk.BooleanFlag", "jdk.IntFlag", "jdk.UnsignedIntFlag", "jdk.LongFlag",
                           "jdk.UnsignedLongFlag", "jdk.DoubleFlag", "jdk.StringFlag"})
    listeners.emplace(type, [this](const Value& event) { read_flag(event); });
  listeners.emplace("jdk.JVMInformation", [this](const Value& event) {
    read_version(event["jvmVersion"].text());
    arguments_ = event["jvmArguments"].text();
  });
  listeners.emplace("jdk.GCConfiguration", [this](const Value& event) {
    header_.parallel_workers = cpu_count(event["parallelGCThreads"]);
    header_.concurrent_workers = cpu_count(event["concurrentGCThreads"]);
  });
  listeners.emplace("jdk.GCHeapConfiguration", [this](const Value& event) {
    header_.min_heap = stated_size(event["minSize"]);
    header_.initial_heap = stated_size(event["initialSize"]);
    header_.max_heap = stated_size(event["maxSize"]);
    if (const Value oops = event["usesCompressedOops"]; oops.present())
      header_.compressed_oops = oops.integer() != 0;
  });
  listen_to_machine(listeners);
}

void RecordedJvm::listen_to_machine(Listeners& listeners) {
  listeners.emplace("jdk.ResidentSetSize",
                    [this](const Value& event) { peak_rss_ = std::max(peak_rss_, event["peak"].bytes()); });
  listeners.emplace("jdk.CPUInformation",
                    [this](const Value& event) { machine_cpus_ = cpu_count(event["hwThreads"]); });
  listeners.emplace("jdk.PhysicalMemory",
                    [this](const Value& event) { header_.memory = stated_size(event["totalSize"]); });
  listeners.emplace("jdk.ContainerConfiguration", [this](const Value& event) {
    container_cpus_ = cpu_count(event["effectiveCpuCount"]);
    memory_limit_ = stated_size(event["memoryLimit"]);
    const Duration quota = event["cpuQuota"].span();
    const Duration period = event["cpuSlicePeriod"].span();
    if (quota.positive() && period.positive())
      cpu_quota_ = std::clamp<double>(quota / period, 0.01, most_cpus_taken);
  });
  listeners.emplace("jdk.ContainerCPUThrottling", [this](const Value& event) {
    throttling_[event["startTime"].time()] = {event["cpuElapsedSlices"].real(),
                                              event["cpuThrottledSlices"].real()};
  });
  listeners.emplace("jdk.CPULoad", [this](const Value& event) {
    const double own = std::clamp(event["jvmUser"].real() + event["jvmSystem"].real(), 0.0, 1.0);
    const double all = std::clamp(event["machineTotal"].real(), own, 1.0);
    cpu_shares_.push_back({event["startTime"].time(), own, all, all - own});
  });
}

void RecordedJvm::read_flag(const Value& event) {
  const Value value = event["value"];
  if (!value.present()) return;
  const Kind kind = value.type().kind;
  Flag flag{.value = kind == Kind::boolean   ? (value.integer() != 0 ? "true" : "false")
                     : kind == Kind::string  ? value.text()
                     : kind == Kind::float64 ? fmt::format("{}", value.real())
                                             : std::to_string(value.integer()),
            .origin = event["origin"].text(),
            .is_switch = kind == Kind::boolean};
  const std::string name = event["name"].text();
  if (flags_.size() < most_recorded_flags || flags_.contains(name)) flags_[name] = std::move(flag);
}

/// As in "OpenJDK 64-Bit Server VM (17.0.15+6) for linux-amd64 ...". JDK 8 has HotSpot's own number there,
/// and
/// "(1.8.0_472-b08)" later.
void RecordedJvm::read_version(const std::string& text) {
  const bool old_style = contains(text, "(1.8.0");
  Scanner in(text);
  in.after(old_style ? "(1." : "VM (");
  const int feature = in.count();
  if (!in.ok() || feature < oldest_jdk_taken || feature > newest_jdk_taken) return;
  header_.jdk = feature;
  const int update = in.take(old_style ? ".0_" : ".0.") ? in.count() : 0;
  header_.version =
      old_style ? fmt::format("{}u{}", feature, update) : fmt::format("{}.0.{}", feature, update);
}

/// The command line is the better source: a flag whose value the JVM has rounded counts as the JVM's own.
std::vector<std::string> RecordedJvm::given_flags() const {
  std::vector<std::string> words = split(arguments_.value_or(""), ' ');
  for (const auto& [name, flag] : flags_) {
    const bool in_arguments = flag.origin == "Command line" || flag.origin == "Environment variable";
    const bool elsewhere =
        flag.origin == "Config file" || flag.origin == "Management" || flag.origin == "Attach on demand";
    if (!elsewhere && (!in_arguments || arguments_)) continue;
    const std::string word = flag.is_switch ? fmt::format("-XX:{}{}", flag.value == "true" ? '+' : '-', name)
                                            : fmt::format("-XX:{}={}", name, flag.value);
    words.insert(name.starts_with("Unlock") ? words.begin() : words.end(), word);
  }
  std::erase_if(words, [](const std::string& word) { return !is_plain_setting(word); });
  if (words.size() > most_given_flags) words.resize(most_given_flags);
  return words;
}

LogHeader RecordedJvm::header() const {
  LogHeader header = header_;
  header.flags = given_flags();
  header.cpus = container_cpus_ ? container_cpus_ : machine_cpus_;
  if (header.cpus > machine_cpus_ && machine_cpus_)
    header.claimed_cpus = std::exchange(header.cpus, machine_cpus_);
  if (memory_limit_) header.memory = std::min(*memory_limit_, header.memory.value_or(*memory_limit_));
  if (const auto touch = flag("AlwaysPreTouch")) header.pre_touch = *touch == "true";
  if (const auto pages = flag("UseLargePages"))
    header.large_pages = *pages == "true" || flag("UseTransparentHugePages") == "true";
  return header;
}

std::optional<std::string> RecordedJvm::flag(std::string_view name) const {
  const auto found = flags_.find(name);
  return found == flags_.end() ? std::nullopt : std::optional(found->second.value);
}

double RecordedJvm::number(std::string_view flag_name, double otherwise) const {
  const std::optional<std::string> text = flag(flag_name);
  const double value = text ? std::strtod(text->c_str(), nullptr) : otherwise;
  return std::isfinite(value) ? std::clamp(value, 0.0, most_memory_taken.real()) : otherwise;
}

bool RecordedJvm::records_from_start() const {
  return arguments_ && contains(*arguments_, "-XX:StartFlightRecording") && !contains(*arguments_, "delay=");
}

std::vector<CpuSample> RecordedJvm::cpu_samples() const {
  if (!machine_cpus_) return {};
  std::vector<CpuSample> samples = cpu_shares_;
  std::ranges::sort(samples, {}, &CpuSample::time);
  for (CpuSample& sample : samples) sample.jvm *= *machine_cpus_;  // in a container too
  return samples;
}

double RecordedJvm::throttled_share() const {
  if (throttling_.empty()) return 0;
  const Throttling first = throttling_.size() > 1 ? throttling_.begin()->second : Throttling();
  const Throttling last = throttling_.rbegin()->second;
  return std::clamp((last.throttled - first.throttled) / std::max(last.periods - first.periods, 1.0), 0.0,
                    1.0);
}

}  // namespace heapcast::jfr
