#include "tools/analysis/tune/knobs.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <optional>
#include <set>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

bool steers_heuristics(std::string_view name) {
  constexpr auto shared = std::to_array<std::string_view>(
      {"Xmn", "NewSize", "MaxNewSize", "NewRatio", "SurvivorRatio", "TargetSurvivorRatio",
       "MaxTenuringThreshold", "MaxGCPauseMillis", "GCPauseIntervalMillis", "GCTimeRatio",
       "InitiatingHeapOccupancyPercent", "UseAdaptiveSizePolicy"});
  const FlagSpec* flag = find_flag(name);
  const bool of_a_collector =
      flag != nullptr && flag->collector && name.starts_with(collector_title(*flag->collector));
  return of_a_collector || std::count(shared.begin(), shared.end(), name) > 0;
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
  // A collector aims its usual pause at the goal, so the longest ones need a goal well under the bound.
  for (const double share : {1.0, 0.8, 0.6, 0.4, 0.2})
    goals.insert(std::max(std::llround(*bound * share), 1LL));
  return goals;
}

class ChangeList {
 public:
  explicit ChangeList(const Jvm& jvm) : jvm_(jvm) {}

  void offer(std::string_view flag, const std::string& value) {
    if (!jvm_.has(flag) || !model_of(jvm_).reads(*find_flag(flag))) return;
    const FlagDomain& domain = find_flag(flag)->domain;
    const auto parsed = parse_flag_value(domain.type, value);
    if (!in_domain(domain, *parsed) || *parsed == jvm_.settings().find(flag)->second.value) return;
    changes.push_back({std::string(flag), flag_word(flag, value)});
  }
  void offer(const Knob& knob) {
    if (knob.values.ends_with('%')) return offer_shares_of_heap(knob);
    if (!jvm_.has(knob.flag)) return;
    for (const std::string& value : split(knob.values, ' ')) {
      if (knob.only_upwards && parse_flag_number(value) <= jvm_.integer(knob.flag)) continue;
      const bool already_off =
          knob.companion.starts_with("-XX:-") && !jvm_.enabled(flag_name_of(knob.companion));
      if (knob.companion.empty() || already_off) {
        offer(knob.flag, value);
      } else {
        changes.push_back(
            {std::string(knob.flag), add_flags({std::string(knob.companion)}, flag_word(knob.flag, value))});
      }
    }
  }

  std::vector<FlagChange> changes;

 private:
  void offer_shares_of_heap(const Knob& knob) {
    for (const std::string& value : split(knob.values, ' ')) {
      changes.push_back({.name = std::string(knob.flag), .share_of_heap = parse_share(value)});
    }
  }

  const Jvm& jvm_;
};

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

  const CollectorModel& model = model_of(*jvm);
  if (!model.flags.pause_goal.empty()) {
    for (const std::int64_t ms : pause_goals_to_try(goal))
      list.offer(model.flags.pause_goal, std::to_string(ms));
  }
  for (const Knob& knob : model.knobs) list.offer(knob);
  const std::int64_t concurrent = jvm->integer("ConcGCThreads");
  list.offer("ConcGCThreads", std::to_string(std::min(concurrent * 2, jvm->integer("ParallelGCThreads"))));
  list.offer("ConcGCThreads", std::to_string(std::max<std::int64_t>(concurrent / 2, 1)));
  list.offer("ParallelGCThreads", std::to_string(jvm->active_cpus()));
  list.offer("ExplicitGCInvokesConcurrent", "true");
  for (const int factor : {2, 4, 16}) {
    if (!jvm->given("MaxMetaspaceSize")) break;
    list.offer("MaxMetaspaceSize", flag_size_text(std::min(jvm->size("MaxMetaspaceSize"), gib(64)) * factor));
  }
  return list.changes;
}

FlagChange collector_change(const JvmLaunch& launch, CollectorKind collector) {
  const CollectorModel& model = model_of(collector);
  FlagChange change{"collector", flag_word(model.flags.selector.name, "true")};
  for (const std::string& word : launch.flags) {
    const FlagSpec* flag = find_flag(flag_name_of(word));
    if (flag != nullptr && !model.reads(*flag)) change.removed.emplace_back(flag->name);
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
