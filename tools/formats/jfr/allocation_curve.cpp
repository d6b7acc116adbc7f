#include "tools/formats/jfr/allocation_curve.hpp"

#include <algorithm>

#include "tools/formats/jfr/limits.hpp"

namespace heapcast::jfr {

AllocationCurve::AllocationCurve(const std::vector<Spell>& spells) {
  constexpr Duration shortest = microseconds(10);  // keeps the rates, and so their rounding errors, small
  for (const Spell& spell : spells) {
    const Duration start = std::min(spell.start, spell.end - shortest);
    const double rate = spell.bytes.real() / (spell.end - start).real();
    points_.push_back({start, rate});
    points_.push_back({spell.end, -rate});
  }
  std::ranges::stable_sort(points_, {}, &Point::time);
  for (std::size_t i = 1; i < points_.size(); ++i) {
    const Point& last = points_[i - 1];
    points_[i].total = last.total + last.rate * (points_[i].time - last.time).real();
    points_[i].rate += last.rate;
  }
  if (!points_.empty()) points_.back().rate = 0;
}

double AllocationCurve::total_at(Duration time) const {
  const auto next = std::ranges::upper_bound(points_, time, {}, &Point::time);
  return next == points_.begin() ? 0 : next[-1].total + next[-1].rate * (time - next[-1].time).real();
}

Bytes AllocationCurve::between(Duration start, Duration end) const {
  return std::clamp(Bytes::rounded(total_at(end) - total_at(start)), Bytes(), largest_amount);
}

}  // namespace heapcast::jfr
