#pragma once

#include <initializer_list>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"

// What JDK 8 logs in place of unified lines: brackets within brackets, written piece by piece.
namespace heapcast::jdk8 {

struct Stamps {
  std::optional<Duration> uptime;
  std::optional<Duration> wall;
};

/// The brackets of one pause, joined again.
struct Record {
  Stamps start;
  std::string text;                ///< its own words, such as "GC (System.gc()) 9K->1K(64K), 0.01 secs"
  std::vector<std::string> parts;  ///< those of the brackets inside it, and of the details after it
  std::optional<Tenuring> tenuring;
  std::optional<AgeTable> ages;
  std::optional<CpuTimes> cpu;
  Duration nested;  ///< the time of a pause inside it, which is a record of its own

  /// The first that begins with one of these names, or else an empty one.
  std::string_view part(std::initializer_list<std::string_view> names) const;
};

/// From the last "... 0.0123 secs" in the text.
std::optional<Duration> seconds_in(std::string_view text);
/// From the last "9K->1K(64K)" in the text.
std::optional<HeapUsage> change_in(std::string_view text);

/// A concurrent phase under its old name and its unified one.
struct StepName {
  std::string_view logged;  ///< such as "GC concurrent-mark"
  std::string_view unified;
};

/// How one collector words the format.
struct Format {
  /// Whether only this collector writes such a record.
  bool (*owns)(const Record&) = nullptr;
  /// Appends the record's pauses. `pause` has what all collectors word alike. False if a figure is damaged.
  bool (*read)(const Record&, PauseRecord pause, std::vector<PauseRecord>& pauses) = nullptr;
  std::span<const StepName> steps;
  /// Adds what only a whole run shows. Its records are not numbered yet.
  void (*finish)(GcLog&) = nullptr;
};

}  // namespace heapcast::jdk8
