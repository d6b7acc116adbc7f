#include "tools/analysis/tune/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/fit/live_facts.hpp"
#include "tools/analysis/forecast/fit_cautions.hpp"
#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/analysis/tune/knobs.hpp"
#include "tools/analysis/tune/notes.hpp"
#include "tools/analysis/tune/search.hpp"
#include "tools/collectors/parts/runs/recording.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr int most_checks = 4;
// In shares of the time limit. The search mostly ends sooner by itself.
constexpr double end_of_search = 0.8;
constexpr double end_of_checks = 0.95;
constexpr double end_of_all = 1.1;

TrialCases numbered_cases(int first, int count) {
  TrialCases cases(count);
  std::iota(cases.begin(), cases.end(), first);
  return cases;
}

/// The cases that the setting must also pass, to hold in nine of ten: those that it misses, bar the worst.
TrialCases cases_to_learn_from(Trials& trials, const TuneSetting& setting, const TrialCases& cases) {
  const std::vector<RunFigures> runs = trials.run({setting}, cases, TrialLoad::with_margin).front();
  std::vector<std::pair<double, int>> misses;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    if (trials.miss(runs[i]) > 0) misses.emplace_back(trials.miss(runs[i]), cases[i]);
  }
  std::sort(misses.begin(), misses.end());
  TrialCases hard;
  for (std::size_t i = 0; i + 1 < misses.size(); ++i) hard.insert(hard.begin(), misses[i].second);
  return hard;
}

/// Where the search begins: the user's flags, under each collector that may be used.
std::vector<TuneSetting> starting_settings(const TuneRequest& request) {
  const JvmLaunch& launch = request.scenario.jvm;
  const CollectorKind own = Jvm(launch).collector();
  const TuneSetting present = present_setting(launch);
  std::vector<TuneSetting> starts;
  if (request.collectors.empty() ||
      std::count(request.collectors.begin(), request.collectors.end(), own) > 0) {
    starts.push_back(present);
  }
  for (const CollectorKind collector : request.collectors) {
    if (collector != own) starts.push_back(present.with(collector_change(launch, collector)));
  }
  return starts;
}

TuneCandidate best_of_starts(FlagSearch& search, const std::vector<TuneSetting>& starts) {
  TuneCandidate best = search.judge(starts.front());
  for (const TuneSetting& start : starts) {
    const TuneCandidate candidate = search.improve(start);
    if (search.clearly_better(candidate, best)) best = candidate;
  }
  return best;
}

void compare_flags(const std::vector<std::string>& present, TuneResult& result) {
  for (const std::string& word : result.flags) {
    if (std::count(present.begin(), present.end(), word) == 0) result.added.push_back(word);
  }
  for (const std::string& word : present) {
    const bool stays = std::any_of(result.flags.begin(), result.flags.end(), [&](const std::string& other) {
      return flag_name_of(other) == flag_name_of(word);
    });
    if (!stays && !flag_name_of(word).empty()) result.removed.push_back(word);
  }
}

void note_defaults(const TuneRequest& request, FlagSearch& search, const TuneCandidate& best,
                   TuneResult& result) {
  if (result.verdict == TuneResult::Verdict::unmet || search.ran_out_of_time()) return;
  const FlagChange defaults = back_to_defaults(request.scenario.jvm);
  if (defaults.removed.empty()) {
    if (best.setting.changes.empty())
      result.notes.emplace_back("No flag does clearly better than the JVM's defaults.");
    return;
  }
  const TuneSetting plain = best.setting.with(defaults);
  if (flags_with(request.scenario.jvm, plain) == result.flags) return;
  const TuneCandidate rival = search.judge(plain);
  if (rival.passes() && !search.clearly_better(best, rival)) {
    result.notes.push_back(
        fmt::format("The JVM's defaults are as good as your own {}.", join(defaults.removed, ", ")));
  }
}

/// Empty where advice can be given.
std::string reason_to_withhold(const Scenario& scenario) {
  const auto* program = std::get_if<StatisticalSpec>(&scenario.workload);
  if (!scenario.fit.misfit.empty())
    return "No flags are advised, because the simulation does not reproduce the log.";
  if (scenario.fit.leak <= 0 || program == nullptr || program->length) return "";
  return "No flags are advised for a program that leaks. If it is restarted or finishes after a known time, "
         "give that time, as in --for 1d.";
}

