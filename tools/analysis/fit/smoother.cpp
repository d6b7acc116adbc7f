#include "tools/analysis/fit/smoother.hpp"

#include <Eigen/Cholesky>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "models/collectors/registry.hpp"
#include "models/jvm/object_layout.hpp"
#include "sim/core/random.hpp"
#include "tools/analysis/fit/parameters.hpp"
#include "tools/collectors/parts/fit/objective.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast::fit {

namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

// All of these are guesses, on which the errors of recorded runs depend little.
constexpr double regions_for_a_slope = 25e3;
constexpr double probe_offset = 0.3;  // large enough to stand out from a run's chance
constexpr double longest_step = 1;
constexpr double far_from_slopes = 0.5;  // they are taken again after a move of this size
constexpr double tolerable_cost = 1;     // per figure
constexpr double longer_probes = 2;
constexpr double worthwhile_gain = 0.5;
constexpr int most_rounds = 2;
constexpr int most_rounds_for_short_runs = 5;
constexpr int steps_per_round = 4;
constexpr int reweightings = 6;
constexpr int member_pairs = 16;
constexpr double shrinking_per_try = 0.85;

bool changes_run(const Parameter& parameter, const Scenario& scenario) {
  if (parameter.collector != nullptr) return parameter.collector == &model_of(Jvm(scenario.jvm));
  return parameter.shows_in(scenario);
}

/// Most parameters have no say in any one figure, so what most of them change in it is the chance of a run.
VectorXd without_chance(const VectorXd& changes) {
  constexpr double sigmas_of_chance = 2.5;  // in medians of the size
  const VectorXd sizes = changes.cwiseAbs();
  const double chance = sigmas_of_chance * median(std::vector<double>(sizes.begin(), sizes.end()));
  return changes.unaryExpr(
      [&](double change) { return std::abs(change) > chance ? change - chance * chance / change : 0; });
}

/// The unknowns are the parameters, and then for each further run how it differs from the first.
class Smoother {
 public:
  Smoother(std::span<const Target> targets, std::span<const Belief> priors, int jobs,
           const std::function<void(double)>& progress)
      : targets_(targets), priors_(priors), count_(std::ssize(priors)), jobs_(jobs), progress_(progress) {
    prior_mean_ = VectorXd::Zero(count_ * std::ssize(targets));
    prior_precision_ = prior_mean_;
    for (Index i = 0; i < prior_mean_.size(); ++i) {
      const Belief& prior = priors[i % count_];
      if (i < count_) prior_mean_(i) = std::log(prior.factor);
      prior_precision_(i) = 1 / std::pow(std::max(i < count_ ? prior.sigma : prior.between_runs, 1e-4), 2);
    }
    for (const Target& target : targets) {
      first_row_.push_back(std::ssize(errors_));
      for (const Observation& figure : target.real.figures) errors_.push_back(figure.error);
    }
  }

  Posterior run(const std::function<bool()>& out_of_time) {
    Point at = with_chance_in_errors(starting_point());
    MatrixXd slopes;
    for (int round = 0; round < (is_short() ? most_rounds_for_short_runs : most_rounds); ++round) {
      const Point start = at;
      // The probes of a long run see only its beginning, so the mean of both rounds holds less chance.
      const MatrixXd fresh = slopes_at(start.unknowns, round);
      slopes = round == 0 || is_short() ? fresh : MatrixXd((slopes + fresh) / 2);
      at = descend(std::move(at), slopes);
      if (out_of_time && out_of_time()) break;
      if (at.cost > tolerable_cost * static_cast<double>(errors_.size())) {
        probe_regions_ *= longer_probes;  // the beginning of a run may be unlike the rest
      } else if (is_short() ? start.cost - at.cost < worthwhile_gain
                            : (at.unknowns - start.unknowns).cwiseAbs().maxCoeff() < far_from_slopes) {
        break;
      }
    }
    return posterior_at(at, slopes);
  }

