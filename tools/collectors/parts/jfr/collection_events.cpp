#include "tools/collectors/parts/jfr/collection_events.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "tools/collectors/parts/logs/log_format.hpp"
#include "tools/support/text.hpp"

namespace heapcast {

std::string_view CollectionEvents::name_in(const jfr::Value& value) {
  constexpr std::size_t longest_name = 200;
  std::string name(trim(value.text()).substr(0, longest_name));
  std::ranges::replace_if(
      name, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  return *names_.insert(std::move(name)).first;
}

void CollectionEvents::listen(jfr::Listeners& listeners) {
  listeners.emplace("jdk.GCConfiguration", [this](const jfr::Value& event) {
    for (const char* field : {"youngCollector", "oldCollector"})
      collector_names_.insert(name_in(event[field]));
  });
  listeners.emplace("jdk.GarbageCollection", [this](const jfr::Value& event) {
    const RecordedCollection whole{.id = collection_id(event),
                                   .name = name_in(event["name"]),
                                   .cause = name_in(event["cause"]),
                                   .start = event["startTime"].time(),
                                   .duration = event["duration"].span()};
    collector_names_.insert(whole.name);
    by_id_[whole.id].wholes.push_back(whole);
    ++records_;
  });
  listen_to_steps(listeners);
  listen_to_figures(listeners);
}

void CollectionEvents::listen_to_steps(jfr::Listeners& listeners) {
  const auto listen_to = [&](std::string_view type, std::vector<RecordedStep> Numbered::*steps) {
    listeners.emplace(type, [this, steps](const jfr::Value& event) {
      (by_id_[collection_id(event)].*steps)
          .push_back({name_in(event["name"]), event["startTime"].time(), event["duration"].span(),
                      event["eventThread"]["osThreadId"].integer()});
      if (steps != &Numbered::pause_parts) ++records_;
    });
  };
  listen_to("jdk.GCPhasePause", &Numbered::pauses);
  listen_to("jdk.GCPhasePauseLevel1", &Numbered::pause_parts);
  listen_to("jdk.GCPhaseConcurrent", &Numbered::phases);
}

void CollectionEvents::listen_to_figures(jfr::Listeners& listeners) {
  listeners.emplace("jdk.GCHeapSummary", [this](const jfr::Value& event) {
    by_id_[collection_id(event)].heap.push_back({event["startTime"].time(), is_after_collection(event),
                                                 event["heapUsed"].bytes(),
                                                 event["heapSpace"]["committedSize"].bytes()});
  });
  listeners.emplace("jdk.MetaspaceSummary", [this](const jfr::Value& event) {
    const jfr::Value sizes = event["metaspace"];
    by_id_[collection_id(event)].metaspace.push_back({event["startTime"].time(), is_after_collection(event),
                                                      sizes["used"].bytes(), sizes["committed"].bytes()});
  });
  listeners.emplace("jdk.GCCPUTime", [this](const jfr::Value& event) {
    by_id_[collection_id(event)].cpu.push_back({event["userTime"].span(), event["systemTime"].span()});
  });
  listeners.emplace("jdk.YoungGarbageCollection", [this](const jfr::Value& event) {
    by_id_[collection_id(event)].tenuring_threshold =
        static_cast<int>(std::clamp<std::int64_t>(event["tenuringThreshold"].integer(), 0, oldest_age + 1));
  });
  listeners.emplace("jdk.TenuringDistribution", [this](const jfr::Value& event) {
    const std::int64_t age = event["age"].integer();
    if (age > 0 && age <= oldest_age)
      present(by_id_[collection_id(event)].ages).at(age) = event["size"].bytes();
  });
}

void CollectionEvents::share_out(Numbered& events) {
  std::vector<RecordedCollection>& wholes = events.wholes;
  std::ranges::stable_sort(wholes, {}, &RecordedCollection::start);
  const auto index_at = [&](Duration time) {
    const auto next = std::ranges::upper_bound(wholes, time, {}, &RecordedCollection::start);
    return static_cast<std::size_t>(std::max<std::ptrdiff_t>(next - wholes.begin(), 1) - 1);
  };
  const auto share_steps = [&](std::vector<RecordedStep>& steps, auto list) {
    std::ranges::stable_sort(steps, {}, &RecordedStep::start);
    for (const RecordedStep& step : steps) (wholes[index_at(step.start)].*list).push_back(step);
  };
  share_steps(events.pauses, &RecordedCollection::pauses);
  share_steps(events.pause_parts, &RecordedCollection::pause_parts);
  share_steps(events.phases, &RecordedCollection::phases);

  const auto share_pairs = [&](std::vector<Summary>& summaries, auto take) {
    std::ranges::stable_sort(summaries, {}, &Summary::time);
    for (std::size_t i = 1; i < summaries.size(); ++i) {
      if (!summaries[i - 1].after && summaries[i].after)
        take(wholes[index_at(summaries[i].time)], summaries[i - 1], summaries[i]);
    }
  };
  share_pairs(events.heap, [](RecordedCollection& whole, const Summary& before, const Summary& after) {
    whole.heap = {{before.used, after.used}, after.committed};
    whole.committed_before = before.committed;
  });
  share_pairs(events.metaspace, [](RecordedCollection& whole, const Summary& before, const Summary& after) {
    whole.metaspace = {{before.used, after.used}, {before.committed, after.committed}};
  });
  RecordedCollection& first = wholes.front();
  if (events.cpu.size() == first.pauses.size()) first.cpu = events.cpu;
  first.tenuring_threshold = events.tenuring_threshold;
  first.ages = events.ages;
}

std::vector<RecordedCollection> CollectionEvents::take_collections() {
  std::vector<RecordedCollection> all;
  for (; !by_id_.empty(); by_id_.erase(by_id_.begin())) {
    Numbered& events = by_id_.begin()->second;
    if (events.wholes.empty()) continue;  // it was still running when the recording ended
    share_out(events);
    std::ranges::move(events.wholes, std::back_inserter(all));
  }
  std::ranges::stable_sort(all, {}, &RecordedCollection::start);
  return all;
}

}  // namespace heapcast
