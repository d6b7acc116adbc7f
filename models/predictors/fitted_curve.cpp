#include <Eigen/Cholesky>

#include <array>
#include <cmath>

#include "models/predictors/decaying_sequence.hpp"
#include "models/predictors/predictors.hpp"
#include "models/predictors/rate_table.hpp"

namespace heapcast {
namespace {

/// In regions. With a constant, they make up every curve that is fitted.
constexpr std::array curve_lifetimes{0.5, 2.0, 8.0, 32.0, 128.0};
constexpr int curve_terms = curve_lifetimes.size() + 1;
using CurveVector = Eigen::Matrix<double, curve_terms, 1>;
using CurveMatrix = Eigen::Matrix<double, curve_terms, curve_terms>;

CurveVector curve_terms_at(std::size_t age) {
  CurveVector terms = CurveVector::Ones();
  for (int i = 1; i < curve_terms; ++i)
    terms[i] = std::exp(-static_cast<double>(age) / curve_lifetimes[i - 1]);
  return terms;
}

/// Least squares from the normal equations. A term that comes out negative is dropped, the worst first.
CurveVector fit_without_negatives(CurveMatrix products, CurveVector sums) {
  // A slight ridge, because fewer ages than terms leave the fit open. It favours the constant, which
  // predicts the most for ages not yet seen.
  products.diagonal().tail<curve_terms - 1>().array() += 1e-4 * products(1, 1);
  for (;;) {
    CurveVector weights = products.ldlt().solve(sums);
    int worst = 0;
    if (!(weights.minCoeff(&worst) < 0)) return weights;
    products.row(worst).setZero();
    products.col(worst).setZero();
    products(worst, worst) = 1;
    sums[worst] = 0;
  }
}

/// One falling curve through all ages, so that each age learns from its neighbours. The margin follows
/// the error of the whole eden, in which the noise of single regions has cancelled out.
class FittedCurve final : public RateTable {
 public:
  FittedCurve(double weight, double margin) : weight_(weight), margin_(margin) {}

  void reset() override { *this = FittedCurve(weight_, margin_); }

  void observe(std::span<const double> rates, bool /*typical*/) override {
    if (rates.empty()) return;
    // Twice the ages seen, so that a growing eden still follows the curve.
    while (terms_.size() < 2 * rates.size()) terms_.push_back(curve_terms_at(terms_.size()));
    products_ *= 1 - weight_;
    sums_ *= 1 - weight_;
    double expected = 0;
    double found = 0;
    for (std::size_t age = 0; age < rates.size(); ++age) {
      products_ += terms_[age] * terms_[age].transpose();
      sums_ += terms_[age] * rates[age];
      expected += terms_[age].dot(curve_);
      found += rates[age];
    }
    if (expected > 0) misses_.add(std::abs(found - expected) / std::max(found, expected));
    curve_ = fit_without_negatives(products_, sums_);
    // The total is what sizes eden, so it is made to match even where the shape cannot.
    if (const double total = products_.row(0).dot(curve_); total > 0) curve_ *= sums_[0] / total;

    std::vector<double> next;
    next.reserve(terms_.size());
    for (const CurveVector& terms : terms_)
      next.push_back(terms.dot(curve_) * (1 + margin_ * misses_.mean()));
    set_rates(std::move(next));
  }

 private:
  double weight_;
  double margin_;
  std::vector<CurveVector> terms_;  ///< by age
  CurveMatrix products_ = CurveMatrix::Zero();
  CurveVector sums_ = CurveVector::Zero();
  CurveVector curve_ = CurveVector::Zero();
  DecayingSequence misses_;  ///< relative
};

}  // namespace

std::unique_ptr<SurvivorPredictor> make_fitted_curve(HeuristicSetup& setup) {
  const double weight = setup.parameter("weight", 0.5, 0.001, 1);
  return std::make_unique<FittedCurve>(weight, setup.parameter("margin", 0.5, 0, 100));
}

}  // namespace heapcast
