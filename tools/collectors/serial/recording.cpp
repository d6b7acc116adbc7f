#include "tools/collectors/serial/recording.hpp"

#include <algorithm>
#include <numeric>
#include <set>

namespace heapcast::serial {

namespace {

/// A recording has only the heap's totals. The spaces follow from them, from the flags and from the ages.
class SpaceFollower {
 public:
  explicit SpaceFollower(const jfr::RecordedJvm& jvm)
      : least_young_(Bytes::rounded(jvm.number("NewSize", 0))),
        most_young_(Bytes::rounded(jvm.number("MaxNewSize", 0))),
        new_ratio_(std::max(jvm.number("NewRatio", 2), 1.0)),
        survivor_ratio_(std::max(jvm.number("SurvivorRatio", 8), 1.0)),
        young_(least_young_) {}

  bool knows_sizes() const { return least_young_.positive() && most_young_ >= least_young_; }

  /// `follows` says whether this was shown the pause before.
  void add_spaces(PauseRecord& pause, Bytes committed_before, bool follows, bool is_first) {
    const Change<Bytes> used = pause.heap->used;
    if (!follows && !is_first) resize_young(committed_before);
    const SpaceSizes before = capacities(committed_before);
    if (!follows) {
      const Bytes rest = std::max(used.before - before.eden, Bytes());
      used_ = {.from = is_first ? Bytes() : std::min(rest, survivors_of(pause)), .old = rest};
      used_.old -= used_.from;
    }
    Spaces spaces{.survivor = {std::min(used_.from, used.before)}};
    spaces.eden.before = std::clamp(used.before - spaces.survivor.before - used_.old, Bytes(), before.eden);
    spaces.old.before = used.before - spaces.eden.before - spaces.survivor.before;

    if (pause.is_full_gc()) {
      used_ = {.old = std::min(used.after, std::max(before.old, spaces.old.before))};
      used_.eden = used.after - used_.old;
      if (!used_.eden.positive() || pause.heap->committed > committed_before)
        resize_young(pause.heap->committed);
    } else {
      const bool stays = pause.evacuation_failed || used.after >= used.before;
      used_ = {.eden = stays ? std::min(spaces.eden.before, used.after) : Bytes()};
      used_.from = std::min(stays ? spaces.survivor.before : survivors_of(pause), used.after - used_.eden);
      used_.old = used.after - used_.eden - used_.from;
    }
    const SpaceSizes after = capacities(pause.heap->committed);
    spaces.eden.after = used_.eden;
    spaces.survivor.after = used_.from;
    spaces.old.after = used_.old;
    spaces.eden_capacity = after.eden;
    spaces.survivor_capacity = after.from;
    pause.spaces = spaces;
    pause.capacities = {before, after};
  }

 private:
  static constexpr Bytes grain = kib(64);

  static Bytes survivors_of(const PauseRecord& pause) {
    return pause.ages ? std::accumulate(pause.ages->begin(), pause.ages->end(), Bytes()) : Bytes();
  }

  /// What is committed leaves out the empty survivor space.
  void resize_young(Bytes committed) {
    const Bytes by_ratio = committed / (new_ratio_ + 1 - 1 / (survivor_ratio_ + 2));
    young_ = std::clamp(align_up(by_ratio - grain / 2, grain), least_young_, most_young_);
  }

  SpaceSizes capacities(Bytes committed) const {
    const Bytes survivor = std::max(grain * floor_div(young_ / (survivor_ratio_ + 2), grain), grain);
    const Bytes eden = std::max(young_ - survivor * 2, grain);
    return {.eden = eden, .from = survivor, .old = std::max(committed - eden - survivor, grain)};
  }

  Bytes least_young_;
  Bytes most_young_;
  double new_ratio_;
  double survivor_ratio_;
  Bytes young_;
  SpaceSizes used_;  ///< after the last pause
};

class RecordedSerial final : public RecordingReader {
 public:
  /// Other collectors have had "SerialOld" for their Full GCs, but only beside their own young one.
  bool owns(std::string_view name) const override { return name == "DefNew"; }

  void listen(jfr::Listeners& listeners) override {
    listeners.emplace("jdk.PromotionFailed",
                      [this](const jfr::Value& event) { failed_.insert(collection_id(event)); });
  }

  void write(const RecordedRun& run, GcLog& log) override {
    SpaceFollower follower(run.jvm);
    const auto add = [&](const RecordedCollection& collection, PauseKind kind, Bytes committed_next) {
      const bool follows =
          !log.pauses.empty() && log.pauses.back().spaces && log.pauses.back().id + 1 == collection.id;
      PauseRecord& pause = log.pauses.emplace_back(whole_pause(collection, kind));
      pause.evacuation_failed = failed_.contains(pause.id);
      if (!pause.heap) return;
      // A Full GC is recorded before it resizes the heap.
      if (pause.is_full_gc() && committed_next.positive()) pause.heap->committed = committed_next;
      if (!follower.knows_sizes()) return;
      follower.add_spaces(pause, collection.committed_before, follows, collection.id == 0);
      if (!pause.is_full_gc())
        add_tenuring(collection, run.jvm, survivor_goal(run.jvm, *pause.spaces), pause);
    };
    for (auto each = run.collections.begin(); each != run.collections.end(); ++each) {
      const bool full = each->name != "DefNew";
      if (full && each->heap && !log.pauses.empty() && log.pauses.back().id + 2 == each->id)
        add(refused_young_pause(*each), PauseKind::young, {});
      const bool has_next = each + 1 != run.collections.end() && each[1].id <= each->id + 2;
      add(*each, full ? PauseKind::full : PauseKind::young, has_next ? each[1].committed_before : Bytes());
    }
  }

 private:
  /// Until JDK 21, one that gives way to a Full GC at once takes a number and is logged, but is not recorded.
  static RecordedCollection refused_young_pause(const RecordedCollection& full) {
    const Bytes used = full.heap->used.before;
    return {.id = full.id - 1,
            .cause = full.cause,
            .start = full.start,
            .heap = HeapUsage{{used, used}, full.committed_before},
            .committed_before = full.committed_before};
  }

  std::set<int> failed_;
};

}  // namespace

std::unique_ptr<RecordingReader> make_recording_reader() {
  return std::make_unique<RecordedSerial>();
}

}  // namespace heapcast::serial
