#include "tools/analysis/judge/judge.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <mutex>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/scenario_warnings.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/forecast/continuation.hpp"
#include "tools/analysis/judge/rule.hpp"
#include "tools/analysis/judge/scores.hpp"
#include "tools/analysis/tune/setting.hpp"
#include "tools/collectors/parts/runs/summarized_run.hpp"
#include "tools/support/parallel.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

/// The runs of one program. Rule 0 is HotSpot's own.
class ProgramRuns {
 public:
  ProgramRuns(const JudgeRequest& request, Scenario program) : request_(request), name_(program.name) {
    program.fit.ensemble.clear();  // which every run would copy, and none uses
    // A log of seconds would end before a rule had to pay for what it promotes.
    for (const double factor : request.heaps) add_settings(in_steady_state(with_heap_times(program, factor)));
    runs_.resize((request.rules.size() + 1) * request.seeds * settings_.size());
  }

  /// `on_run` is called from any thread.
  void run(const std::function<void(double)>& on_run) {
    parallel_for(std::ssize(runs_), request_.jobs, [&](std::size_t index) {
      const std::size_t rule = index / settings_.size() / request_.seeds;
      Scenario scenario = scenario_for(rule, index % settings_.size());
      scenario.seed += index / settings_.size() % request_.seeds;
      runs_[index] = summarize_run(scenario, {}, {.registry = request_.registry});
      on_run(1 / static_cast<double>(runs_.size()));
    });
  }

  Scenario scenario_for(std::size_t rule, std::size_t setting) const {
    return rule == 0 ? settings_[setting] : with_rule(settings_[setting], request_.rules[rule - 1]);
  }

  RuleScore score(std::size_t rule) const {
    std::vector<std::vector<RunPair>> by_seed(request_.seeds);
    const std::span<const Summary> own = runs_of(0);
    for (std::size_t run = 0; run < own.size(); ++run)
      by_seed[run / settings_.size()].push_back({&own[run], &runs_of(rule)[run]});
    return score_program(name_, by_seed);
  }

  Baseline baseline() const {
    const Jvm jvm(settings_.front().jvm);
    Baseline baseline{name_, fmt::format("{} on JDK {}", model_of(jvm).title, settings_.front().jvm.jdk)};
    for (const Criterion& criterion : all_criteria()) {
      std::vector<double> values;
      for (const Summary& run : runs_of(0)) {
        const std::optional<double> value = criterion.value(run);
        if (value && run.outcome == Outcome::completed) values.push_back(*value);
      }
      baseline.means.push_back(values.empty() ? std::nullopt : std::optional(mean(values)));
    }
    return baseline;
  }

 private:
  static Scenario with_heap_times(Scenario scenario, double factor) {
    const TuneSetting present = present_setting(scenario.jvm);
    if (factor != 1)
      scenario.jvm.flags =
          flags_with(scenario.jvm, present.with_heap(align_up(present.heap * factor, mib(2))));
    return scenario;
  }

  void add_settings(const Scenario& scenario) {
    const Jvm jvm(scenario.jvm);
    if (request_.goal_shares.empty() || !model_of(jvm).pause_goal(jvm)) {
      settings_.push_back(scenario);
      return;
    }
    const double usual_ms = to_ms(summarize_run(scenario).collection_pause_p90);
    for (const double share : request_.goal_shares) {
      const std::string goal = std::to_string(std::max(1LL, std::llround(usual_ms * share)));
      settings_.emplace_back(scenario).jvm.flags =
          add_flags(scenario.jvm.flags, flag_word("MaxGCPauseMillis", goal));
    }
  }

  std::span<const Summary> runs_of(std::size_t rule) const {
    const std::size_t count = settings_.size() * request_.seeds;
    return std::span(runs_).subspan(rule * count, count);
  }

  const JudgeRequest& request_;
  std::string name_;
  std::vector<Scenario> settings_;
  std::vector<Summary> runs_;  ///< by rule, then seed, then setting
};

bool shows_no_change(const RuleScore& score) {
  return score.runs_in_trouble == score.hotspot_runs_in_trouble &&
         std::ranges::all_of(score.changes, [](const auto& change) { return !change || change->value == 0; });
}

std::string describe_trials(const JudgeRequest& request, bool with_goals) {
  const std::string goals = with_goals ? fmt::format(", at pause goals of {} times its p90 pause",
                                                     fmt::join(request.goal_shares, " and "))
                                       : "";
  return fmt::format("Each program ran with {} times its own heap size{}, and with {}.",
                     fmt::join(request.heaps, " and "), goals, counted(request.seeds, "seed"));
}

void add_program(const ProgramRuns& runs, Judgement& judgement) {
  judgement.baselines.push_back(runs.baseline());
  for (std::size_t rule = 1; rule <= judgement.rules.size(); ++rule) {
    judgement.rules[rule - 1].programs.push_back(runs.score(rule));
    const Scenario ruled = runs.scenario_for(rule, 0);
    for (std::string& warning : warnings_of(ruled, Jvm(ruled.jvm))) {
      if (std::ranges::find(judgement.notes, warning) == judgement.notes.end())
        judgement.notes.push_back(std::move(warning));
    }
  }
}

}  // namespace

Judgement judge_rules(const JudgeRequest& request) {
  Judgement judgement;
  for (const std::string& rule : request.rules) judgement.rules.push_back({rule});
  std::mutex progress_mutex;
  double done = 0;
  bool with_goals = false;
  for (const Scenario& program : request.programs) {
    try {
      ProgramRuns runs(request, program);
      runs.run([&](double share) {
        const std::scoped_lock lock(progress_mutex);
        done += share / static_cast<double>(request.programs.size());
        if (request.progress) request.progress(done);
      });
      add_program(runs, judgement);
      const Jvm jvm(program.jvm);
      with_goals = with_goals || (!request.goal_shares.empty() && model_of(jvm).pause_goal(jvm));
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}: {}", program.name, error.what()));
    }
  }
  for (JudgedRule& rule : judgement.rules) {
    rule.overall = score_overall(rule.programs);
    rule.changes_nothing = std::ranges::all_of(rule.programs, shows_no_change);
  }
  judgement.notes.insert(judgement.notes.begin(), describe_trials(request, with_goals));
  return judgement;
}

}  // namespace heapcast
