#include "models/collectors/parts/generations/sizes.hpp"

#include <bit>

#include "models/jvm/flag_value.hpp"
#include "models/jvm/shared_ergonomics.hpp"

namespace heapcast::generations {

namespace {

// HotSpot's. A page of the card table covers this much of the heap.
constexpr Bytes heap_alignment = mib(2);
constexpr Bytes builtin_old_size{5452592};
constexpr int young_spaces = 3;

Bytes region_for_heap(Bytes heap) {
  constexpr int fewest_regions = 256;
  const auto size = static_cast<std::uint64_t>(std::max(heap / fewest_regions, kib(16)).count());
  return Bytes(static_cast<std::int64_t>(std::bit_floor(size)));
}

class YoungSizer {
 public:
  YoungSizer(FlagSet& flags, Bytes alignment)
      : flags_(flags),
        bounds_{.alignment = alignment},
        smallest_(alignment * young_spaces),
        initial_(flags.size("NewSize")),
        most_(flags.size("MaxNewSize")) {}

  void run() {
    make_room_for_spaces();
    bound_given_sizes();
    make_room_for_old();
    const Bytes heap = flags_.size("MaxHeapSize");
    if (!flags_.given("MaxNewSize")) most_ = std::max(young_part_of(heap), initial_);
    if (flags_.size("InitialHeapSize") == heap) {
      initial_ = most_ = flags_.given("NewSize") ? initial_ : most_;
    } else if (!flags_.given("NewSize")) {
      initial_ = std::clamp(young_part_of(flags_.size("InitialHeapSize")), initial_, most_);
    }
    flags_.set("NewSize", initial_);
    flags_.set("MaxNewSize", most_);
  }

 private:
  Bytes young_part_of(Bytes heap) const {
    return std::max(bounds_.down(heap / (flags_.integer("NewRatio") + 1)), bounds_.alignment);
  }

  void make_room_for_spaces() {
    const Bytes least = align_up(smallest_ + bounds_.alignment, heap_alignment);
    for (const auto* name : {"MaxHeapSize", "InitialHeapSize", "MinHeapSize"})
      flags_.set(name, std::max(flags_.size(name), least));
  }

  void bound_given_sizes() {
    const Bytes heap = flags_.size(flags_.given("NewSize") ? "InitialHeapSize" : "MaxHeapSize");
    if (flags_.given("NewSize") && initial_ >= heap) {
      flags_.warn("the young generation (-Xmn or NewSize) cannot be as large as the heap at its start, {}",
                  flag_size_text(heap));
    }
    initial_ = std::max(smallest_, bounds_.down(std::min(initial_, heap - bounds_.alignment)));
    most_ = std::max(initial_, bounds_.down(std::min(most_, flags_.size("MaxHeapSize") - bounds_.alignment)));
  }

  /// JDK 25 has no default size for the old generation.
  void make_room_for_old() {
    const Bytes both = initial_ + bounds_.down(builtin_old_size);
    const Bytes heap = flags_.size("MaxHeapSize");
    if (both <= heap || flags_.release >= 25) return;
    if (!flags_.given("MaxHeapSize")) return flags_.set("MaxHeapSize", align_up(both, heap_alignment));
    initial_ = std::max(smallest_, bounds_.down(Bytes::truncated(initial_.real() * (heap / both))));
  }

  FlagSet& flags_;
  Bounds bounds_;
  Bytes smallest_;
  Bytes initial_;
  Bytes most_;
};

}  // namespace

void choose_generation_sizes(FlagSet& flags, Bytes memory, Bytes alignment) {
  if (flags.integer("NewRatio") == 0) flags.refuse("NewRatio=0 leaves no old generation; give 1 or more");
  const Bytes growth_step = align_up(flags.size("MinHeapDeltaBytes"), alignment);
  choose_heap_sizes(flags, memory, heap_alignment);
  align_heap_sizes(flags, region_for_heap(flags.size("MaxHeapSize")), heap_alignment);
  flags.set("MinHeapDeltaBytes", growth_step);
  YoungSizer(flags, alignment).run();
  flags.warn_if_defeated("NewRatio", flags.given("NewSize") && flags.given("MaxNewSize"), "-Xmn");
  check_tlab_sizes(flags, gib(16));
  if (const std::int64_t most = floor_div(flags.size("MaxHeapSize"), alignment);
      flags.given("SurvivorRatio") && flags.integer("SurvivorRatio") > most) {
    flags.refuse("SurvivorRatio can be at most {} with this heap", most);
  }
}

Bounds bounds_of(const Jvm& jvm, Bytes alignment) {
  Bounds bounds{.young = {alignment * young_spaces, jvm.size("NewSize"), jvm.size("MaxNewSize")},
                .alignment = alignment};
  auto& [young, old, unused] = bounds;
  const Bytes least_heap = jvm.size("MinHeapSize");
  const int jdk = jvm.release().feature;
  if (least_heap == jvm.size("MaxHeapSize")) {
    young.least = young.initial;
  } else if (jvm.given("NewSize")) {
    young.least = std::max(young.least, std::min(young.initial, least_heap - alignment));
  } else if (jdk >= 25) {
    young.least =
        std::clamp(bounds.down(least_heap / (jvm.integer("NewRatio") + 1)), young.least, young.initial);
  }
  old.most = std::max(jvm.size("MaxHeapSize") - young.most, alignment);
  old.initial = std::clamp(jvm.size("InitialHeapSize") - young.initial, alignment, old.most);
  old.least = jdk == 11 ? alignment : std::clamp(least_heap - young.least, alignment, old.initial);
  return bounds;
}

Bytes region_size_of(const Jvm& jvm) {
  return region_for_heap(jvm.size("MaxHeapSize"));
}

}  // namespace heapcast::generations
