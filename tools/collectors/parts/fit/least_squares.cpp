#include "tools/collectors/parts/fit/least_squares.hpp"

#include <Eigen/Core>

#include <algorithm>

namespace heapcast::fit {
namespace {

constexpr int reweightings = 8;
constexpr int sweeps = 400;
constexpr double outlier_in_errors = 2;  // where Cauchy's weight has fallen to a half

/// Coordinate descent, which is exact in each step and needs no care for dependent columns.
void descend(const Eigen::MatrixXd& gram, const Eigen::VectorXd& moments, Eigen::VectorXd& weights) {
  for (int sweep = 0; sweep < sweeps; ++sweep) {
    for (Eigen::Index k = 0; k < weights.size(); ++k) {
      if (gram(k, k) <= 0) continue;
      weights(k) = std::max(0.0, weights(k) + (moments(k) - gram.col(k).dot(weights)) / gram(k, k));
    }
  }
}

}  // namespace

std::vector<double> solve_non_negative(const std::vector<Equation>& equations) {
  const auto count = std::ssize(equations.front().terms);
  Eigen::VectorXd weights = Eigen::VectorXd::Zero(count);
  for (int round = 0; round < reweightings; ++round) {
    Eigen::MatrixXd gram = Eigen::MatrixXd::Zero(count, count);
    Eigen::VectorXd moments = Eigen::VectorXd::Zero(count);
    for (const Equation& equation : equations) {
      const Eigen::Map<const Eigen::VectorXd> terms(equation.terms.data(), count);
      const double miss = (terms.dot(weights) - equation.observed) / (equation.error * outlier_in_errors);
      const double trust = round > 0 && equation.may_be_outlier ? 1 / (1 + miss * miss) : 1;
      const double weight = trust / (equation.error * equation.error);
      for (Eigen::Index k = 0; k < count; ++k) gram.col(k) += weight * terms(k) * terms;
      moments += weight * equation.observed * terms;
    }
    descend(gram, moments, weights);
  }
  return {weights.begin(), weights.end()};
}

}  // namespace heapcast::fit
