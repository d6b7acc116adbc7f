#include "tools/analysis/sweep/analysis.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "sim/core/random.hpp"
#include "tools/analysis/sweep/effects.hpp"
#include "tools/analysis/sweep/pareto_front.hpp"
#include "tools/support/interrupt.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

constexpr std::size_t best_points_kept = 5;
constexpr std::size_t front_points_kept = 500;

std::optional<double> mean_at_point(const PointResult& point, FigureId figure) {
  return point.figures[figure] ? std::optional(point.figures[figure]->mean) : std::nullopt;
}

bool point_meets(const Goal& goal, const PointResult& point) {
  return point.figures[goal.minimize] &&
         std::all_of(goal.requirements.begin(), goal.requirements.end(), [&](const Requirement& requirement) {
           return requirement.met_by(mean_at_point(point, requirement.figure));
         });
}

std::vector<FigureId> figures_to_explain(const Goal& goal) {
  std::vector<FigureId> figures;
  for (const FigureId figure :
       {goal.minimize, find_figure("pause_p99"), find_figure("gc_cpu"), find_figure("elapsed")}) {
    if (std::find(figures.begin(), figures.end(), figure) == figures.end()) figures.push_back(figure);
  }
  return figures;
}

/// Chooses, from a stream of points, those that the result will hold.
class PointChooser {
 public:
  explicit PointChooser(SweepResult& result) : result_(result) {}

  void add(const PointResult& point) {
    const std::int64_t index = point.number - 1;
    const bool first_of_status = result_.points_by_status.at(static_cast<std::size_t>(point.status()))++ == 0;
    const bool drawn = mix(1, index) % static_cast<std::uint64_t>(result_.point_count) <
                       static_cast<std::uint64_t>(SweepResult::most_points_kept);
    if (drawn || first_of_status) kept_.insert(index);
    if (point.status() != RunStatus::completed) return;

    ParetoFront::Member member{.point = index};
    for (std::size_t i = 0; i < member.costs.size(); ++i) {
      member.costs.at(i) = mean_at_point(point, result_.front_figures.at(i)).value_or(0);
    }
    front_.add(member);
    if (!point_meets(result_.goal, point)) return;
    ++result_.points_meeting_goal;
    // Of points with the same value, as when the heap is minimized, the one with the least GC CPU is best.
    best_.emplace(std::pair(point.figures[result_.goal.minimize]->mean, member.costs.back()), index);
    if (best_.size() > best_points_kept) best_.erase(std::prev(best_.end()));
  }

  /// Fills in the result's points, and returns whether each of all points is on the front.
  std::vector<bool> finish(const SweepPlan& plan, const Journal& journal) {
    const std::vector<ParetoFront::Member> members = front_.members();
    std::vector<bool> on_front(result_.point_count);
    for (const auto& member : members) on_front[member.point] = true;
    result_.front_size = std::ssize(members);
    const std::size_t shown = std::min(members.size(), front_points_kept);
    std::vector<std::int64_t> front(shown);
    for (std::size_t i = 0; i < shown; ++i) front[i] = members[i * members.size() / shown].point;

    kept_.insert(front.begin(), front.end());
    for (const auto& entry : best_) kept_.insert(entry.second);
    for (const std::int64_t index : kept_) {
      PointResult& point = result_.points.emplace_back(read_point(plan, journal, index));
      point.on_front = on_front[index];
      point.flags = flags_at_point(plan, index);
    }
    for (const std::int64_t index : front) result_.front.push_back(position_of(index));
    for (const auto& entry : best_) result_.best.push_back(position_of(entry.second));
    return on_front;
  }

 private:
  std::size_t position_of(std::int64_t index) const {
    return std::distance(kept_.begin(), kept_.find(index));
  }

  static std::string flags_at_point(const SweepPlan& plan, std::int64_t index) {
    try {
      return join_flags(plan.scenario_of(index * plan.seeds).jvm.flags);
    } catch (const InputError&) {
      return "";  // one axis took away the key of another, as the point's note says
    }
  }

  SweepResult& result_;
  std::set<std::int64_t> kept_;
  std::multimap<std::pair<double, double>, std::int64_t> best_;
  ParetoFront front_;
};

}  // namespace

SeedMean estimate_mean(const std::vector<double>& values) {
  // Equal values keep their exact mean, which a requirement with = or <= depends on.
  const bool constant = std::count(values.begin(), values.end(), values.front()) == std::ssize(values);
  SeedMean estimate{constant ? values.front() : mean(values)};
  if (values.size() < 2) return estimate;
  estimate.margin = constant ? 0 : margin_of_mean(values, 0.95);
  estimate.shown_margin = constant ? 0 : margin_of_mean(values, shown_confidence);
  return estimate;
}

PointResult read_point(const SweepPlan& plan, const Journal& journal, std::int64_t point) {
  PointResult result{.number = point + 1, .positions = plan.positions(point)};
  std::vector<std::vector<double>> samples(all_figures().size());
  for (int seed = 0; seed < plan.seeds; ++seed) {
    const RunFigures run = journal.read(point * plan.seeds + seed);
    ++result.runs_by_status.at(static_cast<std::size_t>(run.status));
    if (result.note.empty()) result.note = run.note;
    if (run.status != RunStatus::completed) continue;
    for (FigureId figure = 0; figure < samples.size(); ++figure) {
      if (run.values[figure]) samples[figure].push_back(*run.values[figure]);
    }
  }
  result.figures.resize(samples.size());
  for (FigureId figure = 0; figure < samples.size(); ++figure) {
    if (!samples[figure].empty()) result.figures[figure] = estimate_mean(samples[figure]);
  }
  return result;
}

SweepAnalysis analyse_sweep(const SweepPlan& plan, const Journal& journal, const Goal& goal) {
  SweepAnalysis analysis;
  SweepResult& result = analysis.result;
  result = {.scenario = plan.scenario.name,
            .axes = plan.axes,
            .seeds = plan.seeds,
            .sampled = static_cast<double>(plan.points()) < plan.grid_size(),
            .goal = goal,
            .point_count = plan.points(),
            .front_figures = {find_figure("heap"),
                              find_figure(plan.scenario.requests ? "latency_p99" : "pause_p99"),
                              find_figure("gc_cpu")}};
  PointChooser chooser(result);
  EffectsRegression regression(plan.axes, figures_to_explain(goal), result.point_count);
  for (std::int64_t index = 0; index < result.point_count; ++index) {
    throw_if_interrupted();
    const PointResult point = read_point(plan, journal, index);
    chooser.add(point);
    if (point.status() == RunStatus::completed) regression.add(point);
  }
  result.effects = regression.effects();
  analysis.on_front = chooser.finish(plan, journal);
  return analysis;
}

}  // namespace heapcast
