#include "models/collectors/parallel/measures.hpp"

#include <algorithm>

namespace heapcast::parallel {

void Slope::add(double x, double y) {
  ++count_;
  x_ += x;
  y_ += y;
  xx_ += x * x;
  xy_ += x * y;
}

double Slope::value() const {
  const double spread = count_ * xx_ - x_ * x_;
  return spread > 0 ? (count_ * xy_ - x_ * y_) / spread : 0;
}

PauseMeasures::PauseMeasures(const Jvm& jvm)
    : pause_(jvm.integer("AdaptiveTimeWeight"), jvm.integer("PausePadding")),
      cost_(jvm.integer("AdaptiveTimeWeight")),
      interval_(jvm.integer("AdaptiveTimeWeight")) {}

void PauseMeasures::sample(Duration start, Duration length, Bytes size) {
  const Duration interval = std::max(start - last_end_, Duration()) + length;
  pause_.sample(to_seconds(length));
  cost_.sample(length / std::max(interval, Duration(1)));
  interval_.sample(to_seconds(interval));
  slope_.add(to_mib(size), to_ms(length));
  last_end_ = start + length;
}

double PauseMeasures::decayed_cost(Duration now, double scale) const {
  const double since = to_seconds(now - last_end_);
  const double patience = scale * interval_.mean();
  return patience > 0 && since > patience ? cost() * patience / since : cost();
}

Measures::Measures(const Jvm& jvm)
    : young(jvm),
      full(jvm),
      survived(jvm.integer("AdaptiveSizePolicyWeight"), jvm.integer("SurvivorPadding")),
      promoted(jvm.integer("AdaptiveSizePolicyWeight"), jvm.integer("PromotedPadding")),
      old_live(jvm.integer("AdaptiveSizePolicyWeight")),
      eden_live(jvm.integer("AdaptiveSizePolicyWeight")) {}

}  // namespace heapcast::parallel
