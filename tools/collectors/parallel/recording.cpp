#include "tools/collectors/parallel/recording.hpp"

#include <map>
#include <set>

namespace heapcast::parallel {

namespace {

struct SpaceSummary {
  SpaceSizes used;
  SpaceSizes capacity;
};

SpaceSizes recorded_sizes(const jfr::Value& event, std::string_view figure) {
  return {.eden = event["edenSpace"][figure].bytes(),
          .from = event["fromSpace"][figure].bytes(),
          .old = event["oldObjectSpace"][figure].bytes()};
}

void add_spaces(const SpaceSummary& before, const SpaceSummary& after, PauseRecord& pause) {
  pause.spaces = {.eden = {before.used.eden, after.used.eden},
                  .survivor = {before.used.from, after.used.from},
                  .old = {before.used.old, after.used.old},
                  .eden_capacity = after.capacity.eden,
                  .survivor_capacity = after.capacity.from};
  pause.capacities = {before.capacity, after.capacity};
}

class RecordedParallel final : public RecordingReader {
 public:
  bool owns(std::string_view name) const override { return name == "ParallelOld" || name == young_name; }

  void listen(jfr::Listeners& listeners) override {
    listeners.emplace("jdk.PSHeapSummary", [this](const jfr::Value& event) {
      auto& both = spaces_[collection_id(event)];
      const SpaceSummary summary{recorded_sizes(event, "used"), recorded_sizes(event, "size")};
      (is_after_collection(event) ? both.after : both.before).emplace(summary);
    });
    listeners.emplace("jdk.PromotionFailed",
                      [this](const jfr::Value& event) { failed_.insert(collection_id(event)); });
  }

  void write(const RecordedRun& run, GcLog& log) override {
    for (const RecordedCollection& collection : run.collections) {
      const bool young = collection.name == young_name;
      PauseRecord& pause =
          log.pauses.emplace_back(whole_pause(collection, young ? PauseKind::young : PauseKind::full));
      pause.evacuation_failed = failed_.contains(pause.id);
      const auto& [before, after] = spaces_[pause.id];
      if (!before || !after || !pause.heap) continue;
      add_spaces(*before, *after, pause);
      if (young) add_tenuring(collection, run.jvm, after->capacity.from, pause);
    }
  }

 private:
  static constexpr std::string_view young_name = "ParallelScavenge";

  std::map<int, Change<std::optional<SpaceSummary>>> spaces_;
  std::set<int> failed_;
};

}  // namespace

std::unique_ptr<RecordingReader> make_recording_reader() {
  return std::make_unique<RecordedParallel>();
}

}  // namespace heapcast::parallel
