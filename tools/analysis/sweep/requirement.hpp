#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/analysis/sweep/figures.hpp"

namespace heapcast {

/// A bound on a figure, such as pause_p99<50ms.
struct Requirement {
  enum class Relation : std::uint8_t { below, at_most, equal, at_least, above };

  std::string text;  ///< as typed, without spaces
  FigureId figure = 0;
  Relation relation = Relation::at_most;
  double limit = 0;  ///< in the figure's unit

  /// A figure that the run does not show meets nothing.
  bool met_by(std::optional<double> value) const;
  /// 0 if met, else about the logarithm of the factor by which it is missed.
  double miss(std::optional<double> value) const;
  bool is_upper_bound() const { return relation <= Relation::equal; }
};

/// Throws InputError.
Requirement parse_requirement(std::string_view text);

/// What makes one setting better than another.
struct Goal {
  std::vector<Requirement> requirements;
  FigureId minimize = find_figure("pause_total");
};

/// "pause_p99<50ms and full_gcs=0"
std::string requirements_text(const Goal& goal);

}  // namespace heapcast
