#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "sim/core/roles.hpp"
#include "sim/core/units.hpp"

// What a collector did. The simulation and the reader of real logs both yield these records; a part
// that a log does not show, or that a collector does not have, is left empty.
namespace heapcast {

enum class PauseKind : std::uint8_t {
  young,
  concurrent_start,
  prepare_mixed,
  mixed,
  remark,
  cleanup,
  full,
  init_mark,
  final_mark,
  init_update_refs,
  final_update_refs,
  final_roots,
  degenerated,
  other,
};
constexpr int pause_kind_count = static_cast<int>(PauseKind::other) + 1;

/// The kind's name in tables and JSON, such as "concurrent_start".
std::string_view name_of(PauseKind kind);
/// Whether the pause evacuates the young generation: the first four kinds.
constexpr bool is_young(PauseKind kind) {
  return kind <= PauseKind::mixed;
}

Roles roles_of(PauseKind kind);

template <class T>
struct Change {
  T before{};
  T after{};
};

struct HeapUsage {
  Change<Bytes> used;
  Bytes committed;  ///< afterwards
};

struct RegionCounts {
  Change<int> eden;
  Change<int> survivor;
  Change<int> old;
  Change<int> archive;  ///< only in JDKs that keep the CDS data apart from old
  Change<int> humongous;
  int eden_target = 0;   ///< allowed until the next pause
  int survivor_cap = 0;  ///< allowed in this pause
};

/// Bytes in each part of a generational heap. A collector that deals in whole regions counts them whole.
struct Spaces {
  Change<Bytes> eden;
  Change<Bytes> survivor;
  Change<Bytes> old;
  Change<Bytes> large;      ///< objects that are kept apart for their size
  Bytes eden_capacity;      ///< until the next pause
  Bytes survivor_capacity;  ///< in this pause
};
Spaces spaces_of(const RegionCounts& counts, Bytes region_size);

/// A size for each space of a heap whose generations lie side by side.
struct SpaceSizes {
  Bytes eden;
  Bytes from;  ///< the survivor space that is in use
  Bytes to;
  Bytes old;

  Bytes total() const { return eden + from + to + old; }
};

constexpr int oldest_age = 15;
/// Bytes copied into survivor regions, by their new age. Entry 0 is unused.
using AgeTable = std::array<Bytes, oldest_age + 1>;

struct Tenuring {
  Bytes desired_survivor_size;
  int threshold = 0;
  int max_threshold = 0;
};

struct EvacuationTimes {
  Duration pre_evacuate;
  Duration merge_heap_roots;
  Duration evacuate;
  Duration post_evacuate;
  Duration other;
};

/// The phases of a Full GC. The rest of the pause goes by before and after them.
struct FullGcTimes {
  Duration tracing;  ///< marking, and adjusting references
  Duration moving;   ///< finding new addresses, and compacting
};

struct MetaspaceUsage {
  Change<Bytes> used;
  Change<Bytes> committed;
};

/// CPU time of the whole process during a pause.
struct CpuTimes {
  Duration user;
  Duration system;
};

/// What only a simulation knows about a pause.
struct PauseInsight {
  Bytes copied;
  Bytes promoted;
  Bytes marking_threshold;  ///< old occupancy at which the next cycle starts; 0 if there is none
  std::optional<Duration> predicted;
  std::optional<Bytes> predicted_survivors;  ///< expected of the young regions, before the pause
  Bytes survivors;                           ///< found in them
  std::string reason;  ///< why the heuristics decided as they did; only for observers that ask
};

struct PauseRecord {
  int id = 0;  ///< the n of GC(n)
  PauseKind kind = PauseKind::other;
  std::string cause;  ///< HotSpot's words, such as "G1 Evacuation Pause", or where a cycle degenerated
  Duration start;
  Duration duration;
  int workers = 0;                 ///< 0 if unknown
  bool evacuation_failed = false;  ///< for lack of space
  bool upgraded_to_full = false;   ///< a degenerated collection that ended as a full one
  std::optional<HeapUsage> heap;
  std::optional<RegionCounts> regions;
  std::optional<Tenuring> tenuring;
  std::optional<AgeTable> ages;
  std::optional<EvacuationTimes> times;
  std::optional<MetaspaceUsage> metaspace;
  std::optional<CpuTimes> cpu;
  std::optional<PauseInsight> insight;
  std::optional<Spaces> spaces;
  Roles own_roles;  ///< of a pause that no kind describes
  std::optional<FullGcTimes> full_gc_times;
  bool met_pinned = false;  ///< regions that native code had pinned could not be evacuated
  std::optional<Change<SpaceSizes>> capacities;  ///< a log does not show that of `to`

  Duration end() const { return start + duration; }
  /// Whether regions turned old where they lay, garbage and all, for either reason.
  bool left_regions_in_place() const { return evacuation_failed || met_pinned; }
  Roles roles() const { return own_roles.empty() ? roles_of(kind) : own_roles; }
  bool is(Role role) const { return roles().has(role); }
  bool is_full_gc() const { return is(Role::collects_all) && !is(Role::takes_over); }
  /// `spaces`, or for a record that only counts regions, what they hold at this size.
  std::optional<Spaces> spaces_or(Bytes region_size) const {
    return spaces || !regions ? spaces : spaces_of(*regions, region_size);
  }
};

/// One concurrent step of a cycle. Its duration includes the pauses that fell into it.
struct PhaseRecord {
  int id = 0;
  std::string name;  ///< as in the log, such as "Concurrent Mark From Roots"
  Duration start;
  Duration duration;
  int workers = 0;
  bool aborted = false;
  std::optional<HeapUsage> heap;
  Roles roles;

  Duration end() const { return start + duration; }
};

enum class CycleOutcome : std::uint8_t {
  completed,
  abbreviated,  ///< ended after marking, with nothing to evacuate
  undone,       ///< given up before marking, because the pause that began it freed enough
  cancelled,    ///< cut short by a full or degenerated collection
};

/// One concurrent cycle, from its first phase to its last.
struct CycleRecord {
  int id = 0;
  Duration start;
  Duration duration;
  CycleOutcome outcome = CycleOutcome::completed;
  std::string trigger;            ///< why it began, in the log's words
  std::optional<Bytes> live;      ///< what marking found
  Bytes live_humongous;           ///< the part of that in humongous objects, under G1
  Roles roles;                    ///< its generations, where cycles collect them apart
  std::optional<Bytes> old_used;  ///< afterwards, in such a heap

  Duration end() const { return start + duration; }
};

}  // namespace heapcast
