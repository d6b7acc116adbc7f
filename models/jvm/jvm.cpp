#include "models/jvm/jvm.hpp"

#include <charconv>
#include <optional>
#include <stdexcept>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_table.hpp"
#include "models/jvm/release_flags.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast {
namespace {

template <class T>
const T& value_of(const Jvm& jvm, std::string_view flag) {
  const auto found = jvm.settings().find(flag);
  const T* value = found == jvm.settings().end() ? nullptr : std::get_if<T>(&found->second.value);
  if (value == nullptr) throw std::logic_error("no JVM flag of that name and type: " + std::string(flag));
  return *value;
}

JdkRelease release_for(const JvmLaunch& launch, const CollectorModel& collector) {
  const int nearest = nearest_jdk(launch.jdk, collector.jdks);
  const bool exact =
      collector.follows_each_release && (launch.jdk <= modelled_jdks.back() || collector.only_replayed);
  const int feature = exact ? launch.jdk : nearest;
  const JdkRelease stated = launch.version.empty() ? JdkRelease() : parse_jdk_release(launch.version);
  return stated.feature == feature && feature == launch.jdk ? stated : JdkRelease{feature};
}

}  // namespace

JdkRelease parse_jdk_release(std::string_view version) {
  const auto number = [&](std::string_view before) -> std::optional<int> {
    int value = 0;
    if (!version.starts_with(before)) return std::nullopt;
    const auto [end, error] = std::from_chars(version.begin() + before.size(), version.end(), value);
    if (error != std::errc() || value < 0) return std::nullopt;
    version = {end, version.end()};
    return value;
  };
  const std::string whole(version);
  const std::optional<int> feature = number("");
  const std::optional<int> update = number(version.starts_with('u') ? "u" : ".0.");
  if (!feature || !version.empty())
    throw InputError(fmt::format("'{:.40}' is not a JDK version; write one such as 21 or 17.0.12", whole));
  return {*feature, update.value_or(JdkRelease::newest_update)};
}

Jvm::Jvm(const JvmLaunch& launch) : jdk_(jdk_of_flag_table(launch.jdk)) {
  if (launch.cpus < 1 || launch.cpus > max_workers) {
    throw InputError(fmt::format("a machine has 1 to {} CPUs, not {}", max_workers, launch.cpus));
  }
  if (launch.memory < mib(4)) {
    throw InputError(
        fmt::format("a machine needs more than {} bytes of memory; is a unit missing, as in 16g?",
                    launch.memory.count()));
  }
  FlagSet flags = read_flags(launch.jdk, launch.flags);

  const auto cpus_given = static_cast<int>(flags.integer("ActiveProcessorCount"));
  active_cpus_ = cpus_given > 0 ? cpus_given : launch.cpus;
  collector_ = choose_collector(flags, active_cpus_, launch.memory);
  release_ = release_for(launch, model_of(collector_));
  flags.release = release_.feature;
  if (release_.feature != launch.jdk)
    flags.warn("JDK {} is not modelled; using the nearest, JDK {}", launch.jdk, release_.feature);
  if (const int nearest = nearest_jdk(release_.feature, model_of(collector_).jdks);
      nearest != release_.feature) {
    flags.warn(
        "JDK {} is not modelled in full; using the nearest, JDK {}, with the known changes between them",
        launch.jdk, nearest);
  }
  pass_over_later_flags(flags, launch.jdk);
  apply_runtime_ergonomics(flags);

  model_of(collector_).apply_ergonomics(flags, active_cpus_, launch.memory);
  warn_of_conflicts(flags, collector_);

  settings_ = std::move(flags.settings);
  warnings_ = std::move(flags.warnings);
}

bool Jvm::has(std::string_view flag) const {
  return settings_.contains(flag);
}

bool Jvm::given(std::string_view flag) const {
  return has(flag) && settings_.find(flag)->second.given;
}

bool Jvm::enabled(std::string_view flag) const {
  return value_of<bool>(*this, flag);
}

std::int64_t Jvm::integer(std::string_view flag) const {
  return value_of<std::int64_t>(*this, flag);
}

double Jvm::real(std::string_view flag) const {
  const bool whole = has(flag) && std::holds_alternative<std::int64_t>(settings_.find(flag)->second.value);
  return whole ? static_cast<double>(integer(flag)) : value_of<double>(*this, flag);
}

const std::string& Jvm::text(std::string_view flag) const {
  return value_of<std::string>(*this, flag);
}

}  // namespace heapcast
