#include "tools/analysis/sweep/effects.hpp"

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include <algorithm>
#include <utility>

namespace heapcast {
namespace {

/// The sum of squares that the regression explains without the terms from `first` on, `count` of them.
double explained_without_terms(Eigen::MatrixXd products, Eigen::VectorXd moments, std::size_t first,
                               std::size_t count) {
  const auto from = static_cast<Eigen::Index>(first);
  const auto size = static_cast<Eigen::Index>(count);
  products.middleRows(from, size).setZero();
  products.middleCols(from, size).setZero();
  moments.segment(from, size).setZero();
  // Each axis's terms add up to the constant, so a trace of ridge picks one of the equal solutions.
  products.diagonal().array() += 1e-9 * products(0, 0);
  return moments.dot(products.ldlt().solve(moments));
}

}  // namespace

EffectsRegression::EffectsRegression(const std::vector<Axis>& axes, std::vector<FigureId> figures,
                                     std::int64_t points)
    : figures_(std::move(figures)), squares_(figures_.size()) {
  // With a term for nearly every point, noise would pass for an effect.
  const std::size_t affordable = points / std::max<std::size_t>(2 * axes.size(), 1);
  for (const Axis& axis : axes) {
    const std::size_t count = std::min(axis.values.size(), std::clamp<std::size_t>(affordable, 3, 8));
    axes_.push_back({axis.values.size(), terms_, count});
    terms_ += count;
  }
  products_.resize(terms_ * terms_);
  moments_.resize(figures_.size() * terms_);
}

void EffectsRegression::add(const PointResult& point) {
  std::vector<double> values;
  for (const FigureId figure : figures_) {
    if (!point.figures[figure]) return;
    values.push_back(log_scale(figure, point.figures[figure]->mean));
  }
  if (origins_.empty()) origins_ = values;
  std::vector<std::size_t> terms{0};
  for (std::size_t i = 0; i < axes_.size(); ++i) {
    terms.push_back(axes_[i].first + point.positions[i] * axes_[i].count / axes_[i].values);
  }
  for (const std::size_t row : terms) {
    for (const std::size_t column : terms) ++products_[row * terms_ + column];
  }
  for (std::size_t f = 0; f < figures_.size(); ++f) {
    const double value = values[f] - origins_[f];
    squares_[f] += value * value;
    for (const std::size_t term : terms) moments_[f * terms_ + term] += value;
  }
}

std::vector<AxisEffects> EffectsRegression::effects() const {
  const auto size = static_cast<Eigen::Index>(terms_);
  const Eigen::MatrixXd products = Eigen::MatrixXd::Map(products_.data(), size, size);
  const double points = products(0, 0);
  const auto free_terms = (products.diagonal().array() > 0).count() - std::ssize(axes_);
  if (axes_.size() < 2 || points <= static_cast<double>(free_terms)) return {};

  std::vector<AxisEffects> all;
  for (std::size_t f = 0; f < figures_.size(); ++f) {
    const Eigen::VectorXd moments = Eigen::VectorXd::Map(&moments_[f * terms_], size);
    const double variation = squares_[f] - moments[0] * moments[0] / points;
    if (variation < 1e-10 * points) continue;
    const auto share = [&](double sum) { return std::clamp(sum / variation, 0.0, 1.0); };
    const double explained = explained_without_terms(products, moments, 0, 0);
    AxisEffects& effects = all.emplace_back(AxisEffects{.figure = figures_[f], .unexplained = 1});
    for (const AxisTerms& axis : axes_) {
      effects.by_axis.push_back(
          share(explained - explained_without_terms(products, moments, axis.first, axis.count)));
      effects.unexplained = std::max(effects.unexplained - effects.by_axis.back(), 0.0);
    }
  }
  return all;
}

}  // namespace heapcast
