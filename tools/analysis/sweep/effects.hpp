#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "tools/analysis/sweep/sweep_result.hpp"

namespace heapcast {

/// Which axes matter: a regression of each figure's logarithm on the axes, with one term for each value, so
/// that curves and choices such as the collector need no special care. An axis's effect is the share of the
/// variance that is lost when its terms are left out. Points stream through, and only sums are kept.
class EffectsRegression {
 public:
  EffectsRegression(const std::vector<Axis>& axes, std::vector<FigureId> figures, std::int64_t points);

  /// Passes over a point that lacks one of the figures.
  void add(const PointResult& point);
  /// Without the figures that do not vary; empty if there are too few points.
  std::vector<AxisEffects> effects() const;

 private:
  /// Neighbouring values of a long axis share a term.
  struct AxisTerms {
    std::size_t values;
    std::size_t first;
    std::size_t count;
  };

  std::vector<FigureId> figures_;
  std::vector<AxisTerms> axes_;
  std::size_t terms_ = 1;         ///< the first is the constant
  std::vector<double> origins_;   ///< by figure: its first value, taken off all to keep the sums exact
  std::vector<double> products_;  ///< terms by terms
  std::vector<double> moments_;   ///< figures by terms
  std::vector<double> squares_;   ///< by figure
};

}  // namespace heapcast
