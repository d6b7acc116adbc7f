#include "tools/collectors/parts/diagnosis/live_trend.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

#include "models/collectors/registry.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/statistics.hpp"

namespace heapcast {
namespace {

using Readings = std::span<const LiveReading>;

// All of these are rules of thumb.
constexpr std::size_t most_readings_kept = 512;
constexpr std::size_t most_readings_compared = 60;
constexpr std::size_t fewest_readings = 5;
constexpr double warm_up_share = 1.0 / 3;   // of the allocation
constexpr double steady_rise_share = 0.85;  // of all pairs of readings
constexpr double lasting_pace = 0.4;        // of the earlier rise, which the later one must keep
constexpr double least_rise_of_live = 0.1;
constexpr double least_rise_of_heap = 0.01;
constexpr Bytes least_rise = mib(4);
constexpr Duration shortest_leak = seconds(3);  // any program fills its structures as it starts
constexpr double least_sigma = 0.12;
constexpr int pauses_until_trough = 12;  // the mixed pauses are over by then
constexpr int fewest_pauses_of_last_trough = 3;

/// A straight line that outliers do not move: the median of the slopes between all pairs.
struct Rise {
  double per_byte = 0;
  double per_second = 0;
  double rising_share = 0;  ///< of the pairs
  Bytes in_all;
};

Rise rise_of(Readings readings) {
  std::vector<double> per_byte;
  std::vector<double> per_second;
  for (const LiveReading& early : readings) {
    for (const LiveReading& late : readings) {
      if (late.allocated <= early.allocated || late.time <= early.time) continue;
      per_byte.push_back((late.live - early.live) / (late.allocated - early.allocated));
      per_second.push_back((late.live - early.live).real() / to_seconds(late.time - early.time));
    }
  }
  if (per_byte.empty()) return {};
  const auto rising = std::ranges::count_if(per_byte, [](double slope) { return slope > 0; });
  return {median(per_byte), median(per_second),
          static_cast<double>(rising) / static_cast<double>(per_byte.size()),
          (readings.back().allocated - readings.front().allocated) * median(per_byte)};
}

/// Evenly over the allocation, so that a run's last, thrashing seconds do not outvote the rest.
std::vector<LiveReading> after_warm_up(Readings readings) {
  const Bytes end = readings.back().allocated;
  const Bytes step =
      (end - std::max(end * warm_up_share, readings.front().allocated)) / most_readings_compared;
  std::vector<LiveReading> later;
  for (const LiveReading& reading : readings) {
    if (reading.allocated >= (later.empty() ? end * warm_up_share : later.back().allocated + step))
      later.push_back(reading);
  }
  return later;
}

bool is_marked(const Rise& rise, Bytes live, Bytes heap) {
  return rise.in_all >= std::max({live * least_rise_of_live, heap * least_rise_of_heap, least_rise});
}

void judge(LiveTrend& trend, Bytes heap) {
  using enum LiveTrend::Kind;
  const std::vector<LiveReading> later = after_warm_up(trend.readings);
  const Rise rise = rise_of(later);
  const std::size_t half = later.size() / 2;
  const Rise early = rise_of(Readings(later).first(half + 1));
  const Rise late = rise_of(Readings(later).subspan(half));
  if (!is_marked(rise, trend.latest, heap) || late.per_byte < early.per_byte * lasting_pace) {
    const bool grew = trend.readings.front().live < trend.latest * (1 - least_rise_of_live) &&
                      late.in_all < trend.latest * least_rise_of_live;
    trend.kind = grew ? levelled : steady;
    return;
  }
  const bool brief = later.size() < fewest_readings || later.back().time - later.front().time < shortest_leak;
  trend.kind = brief || rise.rising_share < steady_rise_share ? unsure : leak;
  if (trend.kind != leak) return;
  trend.rise = {later.front(), later.back()};
  trend.rate = {rise.per_second};
  trend.share = std::min(rise.per_byte, 1.0);
  trend.sigma = std::min(1.0, std::hypot(least_sigma, (late.per_byte - early.per_byte) / rise.per_byte / 2));
}

}  // namespace

std::string LiveTrend::in_words() const {
  const bool exact = !readings.empty() && readings.back().exact;
  const std::string source = counted(std::ssize(readings), exact ? "Full GC" : "marking cycle");
  if (kind == Kind::leak) {
    return fmt::format("The live set climbs from {} to {} within {}, or by about {}, as measured by {}.",
                       human_size(rise.before.live), human_size(rise.after.live),
                       human_duration(rise.after.time - rise.before.time), human_rate(rate), source);
  }
  if (readings.empty()) {
    return fmt::format(
        "The old generation was never collected, so the live set is only known to be at most {}{}.",
        human_size(latest), kind == Kind::unsure ? ", and that figure rises" : "");
  }
  const std::string_view course =
      kind == Kind::unsure     ? "It rises, but too unevenly or too briefly to call that a leak"
      : kind == Kind::levelled ? "It grew and then held, as a cache that fills does"
      : readings.size() > 2    ? "It does not grow"
                               : "That is too few collections to show a trend";
  // A program may drop its data before its last collection, and a heap has to hold the most.
  const std::string peak =
      most > latest * 2 ? fmt::format(" Earlier in the run it was up to {}.", human_size(most)) : "";
  return fmt::format("The live set is {}{}, as measured by the last of {}.{} {}.", exact ? "" : "at most ",
                     human_size(latest), source, peak, course);
}

void LiveWatch::Series::add(const LiveReading& reading) {
  if (offered++ % stride != 0) return;
  kept.push_back(reading);
  if (kept.size() < most_readings_kept) return;
  for (std::size_t i = 0; i < kept.size() / 2; ++i) kept[i] = kept[2 * i];
  kept.resize(kept.size() / 2);
  stride *= 2;
}

LiveReading LiveWatch::note_heap(Duration time, const HeapUsage& heap) {
  const LiveReading before = last_.value_or(LiveReading());
  committed_ = std::max(committed_, heap.committed);
  last_ = {time, before.allocated + std::max(heap.used.before - before.live, Bytes()), heap.used.after};
  return *last_;
}

void LiveWatch::on_pause(const PauseRecord& pause) {
  if (!pause.heap) return;
  LiveReading reading = note_heap(pause.end(), *pause.heap);
  if (pause.is(Role::aside)) return;
  collections_.add(reading);
  most_after_gc_ = std::max(most_after_gc_, reading.live);
  if (pause.is_full_gc() || pause.upgraded_to_full) {
    reading.exact = true;
    full_gcs_.add(reading);
    trough_.reset();
    pauses_in_trough_ = -1;
  } else if (pause.is(Role::collects_young)) {
    has_young_pauses_ = true;
    if (pauses_in_trough_ < 0) return;
    if (!trough_ || reading.live < trough_->live) trough_ = reading;
    if (++pauses_in_trough_ < pauses_until_trough) return;
    markings_.add(*std::exchange(trough_, std::nullopt));
    pauses_in_trough_ = -1;
  }
}

void LiveWatch::on_phase(const PhaseRecord& phase) {
  const Roles roles = roles_of(phase);
  if (roles.has(Role::marks) && (roles.has(Role::collects_old) || !roles.has(Role::collects_young)))
    marking_old_ = phase.id;
  if (phase.heap && !roles.has(Role::aside)) note_heap(phase.end(), *phase.heap);
}

void LiveWatch::on_cycle(const CycleRecord& cycle) {
  if (cycle.outcome == CycleOutcome::undone || cycle.outcome == CycleOutcome::cancelled || !last_) return;
  if (has_young_pauses_) {
    // Only the pauses after a marking free the garbage that it has found.
    if (trough_) markings_.add(*std::exchange(trough_, std::nullopt));
    pauses_in_trough_ = 0;
    return;
  }
  if (last_->time < cycle.start) return;  // it was interrupted
  collections_.add(*last_);
  most_after_gc_ = std::max(most_after_gc_, last_->live);
  if (marking_old_ == cycle.id)
    markings_.add({cycle.end(), last_->allocated, cycle.live.value_or(last_->live)});
}

// The two kinds lie at different levels, so a trend is read from one alone: that which spans more of the run.
std::vector<LiveReading> LiveWatch::best_readings() const {
  std::vector<LiveReading> marked = given_.empty() ? markings_.kept : given_;
  if (given_.empty() && trough_ && pauses_in_trough_ >= fewest_pauses_of_last_trough)
    marked.push_back(*trough_);
  const auto reach = [](Readings readings) {
    if (readings.empty()) return -1.0;
    const double count = std::min(1.0, static_cast<double>(readings.size()) / fewest_readings);
    return count * (readings.back().allocated - readings.front().allocated).real();
  };
  constexpr double preference_for_exact = 1.5;
  return !full_gcs_.kept.empty() && reach(full_gcs_.kept) * preference_for_exact >= reach(marked)
             ? full_gcs_.kept
             : marked;
}

LiveTrend LiveWatch::trend() const {
  LiveTrend trend{
      .readings = best_readings(), .latest = last_ ? last_->live : Bytes(), .most = most_after_gc_};
  if (!trend.readings.empty()) {
    trend.latest = trend.readings.back().live;
    trend.most = std::ranges::max(trend.readings, {}, &LiveReading::live).live;
    for (const LiveReading& reading : full_gcs_.kept) trend.most = std::max(trend.most, reading.live);
    judge(trend, committed_);
    // Two marking cycles may hide a rise behind their garbage, and two Full GCs do not.
    const std::size_t enough = trend.readings.back().exact ? 2 : 3;
    if (after_warm_up(trend.readings).size() >= enough) return trend;
  }
  // Too little has collected the old generation for a trend of its own.
  const bool rises = !collections_.kept.empty() &&
                     is_marked(rise_of(after_warm_up(collections_.kept)), trend.latest, committed_);
  if (rises) trend.kind = LiveTrend::Kind::unsure;
  return trend;
}

}  // namespace heapcast