 private:
  struct Point {
    VectorXd unknowns;
    VectorXd misses;  ///< in errors
    double cost = 0;
    VectorXd scatter;  ///< of the misses among seeds, in errors
    bool completed = true;
  };

  struct Run {
    std::size_t target;
    VectorXd offsets;
    int seed = 0;
    Observations seen;
  };

  /// Short runs are cheap, and chance rules them more, so they get more rounds.
  bool is_short() const {
    return std::ranges::all_of(targets_, [](const Target& target) {
      return target.real.allocated < volume_of_regions(target.first_guess, regions_for_a_slope);
    });
  }

  /// With only two rounds, a step that wins by one seed's luck is never taken back.
  int seeds_of(const Target& target) const { return seeds_for(target.real) * (is_short() ? 1 : 2); }

  VectorXd offsets_of(const VectorXd& unknowns, std::size_t target) const {
    VectorXd offsets = unknowns.head(count_);
    if (target > 0) offsets += unknowns.segment(count_ * static_cast<Index>(target), count_);
    return offsets;
  }

  /// A probe is short and has no noise, so that it differs from its neighbour by its parameter alone.
  void simulate_all(std::vector<Run>& runs, bool probes) {
    parallel_for(std::ssize(runs), jobs_, [&](std::int64_t index) {
      Run& run = runs[index];
      const Target& target = targets_[run.target];
      const Bytes volume =
          probes ? std::min(target.volume, volume_of_regions(target.first_guess, probe_regions_))
                 : target.volume;
      Scenario scenario =
          with_offsets(beginning_of(target.first_guess, volume), {run.offsets.data(), priors_.size()});
      scenario.seed += run.seed;
      if (probes) scenario.costs.noise = 0;
      run.seen = observe_run(scenario, volume);
      report_progress();
    });
  }

  /// The number of runs is not known ahead, so the share only approaches 1.
  void report_progress() {
    if (!progress_) return;
    const std::scoped_lock lock(mutex_);
    progress_(1 - std::exp(-++runs_done_ / static_cast<double>(prior_mean_.size())));
  }

  Point evaluate(const VectorXd& unknowns) {
    std::vector<Run> runs;
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      for (int seed = 0; seed < seeds_of(targets_[target]); ++seed)
        runs.push_back({target, offsets_of(unknowns, target), seed});
    }
    simulate_all(runs, false);

