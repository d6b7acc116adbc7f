#pragma once

#include <span>
#include <string_view>

#include "models/collectors/parts/generations/sizes.hpp"
#include "models/collectors/parts/rule.hpp"

namespace heapcast::generations {

struct SizeDecision {
  Bytes size;
  std::string_view reason;
};

/// Asked before a young pause, and again after it.
struct PromotionOutlook {
  bool after_young_pause = false;
  Bytes expected;  ///< to be promoted by a young pause
  Bytes young_used;
  Bytes old_used;
  Bytes old_committed;
  Bytes old_most;
  bool old_grew = false;  ///< in the pause that has just ended
};
/// Why a Full GC is due; empty if it is not.
using FullGcTrigger = Rule<PromotionOutlook, std::string_view>;

/// What marking found in the old generation.
struct OldSurvey {
  struct Part {
    Bytes live;
    Bytes garbage;
  };
  std::span<const Part> parts;  ///< from the bottom up
  Bytes committed;
  Bytes live_in_heap;
  std::int64_t number = 0;  ///< of this Full GC, from 1
  bool thorough = false;    ///< the last resort
  bool asked_for = false;
};
/// The bottom of the old generation stays where it is, and its garbage counts as used.
struct Prefix {
  std::size_t parts = 0;
  std::string_view reason;
};
using PrefixRule = Rule<OldSurvey, Prefix>;

/// The most parts whose garbage is within the allowance.
inline std::size_t parts_within(const OldSurvey& survey, Bytes allowance) {
  std::size_t count = 0;
  for (; count < survey.parts.size() && survey.parts[count].garbage <= allowance; ++count)
    allowance -= survey.parts[count].garbage;
  return count;
}

}  // namespace heapcast::generations
