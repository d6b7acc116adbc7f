#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "tools/formats/profile/profile.hpp"

namespace heapcast {

enum class Verdict : std::uint8_t {
  exact,        ///< neither side was sampled
  significant,  ///< more than sampling explains
  noise,
  last_gc,  ///< of retained samples: no more than the timing of the last collection explains
};
/// "exact", "significant", "noise" or "last GC".
std::string_view name_of(Verdict verdict);

/// A function, a category or a whole profile, on both sides.
struct DiffRow {
  std::string name;
  Tally base;
  Tally current;
  Verdict verdict = Verdict::exact;

  Bytes delta() const { return current.bytes - base.bytes; }
};

struct MeasureDiff {
  Measure measure = Measure::allocated;
  DiffRow whole;
  std::vector<DiffRow> categories;  ///< by the innermost frame
  /// The functions that changed, the largest change first.
  std::vector<DiffRow> self;
  std::vector<DiffRow> total;
};

struct ProfileDiff {
  struct Side {
    std::string name;
    Sampling sampling;
  };
  Side base;
  Side current;
  std::vector<MeasureDiff> measures;  ///< those that both sides have in a form that compares
  std::vector<std::string> notes;

  bool sampled() const { return base.sampling.sampled() || current.sampling.sampled(); }
  int significant_rows() const;
};

/// Throws InputError if the two have no measure in common.
ProfileDiff diff_profiles(const Profile& base, const Profile& current);

}  // namespace heapcast
