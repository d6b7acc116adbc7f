#pragma once

#include <vector>

#include "tools/analysis/forecast/forecast.hpp"

// Kept for programs that were written against an earlier release. Nothing here uses it.
namespace heapcast {

inline std::vector<const Metric*> headline_metrics(bool with_g1, bool with_shenandoah) {
  std::vector<CollectorKind> collectors;
  if (with_g1) collectors.push_back(CollectorKind::g1);
  if (with_shenandoah) collectors.push_back(CollectorKind::shenandoah);
  return headline_metrics(collectors);
}

}  // namespace heapcast
