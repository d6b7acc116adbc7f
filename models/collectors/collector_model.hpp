#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "models/collectors/events.hpp"
#include "models/jvm/cost_spec.hpp"
#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_table.hpp"
#include "sim/collector.hpp"

namespace heapcast {

class Registry;
class Simulation;
struct FlagSet;

/// A value of a flag that needs an unlock flag, although the flag itself does not.
struct LockedChoice {
  std::string_view value;
  FlagKind kind;
};

/// A flag in releases that the flag table has no column for.
struct FlagInReleases {
  std::string_view name;
  int first_jdk = 0;
  int last_jdk = 0;
  std::string_view value;  ///< its default there, or what those releases act like
  bool exists = false;
};

/// A collector's flags. Lists of names are separated by spaces.
struct CollectorFlags {
  FlagSpec selector;  ///< such as UseG1GC
  std::span<const FlagSpec> own;
  std::string_view borrowed;     ///< that another collector declares, and this one reads too
  std::string_view ignored;      ///< shared ones that it does not read
  std::string_view unsimulated;  ///< own ones that are checked and reported, but have no mechanism here
  std::string_view headline;     ///< that `heapcast flags` always shows
  std::string_view pause_goal;   ///< the one that sets it in milliseconds, if there is one
  std::span<const LockedChoice> locked_choices;
  std::span<const OtherFlagGroup> unmodelled;
  std::span<const FlagInReleases> in_other_releases;
};

/// Values of one flag that `tune` tries.
struct Knob {
  std::string_view flag;
  std::string_view values;     ///< separated by spaces; for a size, they may be percentages of the heap
  bool only_upwards = false;   ///< from the present value
  std::string_view companion;  ///< a word without which the flag would not hold
};

/// A decision that a scenario can give to a heuristic, as a key under `heuristics`.
struct Decision {
  std::string_view key;
  HeuristicChoice& (*choice)(Scenario&);
  std::string_view help;
};

/// A way of running a collector that is as good as another collector.
struct CollectorMode {
  std::string_view title;
  std::string_view flag;  ///< beside the collector's selector
  int first_jdk = 0;
  int last_jdk = 0;  ///< 0 if it is still there

  bool exists_in(int jdk) const { return jdk >= first_jdk && (last_jdk == 0 || jdk <= last_jdk); }
};

/// What the size of a collector's own structures depends on, each at its peak in a run.
struct HeapFootprint {
  Bytes committed;
  Bytes touched;
  Bytes used;
  bool had_cycle = false;
  bool had_full_gc = false;
};

/// All that the rest of the simulator knows of a collector. Its JDK traits are its own affair.
struct CollectorModel {
  std::string_view name;   ///< of its folders, and in JSON
  std::string_view title;  ///< in sentences
  bool generational = false;

  CollectorFlags flags;
  /// Turns the given flags and defaults into the effective settings, or refuses them.
  void (*apply_ergonomics)(FlagSet&, int cpus, Bytes memory) = nullptr;
  void (*warn_of_conflicts)(FlagSet&) = [](FlagSet&) {};
  Bytes (*region_size)(const Jvm&) = nullptr;

  std::span<const CostSpec> costs;
  /// With this help, the costs stand under a key of the collector's name; without, beside the shared ones.
  std::string_view costs_help;
  Events events;
  std::span<const Knob> knobs;
  std::span<const Decision> decisions;
  void (*add_heuristics)(Registry&) = [](Registry&) {};
  std::unique_ptr<Collector> (*make)(Simulation&, const Jvm&, const Scenario&, const Registry&) = nullptr;

  std::span<const int> jdks = modelled_jdks;  ///< that it has rules for
  /// Whether a JVM picks it in place of the first collector, when no flag names one.
  bool (*is_usual)(int jdk, bool server_class) = [](int, bool) { return false; };
  /// Before the collector is chosen: sets what one of its flags stands for.
  void (*expand_shorthands)(FlagSet&, Bytes memory) = [](FlagSet&, Bytes) {};
  int spare_regions = 0;  ///< beyond the largest heap, for spaces that end inside a region
  /// The survivor predictor that `hotspot` stands for under it, if not the first collector's.
  std::string_view own_predictor;
  std::span<const CollectorMode> other_modes;
  /// Whether it chooses its tenuring threshold from a census of a concurrent marking.
  bool (*takes_census)(const Jvm&) = [](const Jvm&) { return false; };
  /// The resident size of its card tables, bitmaps, remembered sets and the like.
  Bytes (*own_memory)(const Jvm&, const HeapFootprint&) = [](const Jvm&, const HeapFootprint&) {
    return Bytes();
  };
  /// Whether it knows on which side of each change the releases between its `jdks` lie.
  bool follows_each_release = false;
  /// Whether `make` can only repeat a logged run, so that its logs are fitted and nothing is asked of it.
  bool only_replayed = false;

  /// Its place in the registry.
  CollectorKind kind() const;
  bool reads(const FlagSpec& flag) const;
  /// HotSpot locks away the collectors that are not meant for production.
  bool for_production() const { return flags.selector.kind == FlagKind::product && !only_replayed; }
  std::optional<Duration> pause_goal(const Jvm& jvm) const;
};

/// Whether `name` is one of the words of `list`.
bool lists_name(std::string_view list, std::string_view name);

}  // namespace heapcast
