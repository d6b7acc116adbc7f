#include "tools/report/html/pause_trace.hpp"

#include <algorithm>
#include <tuple>

namespace heapcast::html {

void PauseTrace::on_workers(int /*id*/, std::span<const WorkerRecord> workers) {
  next_workers_.assign(workers.begin(), workers.end());
}

void PauseTrace::on_pause(const PauseRecord& pause) {
  const PauseSteps steps = steps_of(pause, next_workers_, degenerated_.take());
  sums_.at(static_cast<std::size_t>(pause.kind)).add(pause, steps);
  const auto detail = [&] { return DetailedPause{pause, next_workers_, steps}; };
  const auto keep_if_long = [&](Longest& longest) {
    constexpr std::size_t kept = 100;
    if (longest.size() == kept) {
      if (pause.duration <= longest.begin()->first) return;
      longest.erase(longest.begin());
    }
    longest.emplace(pause.duration, detail());
  };

  spread_.offer({pause.start, static_cast<int>(pause.kind), pause.duration.real()}, detail);
  keep_if_long(longest_);
  if (pause.is_full_gc() || pause.upgraded_to_full) {
    keep_if_long(longest_full_);
    full_gcs_.offer({pause.start, 0, pause.duration.real()}, [&] { return pause.duration; });
  }
  next_workers_.clear();
  distribution_.add(pause);
  utilisation_.add_stop(pause.start, pause.duration);
  with_stalls_.add_stop(pause.start, pause.duration);
}

void PauseTrace::on_stall(Duration start, Duration duration) {
  stalled_ |= duration.positive();
  with_stalls_.add_stop(start, duration);
}

std::vector<const DetailedPause*> PauseTrace::detailed() const {
  std::vector<const DetailedPause*> pauses;
  for (const auto& entry : spread_.entries()) pauses.push_back(&entry.item);
  for (const Longest* longest : {&longest_, &longest_full_}) {
    for (const auto& [length, pause] : *longest) pauses.push_back(&pause);
  }
  const auto identity = [](const DetailedPause* pause) {
    return std::tuple(pause->record.start, pause->record.id, pause->record.kind, pause->record.duration);
  };
  std::sort(pauses.begin(), pauses.end(), [&](auto* a, auto* b) { return identity(a) < identity(b); });
  const auto same = [&](auto* a, auto* b) { return identity(a) == identity(b); };
  pauses.erase(std::unique(pauses.begin(), pauses.end(), same), pauses.end());
  return pauses;
}

}  // namespace heapcast::html
