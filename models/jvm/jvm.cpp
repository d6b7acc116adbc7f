#include "models/jvm/jvm.hpp"

#include <stdexcept>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_table.hpp"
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

}  // namespace

Jvm::Jvm(const JvmLaunch& launch) : jdk_(nearest_modelled_jdk(launch.jdk)) {
  if (launch.cpus < 1 || launch.cpus > max_workers) {
    throw InputError(fmt::format("a machine has 1 to {} CPUs, not {}", max_workers, launch.cpus));
  }
  if (launch.memory < mib(4)) {
    throw InputError(
        fmt::format("a machine needs more than {} bytes of memory; is a unit missing, as in 16g?",
                    launch.memory.count()));
  }
  FlagSet flags = read_flags(jdk_, launch.flags);
  if (jdk_ != launch.jdk) flags.warn("JDK {} is not modelled; using the nearest, JDK {}", launch.jdk, jdk_);

  const auto cpus_given = static_cast<int>(flags.integer("ActiveProcessorCount"));
  active_cpus_ = cpus_given > 0 ? cpus_given : launch.cpus;
  collector_ = choose_collector(flags, active_cpus_, launch.memory);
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
