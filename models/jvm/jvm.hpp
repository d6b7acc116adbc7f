#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "sim/core/units.hpp"

namespace heapcast {

/// A place in the registry of collectors. Only the first two have names.
enum class CollectorKind : std::uint8_t { g1, shenandoah };

/// A JDK down to its update, which is the 12 of 17.0.12.
struct JdkRelease {
  static constexpr int newest_update = 9999;

  int feature = 0;
  int update = newest_update;

  auto operator<=>(const JdkRelease&) const = default;
};
/// Takes "17.0.12", "21" or "8u472". Throws InputError.
JdkRelease parse_jdk_release(std::string_view version);

/// How a JVM is started.
struct JvmLaunch {
  int jdk = 25;
  std::vector<std::string> flags;  ///< one word each, in command-line order
  int cpus = 2;
  Bytes memory = gib(24);
  std::string version;  ///< such as "17.0.12"; unless it is one of `jdk`, the newest update is taken
  /// A container's CPU limit, with its throttling. `cpus` is then this, rounded up, as the JVM sees it.
  std::optional<double> cpu_quota;
  int host_cpus = 0;  ///< on which threads under a quota can run at once, if more than `cpus`
};

/// The settings that a JVM ends up with: what was given, then defaults and ergonomics.
/// Flags go by their HotSpot names. Asking for one that this JDK lacks, or by the wrong type, is a bug
/// and throws std::logic_error.
class Jvm {
 public:
  using Value = std::variant<bool, std::int64_t, double, std::string>;
  struct Setting {
    Value value;
    bool given = false;  ///< by the user
  };

  /// Throws InputError where the real JVM would not start, or for a collector that is not modelled.
  explicit Jvm(const JvmLaunch& launch);

  /// 17, 21 or 25: the modelled release nearest to the one asked for.
  int jdk() const { return jdk_; }
  /// The nearest that the collector has rules for, which may be older than `jdk`.
  JdkRelease release() const { return release_; }
  CollectorKind collector() const { return collector_; }
  /// The processors that the JVM sizes itself for, which `ActiveProcessorCount` may change.
  int active_cpus() const { return active_cpus_; }

  bool has(std::string_view flag) const;
  /// False for a flag that this JDK lacks.
  bool given(std::string_view flag) const;
  bool enabled(std::string_view flag) const;
  std::int64_t integer(std::string_view flag) const;
  Bytes size(std::string_view flag) const { return Bytes(integer(flag)); }
  /// Also for integer flags.
  double real(std::string_view flag) const;
  const std::string& text(std::string_view flag) const;

  const std::map<std::string, Setting, std::less<>>& settings() const { return settings_; }
  /// Flags that affect GC but are not modelled, and flags that defeat each other.
  const std::vector<std::string>& warnings() const { return warnings_; }

 private:
  int jdk_ = 0;
  CollectorKind collector_{};
  int active_cpus_ = 0;
  std::map<std::string, Setting, std::less<>> settings_;
  std::vector<std::string> warnings_;
  JdkRelease release_;
};

}  // namespace heapcast
