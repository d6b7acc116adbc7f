#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace heapcast {

/// What is known of a -XX flag that is not in the flag table.
struct OtherFlag {
  enum class Effect : std::uint8_t {
    none,        ///< on the modelled collectors
    unmodelled,  ///< it changes what they do, and the simulation leaves that out
    unknown,
  };
  Effect effect = Effect::unknown;
  int refused_from = 0;  ///< the first modelled JDK that no longer starts with it; 0 if none is known
};

/// Names separated by spaces. A star at either end of one stands for any text.
struct OtherFlagGroup {
  OtherFlag flag;
  std::string_view patterns;
};

OtherFlag other_flag(std::string_view name);

/// "ZGC" for "UseZGC", and so on for the collectors that are not modelled; otherwise empty.
std::string_view other_collector(std::string_view flag_name);

/// The GC flag that an unknown name is a slip of the hand away from.
std::optional<std::string> misspelt_gc_flag(std::string_view name);

}  // namespace heapcast