/// Checks the search's winner on fresh cases, and mends it while it fails there. Returns the cases of the
/// last check.
TrialCases search_and_check(const TuneRequest& request, Trials& trials, FlagSearch& search,
                            TuneCandidate& best, TuneResult& result) {
  TrialCases fresh;
  for (int check = 0; check < most_checks; ++check) {
    trials.stop_at(check == 0 ? std::max(end_of_search, (trials.share_of_limit_used() + end_of_checks) / 2)
                              : end_of_search);
    const TuneCandidate found =
        check == 0 ? best_of_starts(search, starting_settings(request)) : search.mend(best.setting);
    if (check > 0 && !found.passes()) break;
    best = found;
    fresh = numbered_cases(1 + trials.searching_cases() + check * trials.checking_cases(),
                           trials.checking_cases());
    trials.stop_at(end_of_checks);
    result.advised_with_margin = trials.forecast(best.setting, fresh, TrialLoad::with_margin);
    if (result.advised_with_margin.holds() || !best.passes() || (check > 0 && search.ran_out_of_time()))
      break;
    search.add_cases(cases_to_learn_from(trials, best.setting, fresh));
  }
  return fresh;
}

/// `present` has the flags that the fit guessed, and the request's scenario has not.
void advise(const TuneRequest& request, const TuneSetting& present, Trials& trials, TuneResult& result) {
  FlagSearch search(request, trials, numbered_cases(1, trials.searching_cases()));
  TuneCandidate best;
  const TrialCases fresh = search_and_check(request, trials, search, best, result);
  trials.stop_at((end_of_checks + end_of_all) / 2);
  result.advised = trials.forecast(best.setting, fresh, TrialLoad::present);
  trials.stop_at(end_of_all);
  result.present = trials.forecast(present, fresh, TrialLoad::present);
  result.flags = flags_with(request.scenario.jvm, best.setting);
  compare_flags(request.scenario.jvm.flags, result);

  using enum TuneResult::Verdict;
  const bool keeps =
      best.setting == present.without("guessed") && (present.changes.empty() || result.present.holds());
  result.verdict = !result.advised_with_margin.holds() ? unmet : keeps ? keep : change;
  note_defaults(request, search, best, result);
  note_side_effects(result);
  note_container_limit(request, result);
  if (result.verdict == unmet)
    result.notes.push_back(fmt::format("Heaps of up to {} were tried.", human_size(search.largest_heap())));
  result.cut_short = search.ran_out_of_time() || trials.gave_up_for_time();
}

}  // namespace

TuneResult tune(const TuneRequest& request) {
  TuneRequest sure = request;
  sure.scenario = without_guessed_flags(request.scenario);
  TuneSetting present = present_setting(sure.scenario.jvm);
  if (sure.scenario.jvm.flags != request.scenario.jvm.flags)
    present = present.with({"guessed", request.scenario.fit.guessed_flags});
  Trials trials(sure);

  TuneResult result;
  const Recording run = record_run(request.scenario);
  Scenario doubted = request.scenario;
  if (const LiveTrend live = doubted.fit.cost > 0 ? LiveTrend() : fit::live_trend_of(run.log); live.leaks())
    doubted.fit.leak_evidence = live.in_words();
  result.cautions = fit_cautions(doubted, request.jobs);
  if (const std::string reason = reason_to_withhold(request.scenario); reason.empty()) {
    advise(sure, present, trials, result);
  } else {
    result.verdict = TuneResult::Verdict::withheld;
    result.flags = sure.scenario.jvm.flags;
    result.notes.push_back(reason);
    result.present = result.advised = result.advised_with_margin = {
        .figures = std::vector<std::optional<FigureRange>>(all_figures().size())};
  }
  note_causes(request, run.summary, result);
  for (const std::string& trouble : service_troubles(request.scenario, run.summary))
    result.cautions.push_back("With your present flags: " + trouble);
  if (request.scenario.fit.live > unsure_live_spread && result.verdict != TuneResult::Verdict::withheld) {
    result.cautions.push_back(fmt::format(
        "The log does not show the live set, only that it is at most {}, so no smaller heap was tried.",
        human_size(request.scenario.fit.live_bound)));
  }
  result.simulations = trials.simulations();
  return result;
}

}  // namespace heapcast
