#include "sim/workers/gang.hpp"

#include <algorithm>
#include <queue>

namespace heapcast {
namespace {

constexpr int root_tasks_per_worker = 2;
constexpr int steal_attempts = 4;  // victims looked at; the richest is robbed
// A worker keeps its last few tasks to itself, so less than this many steals' worth is never split.
constexpr int steals_worth_of_smallest_loot = 8;

class GangRun {
 public:
  GangRun(const GangWork& work, const GangSettings& settings, Random& random)
      : work_(work),
        settings_(settings),
        random_(random),
        shifts_(settings.workers),
        stealable_from_(settings.workers),
        unclaimed_(work.parallel),
        tasks_left_(root_tasks_per_worker * settings.workers) {}

  std::vector<Shift> play() && {
    for (int worker = 0; worker < settings_.workers; ++worker) {
      shifts_[worker].start = shifts_[worker].end = settings_.start_interval * worker;
    }
    if (work_.serial.positive()) take(0, work_.serial);
    const Duration chain_end = shifts_[0].end;
    for (int worker = 0; worker < settings_.workers; ++worker) {
      shifts_[worker].end = stealable_from_[worker] = std::max(shifts_[worker].end, chain_end);
      idle_at_.emplace(shifts_[worker].end, worker);
    }
    while (!idle_at_.empty()) {
      const auto [time, worker] = idle_at_.top();
      idle_at_.pop();
      const bool robbed_since = time != shifts_[worker].end;
      if (!robbed_since && (claim(worker) || steal(worker))) idle_at_.emplace(shifts_[worker].end, worker);
    }
    return std::move(shifts_);
  }

 private:
  void take(int worker, Duration amount) {
    Shift& shift = shifts_[worker];
    if (!shift.working.positive()) shift.end += work_.setup;
    stealable_from_[worker] = shift.end;
    shift.working += amount;
    shift.end += amount;
  }

  bool claim(int worker) {
    if (!unclaimed_.positive()) return false;
    const double share = tasks_left_ == 1 ? 1 : std::min(1.0, random_.uniform(0.1, 1.9) / tasks_left_);
    const Duration amount = std::clamp(unclaimed_ * share, Duration(1), unclaimed_);
    tasks_left_ = std::max(1, tasks_left_ - 1);
    unclaimed_ -= amount;
    take(worker, amount);
    return true;
  }

  bool steal(int thief) {
    const Duration now = shifts_[thief].end + settings_.steal;
    const auto loot_of = [&](int victim) {
      return (shifts_[victim].end - std::max(now, stealable_from_[victim])) / 2;
    };
    const Duration smallest = std::max(settings_.steal * steals_worth_of_smallest_loot, microseconds(1));
    int victim = thief;
    const int first = random_.below(settings_.workers);
    Duration loot = loot_of(victim);
    for (int tried = 0, other = first; tried < settings_.workers && !nothing_to_steal_; ++tried) {
      if (tried >= steal_attempts && loot >= smallest) break;
      if (const Duration theirs = loot_of(other); theirs > loot) {
        victim = other;
        loot = theirs;
      }
      if (++other == settings_.workers) other = 0;
    }
    nothing_to_steal_ = loot < smallest;
    if (nothing_to_steal_) return false;

    shifts_[victim].working -= loot;
    shifts_[victim].end -= loot;
    idle_at_.emplace(shifts_[victim].end, victim);
    shifts_[thief].stealing += settings_.steal;
    shifts_[thief].end = now;
    ++shifts_[thief].steals;
    take(thief, loot);
    return true;
  }

  using Idle = std::pair<Duration, int>;

  const GangWork& work_;
  const GangSettings& settings_;
  Random& random_;
  std::vector<Shift> shifts_;
  std::vector<Duration> stealable_from_;
  std::priority_queue<Idle, std::vector<Idle>, std::greater<>> idle_at_;
  Duration unclaimed_;
  int tasks_left_;
  bool nothing_to_steal_ = false;  ///< loot only dwindles, so later thieves need not look
};

}  // namespace

GangResult run_gang(const GangWork& work, const GangSettings& settings, Random& random) {
  const double crowding = std::max(1.0, settings.workers / settings.cpus);
  const GangWork slowed{work.serial, work.parallel * crowding, work.setup * crowding};
  GangResult result{.shifts = GangRun(slowed, settings, random).play()};
  const Duration total = slowed.serial + slowed.parallel;
  for (Shift& shift : result.shifts) {
    shift.share = total.positive() ? shift.working / total : 0;
    result.elapsed = std::max(result.elapsed, shift.end);
  }
  return result;
}

}  // namespace heapcast
