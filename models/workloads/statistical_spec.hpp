#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "sim/core/units.hpp"
#include "sim/heap/slice.hpp"

namespace heapcast {

enum class Lifetime : std::uint8_t {
  exponential,
  fixed,
  lognormal,
  immortal,
  cache,  ///< kept until the population is over its capacity, then dropped at random
  queue,  ///< likewise, but the oldest go first
};

/// A stretch of the program: so many bytes allocated, or so much of its own time.
using Span = std::variant<Bytes, Duration>;

/// One kind of object that the program allocates.
struct Population {
  std::string name;
  Lifetime lifetime = Lifetime::exponential;
  std::optional<Span> mean;       ///< needed by exponential, fixed and lognormal
  double sigma = 1;               ///< of a lognormal's logarithm
  std::optional<Bytes> capacity;  ///< of a cache or queue; without one it only grows
  double share = 0;               ///< of all bytes allocated. What no population takes dies at once
  Bytes initial;                  ///< already old when the first phase begins
  /// Arrays are placed one by one, and so can be humongous.
  Shape shape = Shape::objects;
  std::optional<Bytes> size;      ///< of one object; needed by arrays, else the phase's object size
  std::optional<Bytes> max_size;  ///< array sizes are spread evenly from `size` to this
  std::string site;               ///< frames for profiles, outermost first, joined by ';'
  /// The population of reference arrays that holds this one. Humongous arrays are old from birth, so G1
  /// copies what even the dead ones refer to.
  std::string held_by;
  /// Ordinary objects are born this many bytes at a time on average, so that a small share leaves most
  /// regions without any. Without it they are spread evenly.
  std::optional<Bytes> clump;
  /// Old objects refer to these arrays, so no young pause frees a humongous one.
  bool old_referrers = false;
  bool dies_before_system_gc =
      false;  ///< as the work in hand does, where a program collects between iterations
};

struct Bursts {
  Duration every;     ///< mean time from one start to the next
  Duration duration;  ///< of one burst
  double factor = 1;  ///< on the allocation rate during it
};

/// A stretch in which the program behaves the same. What is not set is taken from the workload.
struct WorkloadPhase {
  std::string name;
  Duration duration;  ///< with enough CPUs and no collector
  ByteRate allocation_rate;
  std::optional<double> threads;
  std::optional<double> idle;
  std::optional<Bytes> object_size;
  std::optional<double> dirty_cards_per_mib;
  std::map<std::string, double> shares;  ///< by population
  /// By population, for this phase alone. One that holds more shrinks to this by the end of the phase.
  std::map<std::string, Bytes> capacities;
  std::optional<Bursts> bursts;
  Bytes metaspace_loaded;
  Bytes metaspace_unloaded;  ///< becomes unreachable, to be freed by the next marking
  /// The cause of a collection that is asked for when the phase ends, such as "System.gc()".
  std::string then_collect;
};

/// The object layout that a program's sizes hold for, and what it takes to convert them to another.
struct StatedLayout {
  Bytes header{12};
  Bytes reference{4};
  Bytes alignment{8};
  // Both are fitted to recorded programs, and are meant for 12-byte headers and 4-byte references.
  double reference_share = 0.3;  ///< of the bytes of ordinary objects
  Bytes mean_object{56};         ///< counting small arrays too
  Bytes letter{1};               ///< of Latin-1, in a string
  /// Of the bytes of ordinary objects. The mean of five recorded programs, which run from 0 to a third.
  double letter_share = 0.08;
};

/// A program described by its allocation and lifetimes.
struct StatisticalSpec {
  double threads = 1;              ///< busy when the program is not idle
  double idle = 0;                 ///< share of the time spent waiting
  Bytes object_size{48};           ///< mean
  double dirty_cards_per_mib = 4;  ///< old-to-young stores, per MiB allocated
  double noise = 0;                ///< log-normal sigma of the allocation rate, second by second
  double load = 1;                 ///< scales allocation rates, and leaves the live set as it is
  double live = 1;                 ///< scales the live set
  int repeat = 1;                  ///< passes through the phases
  Bytes metaspace = mib(1);        ///< in use when the first phase begins
  Bytes initial_garbage;           ///< dead data among the populations' initial data
  Bytes initial_heap;              ///< committed by then, if the flags allow
  int java_threads = 0;            ///< busy or not, which HotSpot sizes its gangs by; 0 for the busy ones
  double pinned_objects = 0;       ///< held by JNI critical sections at any moment, on average
  std::vector<Population> populations;
  std::vector<WorkloadPhase> phases;
  std::optional<StatedLayout> layout;  ///< without one, sizes are the same under any flags
  /// In place of `repeat`: the program ends after this much of its own time. Until then it goes through the
  /// phases again and again, from `repeat_from` on.
  std::optional<Duration> length;
  int repeat_from = 0;
};

}  // namespace heapcast
