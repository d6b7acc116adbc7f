#include "tools/analysis/fit/header_flags.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"

namespace heapcast::fit {
namespace {

// JDK 8 lists what its ergonomics chose beside what it was given. The heap's sizes are followed like those of
// any log, and the rest of the first list has no effect here.
constexpr std::string_view left_out_flags =
    "MaxHeapSize InitialHeapSize OldSize MarkStackSize CompressedClassSpaceSize ManagementServer "
    "CICompilerCount UseLargePagesIndividualAllocation UseFastUnorderedTimeStamps";
constexpr std::string_view perhaps_chosen_flags =
    "NewSize MaxNewSize MaxTenuringThreshold UseCompressedOops UseCompressedClassPointers ConcGCThreads "
    "MinHeapDeltaBytes";

bool is_left_out(const std::string& word) {
  const std::string_view name = flag_name_of(word);
  // A free list counts its buffers in blocks.
  return lists_name(left_out_flags, name) || word == "-XX:OldPLABSize=16" ||
         collector_selected_by(name) != nullptr;
}

/// But for the least heap, which follows a given young generation.
bool same_values(const Jvm& a, const Jvm& b) {
  return std::ranges::equal(a.settings(), b.settings(), [](const auto& x, const auto& y) {
    return x.second.value == y.second.value || x.first == "MinHeapSize";
  });
}

class HeaderFollower {
 public:
  explicit HeaderFollower(Calibration& calibration)
      : launch_(calibration.scenario.jvm), warnings_(calibration.warnings), given_(launch_.flags) {}

  void add(const std::string& word) {
    JvmLaunch changed = launch_;
    changed.flags = add_flags(launch_.flags, {word});
    try {
      const Jvm after(changed);
      const bool was_given = std::ranges::any_of(
          given_, [&](const std::string& each) { return flag_name_of(each) == flag_name_of(word); });
      if (was_given && same_values(after, Jvm(launch_))) return;
      if (was_given) {
        warnings_.push_back(fmt::format(
            "the flags that you gave for {} disagree with the log, which shows {}; going by the log",
            flag_name_of(word), word));
      }
      launch_ = std::move(changed);
    } catch (const InputError& refusal) {
      warnings_.push_back(fmt::format("the log lists {:.80}, which is ignored: {}", word, refusal.what()));
    }
  }

  /// Returns whether it stays.
  bool drop_if_chosen(const std::string& word) {
    JvmLaunch without = launch_;
    if (std::ranges::count(given_, word) > 0 || std::erase(without.flags, word) == 0) return false;
    try {
      if (!same_values(Jvm(without), Jvm(launch_))) return true;
    } catch (const InputError&) {
      return true;
    }
    launch_ = std::move(without);
    return false;
  }

 private:
  JvmLaunch& launch_;
  std::vector<std::string>& warnings_;
  std::vector<std::string> given_;
};

}  // namespace

void follow_header_flags(const LogHeader& header, Calibration& calibration) {
  std::vector<std::string> words = header.flags;
  std::erase_if(words, is_left_out);
  // They are sorted by name, and an unlock flag must come before what it unlocks.
  std::stable_partition(words.begin(), words.end(),
                        [](const std::string& word) { return word.starts_with("-XX:+Unlock"); });
  HeaderFollower follower(calibration);
  for (const std::string& word : words) follower.add(word);

  bool young_was_given = false;
  std::ranges::reverse(words);
  for (const std::string& word : words) {
    const std::string_view name = flag_name_of(word);
    if (!lists_name(perhaps_chosen_flags, name) && !name.ends_with("HeapRegionSize")) continue;
    if (name == "MaxNewSize" && young_was_given) continue;  // -Xmn sets both
    young_was_given |= follower.drop_if_chosen(word) && name == "NewSize";
  }
}

}  // namespace heapcast::fit
