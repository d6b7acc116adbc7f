#include "tools/analysis/tune/tune.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/summary/service_cautions.hpp"
#include "tools/analysis/tune/knobs.hpp"
#include "tools/analysis/tune/search.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr int most_checks = 4;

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

/// Of costs that the user did not bound, and may not expect.
void note_side_effects(TuneResult& result) {
  const auto median = [](const TuneForecast& forecast, const char* name) {
    return forecast.figures[find_figure(name)].value_or(FigureRange()).median;
  };
  const double before = median(result.present, "elapsed");
  const double after = median(result.advised, "elapsed");
  if (before > 0 && after > before * 1.1) {
    result.notes.push_back(
        fmt::format("The program takes {} longer. To limit that, add --require 'gc_cpu<5%' or "
                    "a bound on elapsed.",
                    human_share(after / before - 1)));
  }
  if (median(result.advised, "forced_full_gcs") > median(result.present, "forced_full_gcs")) {
    result.notes.emplace_back(
        "There are more Full GCs than now. To rule them out, add --require 'full_gcs=0'.");
  }
  if (const double stalled = median(result.advised, "stall_total") / 1000; stalled > after * 0.01) {
    result.notes.push_back(
        fmt::format("Threads wait for the collector outside pauses, {} in all; no pause figure "
                    "shows that. To limit it, bound stall_total.",
                    human_duration(seconds(stalled))));
  }
}

void note_container_limit(const TuneRequest& request, TuneResult& result) {
  const FigureId resident = find_figure("peak_rss");
  const auto& peak = result.advised_with_margin.figures[resident];
  const bool asked = request.goal.minimize == resident ||
                     std::ranges::count(request.goal.requirements, resident, &Requirement::figure) > 0;
  if (asked && peak && result.verdict != TuneResult::Verdict::unmet)
    result.notes.push_back(container_limit_advice(request.scenario, Bytes::rounded(peak->high)));
}

}  // namespace

TuneResult tune(const TuneRequest& request) {
  Trials trials(request);
  FlagSearch search(request, trials, numbered_cases(1, trials.searching_cases()));
  const TuneSetting present = present_setting(request.scenario.jvm);
  const std::vector<TuneSetting> starts = starting_settings(request);

  TuneResult result;
  TuneCandidate best;
  TrialCases fresh;
  for (int check = 0; check < most_checks; ++check) {
    best = check == 0 ? best_of_starts(search, starts) : search.mend(best.setting);
    fresh = numbered_cases(1 + trials.searching_cases() + check * trials.checking_cases(),
                           trials.checking_cases());
    result.advised_with_margin = trials.forecast(best.setting, fresh, TrialLoad::with_margin);
    if (result.advised_with_margin.holds() || !best.passes() || (check > 0 && search.ran_out_of_time()))
      break;
    search.add_cases(cases_to_learn_from(trials, best.setting, fresh));
  }
  result.present = trials.forecast(present, fresh, TrialLoad::present);
  result.advised = trials.forecast(best.setting, fresh, TrialLoad::present);
  result.flags = flags_with(request.scenario.jvm, best.setting);
  compare_flags(request.scenario.jvm.flags, result);

  using enum TuneResult::Verdict;
  result.verdict = !result.advised_with_margin.holds() ? unmet : best.setting == present ? keep : change;
  note_defaults(request, search, best, result);
  note_side_effects(result);
  note_container_limit(request, result);
  if (result.verdict == unmet) {
    result.notes.push_back(fmt::format("Heaps of up to {} were tried.", human_size(search.largest_heap())));
  }
  result.cut_short = search.ran_out_of_time() || trials.gave_up_for_time();
  result.simulations = trials.simulations();
  return result;
}

}  // namespace heapcast
