#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "tools/collectors/parts/fit/inversion/survival_fit.hpp"

namespace heapcast::fit {

/// What one interval's allocation adds to a figure, per unit of each kind's share.
struct Term {
  std::size_t interval;
  Mixture mib;
  bool is_remainder = false;  ///< of a loss that the log does not show, so it says nothing of the shares
};

/// A figure that a pause showed.
struct Reading {
  std::vector<Term> terms;
  double mib;
  double error;
};

/// Why the survivors of one interval die sooner than those of another.
enum class Deaths : std::uint8_t {
  by_birth,     ///< they were a different mixture from the start
  oldest_first  ///< the program drops lasting data now and then, as from a queue
};

/// Carries each interval's allocation through the logged pauses, with a fit's lifetimes and shares.
class CohortWalk {
 public:
  CohortWalk(const History& history, int max_threshold, Deaths deaths, SurvivalFit& fit)
      : history_(history), max_threshold_(max_threshold), deaths_(deaths), fit_(fit) {}

  /// Takes the readings anew, and fills in what the fit says of each pause.
  void run();
  const std::vector<Reading>& readings() const { return readings_; }

  /// With the shares as they stand.
  double predicted(std::span<const Term> terms) const;
  /// What is left of an interval's allocation at its end.
  Term born_in(std::size_t index) const;
  /// What an interval leaves of each kind that was there before it.
  Mixture left_by(std::size_t index) const;

 private:
  double predicted(const Term& term) const { return predicted({&term, 1}); }
  double lasting_in(std::span<const Term> terms) const;
  double lives_in(std::size_t index, std::size_t kind) const;
  double seen_of(const Term& cohort, std::size_t index) const;
  int threshold_at(std::size_t index) const;
  void collect(std::size_t index, int threshold);
  bool drop_oldest(std::size_t index);
  void add_reading(std::span<const Term> terms, double mib, double error);
  void take_readings(std::size_t index, std::size_t tenuring_cohorts);
  void read_failed_pause(std::size_t index);
  void read_plain_pause(std::size_t index);
  void cut_to_survivors(std::size_t index);

  const History& history_;
  int max_threshold_;
  Deaths deaths_;
  SurvivalFit& fit_;
  std::vector<Term> young_;   ///< the oldest first
  bool unseen_past_ = false;  ///< survivors may be older than the log
  std::vector<Reading> readings_;
  std::size_t taken_ = 0;  ///< of them, in the present walk
};

}  // namespace heapcast::fit
