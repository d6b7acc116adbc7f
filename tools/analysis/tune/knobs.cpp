#include "tools/analysis/tune/knobs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>

#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

struct Knob {
  std::string_view flag;
  std::string_view values;
};

// The flags that tuning guides name, at values on either side of HotSpot's default.
constexpr auto g1_knobs = std::to_array<Knob>({
    {"G1ReservePercent", "5 20 30"},
    {"MaxTenuringThreshold", "1 4"},
    {"G1MixedGCCountTarget", "2 16 32"},
    {"G1HeapWastePercent", "1 10"},
    {"G1MaxNewSizePercent", "5 10 20 35 80"},
    {"G1NewSizePercent", "1 20 40"},
    {"G1MixedGCLiveThresholdPercent", "65 95"},
});
constexpr auto shenandoah_knobs = std::to_array<Knob>({
    {"ShenandoahGCHeuristics", "adaptive static compact"},
    {"ShenandoahAllocSpikeFactor", "0 15 30"},
    {"ShenandoahMinFreeThreshold", "5 25 40"},
    {"ShenandoahGarbageThreshold", "10 50"},
    {"ShenandoahEvacReserve", "10"},
});

bool steers_heuristics(std::string_view name) {
  constexpr auto shared = std::to_array<std::string_view>(
      {"Xmn", "NewSize", "MaxNewSize", "NewRatio", "SurvivorRatio", "TargetSurvivorRatio",
       "MaxTenuringThreshold", "MaxGCPauseMillis", "GCPauseIntervalMillis", "GCTimeRatio",
       "InitiatingHeapOccupancyPercent"});
  const bool of_a_collector = name.starts_with("G1") || name.starts_with("Shenandoah");
  return (of_a_collector && find_flag(name) != nullptr) || std::count(shared.begin(), shared.end(), name) > 0;
}

std::optional<double> pause_bound_ms(const Goal& goal) {
  std::optional<double> bound;
  for (const Requirement& requirement : goal.requirements) {
    const std::string_view key = all_figures()[requirement.figure].key;
    const bool of_one_pause = key.find("pause_p") != std::string_view::npos || key == "pause_max_ms";
    if (!of_one_pause || !requirement.is_upper_bound()) continue;
    bound = std::min(bound.value_or(requirement.limit), requirement.limit);
  }
  return bound;
}

std::set<std::int64_t> pause_goals_to_try(const Goal& goal) {
  const auto bound = pause_bound_ms(goal);
  if (!bound) return {5, 20, 50, 200, 1000};
  std::set<std::int64_t> goals;
  // G1 aims its usual pause at the goal, so the longest ones need a goal well under the bound.
  for (const double share : {1.0, 0.8, 0.6, 0.4, 0.2})
    goals.insert(std::max(std::llround(*bound * share), 1LL));
  return goals;
}

class ChangeList {
 public:
  explicit ChangeList(const Jvm& jvm) : jvm_(jvm) {}

  void offer(std::string_view flag, const std::string& value) {
    if (!jvm_.has(flag)) return;
    const FlagDomain& domain = find_flag(flag)->domain;
    const auto parsed = parse_flag_value(domain.type, value);
    if (!in_domain(domain, *parsed) || *parsed == jvm_.settings().find(flag)->second.value) return;
    changes.push_back({std::string(flag), flag_word(flag, value)});
  }
  void offer(const Knob& knob) {
    for (const std::string& value : split(knob.values, ' ')) offer(knob.flag, value);
  }

  std::vector<FlagChange> changes;

 private:
  const Jvm& jvm_;
};

void offer_g1_changes(const Jvm& jvm, const Goal& goal, ChangeList& list) {
  for (const std::int64_t ms : pause_goals_to_try(goal)) list.offer("MaxGCPauseMillis", std::to_string(ms));
  for (Bytes size = jvm.size("G1HeapRegionSize") * 2; size <= mib(32); size = size * 2) {
    list.offer("G1HeapRegionSize", flag_size_text(size));
  }
  // Adaptive IHOP forgets the given threshold after three cycles.
  for (const std::string percent : {"20", "35", "50", "65", "80"}) {
    list.changes.push_back({"InitiatingHeapOccupancyPercent",
                            {"-XX:-G1UseAdaptiveIHOP", "-XX:InitiatingHeapOccupancyPercent=" + percent}});
  }
  for (const Knob& knob : g1_knobs) list.offer(knob);
}

}  // namespace

std::vector<FlagChange> changes_to_try(const JvmLaunch& launch, const TuneSetting& setting,
                                       const Goal& goal) {
  JvmLaunch changed = launch;
  changed.flags = flags_with(launch, setting);
  std::optional<Jvm> jvm;
  try {
    jvm.emplace(changed);
  } catch (const InputError&) {
    return {};
  }
  ChangeList list(*jvm);
  const FlagChange defaults = back_to_defaults(launch);
  if (defaults.removed.size() > 1) list.changes.push_back(defaults);
  for (const std::string& name : defaults.removed) list.changes.push_back({name, {}, {name}});
  if (jvm->size("InitialHeapSize") < jvm->size("MaxHeapSize")) list.changes.push_back({"Xms", {"-Xms"}});

  if (jvm->collector() == CollectorKind::g1) {
    offer_g1_changes(*jvm, goal, list);
  } else {
    for (const Knob& knob : shenandoah_knobs) list.offer(knob);
  }
  const std::int64_t concurrent = jvm->integer("ConcGCThreads");
  list.offer("ConcGCThreads", std::to_string(std::min(concurrent * 2, jvm->integer("ParallelGCThreads"))));
  list.offer("ConcGCThreads", std::to_string(std::max<std::int64_t>(concurrent / 2, 1)));
  list.offer("ParallelGCThreads", std::to_string(jvm->active_cpus()));
  list.offer("ExplicitGCInvokesConcurrent", "true");
  return list.changes;
}

FlagChange collector_change(const JvmLaunch& launch, CollectorKind collector) {
  FlagChange change{"collector", {collector == CollectorKind::g1 ? "-XX:+UseG1GC" : "-XX:+UseShenandoahGC"}};
  for (const std::string& word : launch.flags) {
    const FlagSpec* flag = find_flag(flag_name_of(word));
    if (flag != nullptr && flag->collector.value_or(collector) != collector)
      change.removed.emplace_back(flag->name);
  }
  return change;
}

FlagChange back_to_defaults(const JvmLaunch& launch) {
  FlagChange change{"defaults"};
  for (const std::string& word : launch.flags) {
    if (steers_heuristics(flag_name_of(word))) change.removed.emplace_back(flag_name_of(word));
  }
  return change;
}

}  // namespace heapcast
