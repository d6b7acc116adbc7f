#pragma once

#include <string>
#include <vector>

#include "models/jvm/jvm.hpp"

namespace heapcast {

/// One decision that a user would have to make and defend: mostly a single flag.
struct FlagChange {
  std::string name;  ///< two changes with one name exclude each other
  std::vector<std::string> added;
  std::vector<std::string> removed;  ///< the names of flags
  double share_of_heap = 0;          ///< if not 0, the flag `name` is a size that follows the heap
  bool operator==(const FlagChange&) const = default;
};

/// How a candidate differs from the user's own flags.
struct TuneSetting {
  Bytes heap;
  std::vector<FlagChange> changes;

  bool operator==(const TuneSetting&) const = default;
  TuneSetting with_heap(Bytes size) const { return {size, changes}; }
  TuneSetting with(const FlagChange& change) const;
  TuneSetting without(const std::string& name) const;
};

/// The user's flags as a setting.
TuneSetting present_setting(const JvmLaunch& launch);
/// A heap that was fixed in size stays so.
std::vector<std::string> flags_with(const JvmLaunch& launch, const TuneSetting& setting);

/// The round size so many steps above or below `size`. Steps are of 3% to 6%, and go no lower than 8 MiB.
Bytes step_heap(Bytes size, int steps);

}  // namespace heapcast
