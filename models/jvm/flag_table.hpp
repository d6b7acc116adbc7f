#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/jvm/jvm.hpp"

namespace heapcast {

constexpr std::array<int, 3> modelled_jdks{17, 21, 25};
/// A tie goes to the later release. Throws InputError below JDK 9.
int nearest_modelled_jdk(int jdk);
/// Likewise among some releases, in rising order. JDK 8 has no near one.
int nearest_jdk(int jdk, std::span<const int> releases);
/// The one whose flags stand in for this JDK's.
int jdk_of_flag_table(int jdk);
constexpr int jdk_before_unified_logs = 8;

/// What the simulator takes, where a real JVM may take more.
constexpr int max_workers = 4096;  ///< also CPUs
constexpr std::int64_t max_heap_regions = 262144;
constexpr Bytes max_heap_size = gib(8192);

enum class FlagType : std::uint8_t { boolean, integer, size, real, choice };
/// The last two need `-XX:+Unlock...VMOptions` ahead of them.
enum class FlagKind : std::uint8_t { product, experimental, diagnostic };

/// The values that a flag takes.
struct FlagDomain {
  FlagType type = FlagType::boolean;
  double min = 0;
  double max = 0;
  std::string_view choices;  ///< separated by spaces
};

/// One modelled flag, under its HotSpot name.
struct FlagSpec {
  std::string_view name;
  FlagDomain domain;
  FlagKind kind = FlagKind::product;
  /// Before ergonomics: one value, or "17/21/25" with "-" where the JDK refuses the flag and "~" where it
  /// still takes and ignores it.
  std::string_view defaults;
  std::string_view help;
  std::optional<CollectorKind> collector;  ///< that declares it; none for a shared one

  /// None if that modelled JDK lacks the flag.
  std::optional<Jvm::Value> default_for(int jdk) const;
  bool obsolete_in(int jdk) const;
};

const std::vector<FlagSpec>& flag_table();
/// Null if no modelled flag has that name.
const FlagSpec* find_flag(std::string_view name);
const std::vector<std::string>& flag_names();

/// Some of Shenandoah's modes and heuristics are locked like flags.
FlagKind kind_of_choice(std::string_view choice);
std::string_view flag_kind_name(FlagKind kind);
/// Such as "G1".
std::string_view collector_title(CollectorKind collector);
/// The word that unlocks flags of this kind; empty for product flags.
std::string_view unlock_word(FlagKind kind);

}  // namespace heapcast
