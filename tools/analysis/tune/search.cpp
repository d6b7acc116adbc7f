#include "tools/analysis/tune/search.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "models/jvm/flag_table.hpp"
#include "tools/analysis/tune/knobs.hpp"

namespace heapcast {
namespace {

// All of these are guesses.
constexpr int most_changes_tried = 4;
constexpr std::size_t screening_cases = 2;
constexpr std::size_t changes_always_screened = 8;  ///< while nothing passes, even when the time is up
constexpr std::size_t finalists_per_heap = 3;
constexpr double checks_to_leave_time_for = 4;
constexpr int coarse_heap_steps = 8;  ///< half a doubling
constexpr double heap_share_of_memory = 0.8;
/// A smaller gain is within the model's own error. Elapsed time is mostly the program's, so less counts.
constexpr double worthwhile_gain = 0.1;
constexpr double worthwhile_gain_in_elapsed = 0.03;
constexpr double worthwhile_gain_in_miss = 0.2;

}  // namespace

FlagSearch::FlagSearch(const TuneRequest& request, Trials& trials, TrialCases cases)
    : request_(request),
      trials_(trials),
      cases_(std::move(cases)),
      present_heap_(present_setting(request.scenario.jvm).heap),
      free_heap_(present_heap_) {
  const Bytes affordable = std::min(request.scenario.jvm.memory * heap_share_of_memory, max_heap_size);
  largest_heap_ = std::max(present_heap_, step_heap(affordable, -1));
  for (const Requirement& requirement : request.goal.requirements) {
    if (requirement.figure != find_figure("heap") || !requirement.is_upper_bound()) continue;
    const Bytes limit = std::clamp(Bytes::rounded(requirement.limit), mib(8), max_heap_size);
    const bool allowed = requirement.met_by(align_up(limit, mib(2)).real());
    largest_heap_ = free_heap_ = allowed ? limit : step_heap(limit, -1);
  }
}

void FlagSearch::add_cases(const TrialCases& cases) {
  // The hard ones go first, where they end a trial soonest.
  cases_.insert(cases_.begin(), cases.begin(), cases.end());
}

bool FlagSearch::minimizes_heap() const {
  return request_.goal.minimize == find_figure("heap") || request_.goal.minimize == find_figure("peak_rss");
}

Bytes FlagSearch::excess_heap(const TuneCandidate& candidate) const {
  return minimizes_heap() ? Bytes() : std::max(candidate.setting.heap - free_heap_, Bytes());
}

bool FlagSearch::time_is_up() {
  const double used = trials_.share_of_limit_used();
  const double runs_left = checks_to_leave_time_for * trials_.checking_cases();
  const double searched = used - request_.time_spent / request_.time_limit;
  const double reserve =
      searched * (runs_left / std::max(static_cast<double>(trials_.simulations()), runs_left));
  if (request_.progress) request_.progress(std::min(used, 0.99));
  ran_out_of_time_ = ran_out_of_time_ || used + reserve > 1;
  return ran_out_of_time_;
}

TuneCandidate FlagSearch::rate(const TuneSetting& setting, const std::vector<RunFigures>& runs) const {
  TuneCandidate candidate{setting};
  const auto count = static_cast<double>(runs.size());
  for (const RunFigures& run : runs) {
    candidate.miss += trials_.miss(run) / count;
    candidate.value += run.values[request_.goal.minimize].value_or(0) / count;
    candidate.gc_cpu += run.values[find_figure("gc_cpu")].value_or(0) / count;
  }
  return candidate;
}

TuneCandidate FlagSearch::judge(const TuneSetting& setting) {
  const TrialCases first(cases_.begin(), cases_.begin() + screening_cases);
  TuneCandidate screened = rate(setting, trials_.run({setting}, first, TrialLoad::with_margin).front());
  if (!screened.passes()) return screened;
  return rate(setting, trials_.run({setting}, cases_, TrialLoad::with_margin).front());
}

bool FlagSearch::clearly_better(const TuneCandidate& a, const TuneCandidate& b, double strictness) const {
  if (!a.passes() || !b.passes()) return a.miss < b.miss * (1 - worthwhile_gain_in_miss * strictness);
  if (excess_heap(a) != excess_heap(b)) {
    return a.setting.heap <
           b.setting.heap * (excess_heap(a).positive() ? 1 - worthwhile_gain * strictness : 1.0);
  }
  const bool elapsed = request_.goal.minimize == find_figure("elapsed");
  return a.value < b.value * (1 - (elapsed ? worthwhile_gain_in_elapsed : worthwhile_gain) * strictness);
}

TuneCandidate FlagSearch::best_heap(const TuneSetting& setting) {
  const Bytes first = std::min(present_heap_, largest_heap_);
  TuneCandidate best = judge(setting.with_heap(first));
  const auto consider = [&](Bytes heap) {
    const TuneCandidate candidate = judge(setting.with_heap(heap));
    if (clearly_better(candidate, best, minimizes_heap() ? 0.1 : 1)) best = candidate;
    return candidate.miss;
  };
  // Both ways are tried, because a smaller heap has shorter pauses, and a larger one fewer Full GCs.
  double last_miss = best.miss;
  for (Bytes heap = first; last_miss < Trials::hopeless / 2 && step_heap(heap, -1) < heap;) {
    heap = step_heap(heap, -coarse_heap_steps);
    last_miss = consider(heap);
    if (best.passes() && (last_miss > 0 || best.setting.heap != heap || time_is_up())) break;
  }
  for (Bytes heap = first; heap < largest_heap_;) {
    if (best.passes() && (minimizes_heap() || heap >= free_heap_)) break;
    heap = std::min(step_heap(heap, coarse_heap_steps), largest_heap_);
    consider(heap);
  }
  return best.passes() && (minimizes_heap() || excess_heap(best).positive()) ? narrow_heap(best) : best;
}

TuneCandidate FlagSearch::narrow_heap(TuneCandidate passing) {
  for (int steps = coarse_heap_steps / 2; steps > 0 && !time_is_up(); steps /= 2) {
    TuneCandidate smaller = judge(passing.setting.with_heap(step_heap(passing.setting.heap, -steps)));
    if (smaller.passes()) passing = std::move(smaller);
  }
  return passing;
}

std::vector<TuneSetting> FlagSearch::promising_changes(const TuneCandidate& current) {
  // Where the aim is a smaller heap, a change shows its worth only in one that is too small without it.
  const bool shrinking = current.passes() && (minimizes_heap() || excess_heap(current).positive());
  std::vector<Bytes> heaps{shrinking ? step_heap(current.setting.heap, -3) : current.setting.heap};
  // A heap far from the user's may meet the goal by accident, where a change would meet it in the user's own.
  const Bytes own = std::min(present_heap_, largest_heap_);
  if (heaps.front() > own * 2 || (heaps.front() < own && !minimizes_heap())) heaps.insert(heaps.begin(), own);

  std::map<std::size_t, Bytes> chosen;
  const std::vector<FlagChange> changes =
      changes_to_try(request_.scenario.jvm, current.setting, request_.goal);
  const TrialCases first(cases_.begin(), cases_.begin() + screening_cases);
  for (const Bytes heap : heaps) {
    const TuneSetting unchanged = current.setting.with_heap(heap);
    const TuneCandidate yardstick =
        rate(unchanged, trials_.run({unchanged}, first, TrialLoad::with_margin).front());
    std::vector<std::tuple<double, double, double, std::size_t>> ranking;
    for (std::size_t i = 0; i < changes.size(); ++i) {
      if (time_is_up() && (current.passes() || i >= changes_always_screened)) break;
      const TuneSetting setting = unchanged.with(changes[i]);
      const TuneCandidate rated =
          rate(setting, trials_.run({setting}, first, TrialLoad::with_margin).front());
      const bool no_effect = rated.miss == yardstick.miss && rated.gc_cpu == yardstick.gc_cpu;
      if (!no_effect && rated.miss <= yardstick.miss)
        ranking.emplace_back(rated.miss, rated.value, rated.gc_cpu, i);
    }
    std::sort(ranking.begin(), ranking.end());
    std::set<std::string> names;
    for (const auto& [miss, value, gc_cpu, i] : ranking) {
      if (names.size() < finalists_per_heap && names.insert(changes[i].name).second) chosen.emplace(i, heap);
    }
  }
  std::vector<TuneSetting> settings;
  settings.reserve(chosen.size());
  for (const auto& [i, heap] : chosen) settings.push_back(current.setting.with_heap(heap).with(changes[i]));
  return settings;
}

std::optional<TuneCandidate> FlagSearch::best_change(const TuneCandidate& current) {
  std::optional<TuneCandidate> best;
  for (const TuneSetting& setting : promising_changes(current)) {
    if (time_is_up() && best && best->passes()) break;
    const TuneCandidate candidate = time_is_up() ? judge(setting) : best_heap(setting);
    // Plainer changes come first, and win where two are close.
    if (clearly_better(candidate, current) && (!best || clearly_better(candidate, *best, 0.5)))
      best = candidate;
  }
  return best;
}

TuneCandidate FlagSearch::without_needless_changes(TuneCandidate current) {
  const TuneCandidate fullest = current;
  for (const FlagChange& change : fullest.setting.changes) {
    if (change.name == "collector" || time_is_up()) continue;
    TuneCandidate plainer = best_heap(current.setting.without(change.name));
    if (!clearly_better(fullest, plainer)) current = std::move(plainer);
  }
  return current;
}

TuneCandidate FlagSearch::improve(const TuneSetting& start) {
  TuneCandidate current = best_heap(start);
  for (int round = 0; round < most_changes_tried && ((round == 0 && !current.passes()) || !time_is_up());
       ++round) {
    const std::optional<TuneCandidate> better = best_change(current);
    if (!better) break;
    current = *better;
  }
  return without_needless_changes(current);
}

TuneCandidate FlagSearch::mend(const TuneSetting& failed) {
  if (!time_is_up()) return improve(failed);
  for (int steps = 2; steps <= coarse_heap_steps; steps *= 2) {
    TuneCandidate larger = judge(failed.with_heap(std::min(step_heap(failed.heap, steps), largest_heap_)));
    if (larger.passes()) return larger;
  }
  return judge(failed);
}

}  // namespace heapcast
