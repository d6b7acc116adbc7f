#include "tools/analysis/tune/setting.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast {
namespace {

constexpr Bytes smallest_tuned_heap = mib(8);
// Beyond this share of the heap, a young generation leaves the old one too little to be safe (a guess).
constexpr double most_young_share = 0.75;

std::vector<std::string> size_flag(std::string_view name, Bytes size) {
  return flag_word(name, flag_size_text(align_up(size, mib(1))));
}

/// Sixteen steps to each doubling. A JVM rounds its heap to 2 MiB.
Bytes heap_step_above(Bytes size) {
  const auto octave = std::bit_floor(static_cast<std::uint64_t>(size.count()));
  return std::max(Bytes(static_cast<std::int64_t>(octave / 16)), mib(2));
}

}  // namespace

TuneSetting TuneSetting::with(const FlagChange& change) const {
  TuneSetting changed = without(change.name);
  changed.changes.push_back(change);
  return changed;
}

TuneSetting TuneSetting::without(const std::string& name) const {
  TuneSetting changed = *this;
  std::erase_if(changed.changes, [&](const FlagChange& change) { return change.name == name; });
  return changed;
}

TuneSetting present_setting(const JvmLaunch& launch) {
  return {Jvm(launch).size("MaxHeapSize")};
}

std::vector<std::string> flags_with(const JvmLaunch& launch, const TuneSetting& setting) {
  std::vector<std::string> flags = launch.flags;
  const Jvm present(launch);
  if (setting.heap != present.size("MaxHeapSize")) {
    const std::string size = flag_size_text(setting.heap);
    if (present.size("InitialHeapSize") == present.size("MaxHeapSize"))
      flags = add_flags(flags, {"-Xms" + size});
    flags = add_flags(flags, {"-Xmx" + size});
    const bool has_xmn = std::ranges::count(flags, "Xmn", flag_name_of) > 0;
    if (has_xmn && present.size("NewSize") > setting.heap * most_young_share &&
        setting.heap < present.size("MaxHeapSize"))
      flags = add_flags(flags, size_flag("Xmn", setting.heap * most_young_share));
  }
  for (const FlagChange& change : setting.changes) {
    std::erase_if(flags, [&](const std::string& word) {
      return std::count(change.removed.begin(), change.removed.end(), flag_name_of(word)) > 0;
    });
  }
  for (FlagChange change : setting.changes) {
    // -Xms without a size stands for the heap's.
    std::replace(change.added.begin(), change.added.end(), std::string("-Xms"),
                 "-Xms" + flag_size_text(setting.heap));
    if (change.share_of_heap > 0) change.added = size_flag(change.name, setting.heap * change.share_of_heap);
    flags = add_flags(flags, change.added);
  }
  return flags;
}

Bytes step_heap(Bytes size, int steps) {
  for (; steps > 0; --steps) size = align_up(size + Bytes(1), heap_step_above(size));
  for (; steps < 0 && size > smallest_tuned_heap; ++steps) {
    const Bytes step = heap_step_above(size - Bytes(1));
    size = step * floor_div(size - Bytes(1), step);
  }
  return size;
}

}  // namespace heapcast