    Point point{unknowns, VectorXd::Zero(std::ssize(errors_))};
    VectorXd shown = point.misses;
    VectorXd squares = point.misses;
    for (const Run& run : runs) {
      const Observations& real = targets_[run.target].real;
      Index row = first_row_[run.target];
      for (const std::optional<double> miss : misses_of(real, run.seen)) {
        point.misses(row) += miss.value_or(0) / errors_[row];
        squares(row) += std::pow(miss.value_or(0) / errors_[row], 2);
        shown(row++) += miss ? 1 : 0;
      }
      point.completed &= run.seen.completed || run.target > 0;
      if (!run.seen.completed) point.cost += cost_of_running_out / seeds_of(targets_[run.target]);
    }
    point.misses = point.misses.cwiseQuotient(shown.cwiseMax(1));
    const VectorXd deviations = squares - point.misses.cwiseAbs2().cwiseProduct(shown);
    // Two seeds say too little of it.
    point.scatter = (shown.array() > 2).select(deviations.array().max(0) / (shown.array() - 1), 0).sqrt();
    point.cost += point.misses.unaryExpr(&miss_cost).sum() +
                  (unknowns - prior_mean_).cwiseAbs2().dot(prior_precision_) / 2;
    return point;
  }

  /// Running out of memory has no slope. The logged run did not, so it held less.
  Point starting_point() {
    Point point = evaluate(prior_mean_);
    for (int tries = 0; !point.completed && tries < 4; ++tries) {
      point.unknowns(static_cast<Index>(parameter_index("live_set"))) += std::log(shrinking_per_try);
      point = evaluate(point.unknowns);
    }
    return point;
  }

  /// What differs from seed to seed was chance in the real run too, and no parameter should explain it.
  Point with_chance_in_errors(const Point& at) {
    if (at.scatter.isZero(1e-6)) return at;
    for (Index row = 0; row < at.scatter.size(); ++row) errors_[row] *= std::hypot(1, at.scatter(row));
    return evaluate(at.unknowns);
  }

  /// Of the misses, by the unknowns.
  MatrixXd slopes_at(const VectorXd& unknowns, int round) {
    const MatrixXd downwards = probe(unknowns, -probe_offset, round);
    return (downwards + probe(unknowns, probe_offset, round + most_rounds_for_short_runs)) / 2;
  }

  MatrixXd probe(const VectorXd& unknowns, double offset, int seed) {
    std::vector<Run> runs;
    std::vector<Index> probed;  // by run; -1 for the run that the others are compared with
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      for (Index i = -1; i < count_; ++i) {
        if (i >= 0 &&
            (priors_[i].sigma == 0 || !changes_run(all_parameters()[i], targets_[target].first_guess)))
          continue;
        runs.push_back({target, offsets_of(unknowns, target), seed});
        if (i >= 0) runs.back().offsets(i) += offset;
        probed.push_back(i);
      }
    }
    simulate_all(runs, true);

    MatrixXd slopes = MatrixXd::Zero(std::ssize(errors_), unknowns.size());
    for (std::size_t centre = 0, end = 0; centre < runs.size(); centre = end) {
      const std::size_t target = runs[centre].target;
      for (end = centre + 1; end < runs.size() && probed[end] >= 0;) ++end;
      const MatrixXd changes = changes_from_first(std::span(runs).subspan(centre, end - centre));
      for (Index probe = 0; probe < changes.cols(); ++probe) {
        const Index parameter = probed[centre + 1 + probe];
        for (const Index column : {parameter, count_ * static_cast<Index>(target) + parameter})
          slopes.col(column).segment(first_row_[target], changes.rows()) = changes.col(probe) / offset;
      }
    }
    return slopes;
  }

  /// In errors; a row for each real figure, and a column for each run after the first.
  MatrixXd changes_from_first(std::span<const Run> runs) const {
    const Observations& real = targets_[runs.front().target].real;
    const Observations centre = like_real(runs.front().seen, real);
    MatrixXd changes = MatrixXd::Zero(std::ssize(real.figures), std::ssize(runs) - 1);
    for (Index column = 0; column < changes.cols(); ++column) {
      const Observations& seen = runs[column + 1].seen;
      const Misses misses = misses_of(centre, seen);
      for (Index row = 0; row < changes.rows() && seen.completed; ++row)
        changes(row, column) = misses[row].value_or(0) / errors_[first_row_[runs.front().target] + row];
    }
    for (Index row = 0; row < changes.rows(); ++row) changes.row(row) = without_chance(changes.row(row));
    return changes;
  }

  /// A run's figures in the order of the real ones. One that it does not show gets no key.
  static Observations like_real(const Observations& run, const Observations& real) {
    Observations ordered{.allocated = run.allocated};
    for (const Observation& figure : real.figures) {
      const Observation* found = run.find(figure.key);
      ordered.figures.push_back(found != nullptr ? *found : Observation());
    }
    return ordered;
  }

  MatrixXd precision_with(const MatrixXd& slopes, const VectorXd& weights) const {
    MatrixXd precision = slopes.transpose() * weights.asDiagonal() * slopes;
    precision.diagonal() += prior_precision_;
    return precision;
  }

  /// To the least cost, if the figures followed the slopes. A bold step also heeds the figures that lie so
  /// far off that the cost has all but given up on them.
  VectorXd step_from(const Point& at, const MatrixXd& slopes, bool bold) const {
    VectorXd step = VectorXd::Zero(at.unknowns.size());
    for (int round = 0; round < reweightings; ++round) {
      VectorXd weights = (at.misses + slopes * step).unaryExpr(&miss_weight);
      if (bold && round < reweightings / 2)
        weights = round == 0 ? VectorXd::Ones(weights.size()) : weights.cwiseSqrt().eval();
      const VectorXd gradient = slopes.transpose() * weights.cwiseProduct(at.misses) +
                                prior_precision_.cwiseProduct(at.unknowns - prior_mean_);
      step = -precision_with(slopes, weights).llt().solve(gradient);
    }
    return step / std::max(1.0, step.cwiseAbs().maxCoeff() / longest_step);
  }

  Point descend(Point at, const MatrixXd& slopes) {
    double stride = 1;
    for (int tries = 0; tries < steps_per_round; ++tries) {
      const bool bold = tries == 0;
      Point next = evaluate(at.unknowns + stride * step_from(at, slopes, bold));
      const double gain = at.cost - next.cost;
      if (gain > 0) at = std::move(next);
      if (std::abs(gain) < worthwhile_gain) break;
      if (gain < 0) stride /= 2;
    }
    return at;
  }

  /// Standard normals in rows, each of which is scaled to its exact variance.
  static MatrixXd scores(Index rows, std::string_view stream) {
    Random random(1, stream);
    MatrixXd drawn(rows, member_pairs);
    for (Index row = 0; row < rows; ++row) {
      for (double& score : drawn.row(row)) score = random.normal();
      drawn.row(row) *= std::sqrt(member_pairs) / drawn.row(row).norm();
    }
    return drawn;
  }

  Posterior posterior_at(const Point& at, const MatrixXd& slopes) const {
    const Index size = at.unknowns.size();
    const MatrixXd all =
        precision_with(slopes, at.misses.unaryExpr(&miss_weight)).llt().solve(MatrixXd::Identity(size, size));
    const MatrixXd covariance = all.topLeftCorner(count_, count_);
    MatrixXd members = covariance.llt().matrixL() * scores(count_, "fits");
    const MatrixXd further_run = scores(count_, "runs");
    for (Index i = 0; i < count_; ++i) members.row(i) += priors_[i].between_runs * further_run.row(i);

    const auto list = [](const VectorXd& values) {
      return std::vector<double>(values.begin(), values.end());
    };
    Posterior posterior{list(at.unknowns.head(count_)), list(covariance.diagonal().cwiseSqrt())};
    for (Index pair = 0; pair < member_pairs; ++pair)
      posterior.members.insert(posterior.members.end(), {list(members.col(pair)), list(-members.col(pair))});
    for (std::size_t target = 0; target < targets_.size(); ++target) {
      std::vector<double>& misses = posterior.misses.emplace_back();
      for (Index row = first_row_[target]; misses.size() < targets_[target].real.figures.size(); ++row)
        misses.push_back(at.misses(row) * errors_[row]);
    }
    if (size == count_) return posterior;
    const VectorXd squares = (at.unknowns.cwiseAbs2() + all.diagonal()).tail(size - count_);
    posterior.between_runs = list(squares.reshaped(count_, Eigen::AutoSize).rowwise().mean().cwiseSqrt());
    return posterior;
  }

  std::span<const Target> targets_;
  std::span<const Belief> priors_;
  Index count_;  ///< of parameters
  int jobs_;
  const std::function<void(double)>& progress_;
  VectorXd prior_mean_;
  VectorXd prior_precision_;
  std::vector<double> errors_;    ///< of all figures of all targets
  std::vector<Index> first_row_;  ///< of each target among those
  double probe_regions_ = regions_for_a_slope;
  std::mutex mutex_;
  double runs_done_ = 0;
};

}  // namespace

Posterior smooth(std::span<const Target> targets, std::span<const Belief> priors, int jobs,
                 const std::function<void(double)>& progress, const std::function<bool()>& out_of_time) {
  return Smoother(targets, priors, jobs, progress).run(out_of_time);
}

}  // namespace heapcast::fit
