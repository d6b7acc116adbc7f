#pragma once

#include <optional>
#include <string_view>

#include "sim/core/records.hpp"
#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/scanner.hpp"

// Reads the lines that describe a pause or a concurrent phase.
namespace heapcast {

/// A line such as "Pause Young (Normal) (G1 Evacuation Pause) 24M->11M(256M) 7.965ms".
struct EventLine {
  std::string_view name;     ///< up to the first parenthesis
  std::string_view remarks;  ///< the parts in parentheses
  std::optional<HeapUsage> heap;
  std::optional<Duration> duration;  ///< empty in the line that announces the event
};

/// Empty if the figures are damaged.
std::optional<EventLine> split_event_line(std::string_view message);

/// Sets the kind, cause, failure, heap and duration of a pause from its closing line.
void describe_pause(const EventLine& event, PauseRecord& pause, LogHeader& header);
/// The same for a log that has shown its collector.
void describe_pause(const EventLine& event, PauseRecord& pause, LogHeader& header,
                    std::optional<CollectorKind> collector);
/// Whether the line is about a pause that carries the older GC(n) of a background cycle.
bool names_pause_aside(std::string_view message);

/// The collector that a pause shows, if only one has such pauses.
std::optional<CollectorKind> collector_shown_by(const PauseRecord& pause);

/// Adds one of the lines inside a pause: region counts, ages, phase times and the like.
Reading read_pause_detail(std::string_view message, PauseRecord& pause, LogHeader& header);

/// Reads what follows "Metaspace: ".
MetaspaceUsage read_metaspace_change(Scanner& in);

}  // namespace heapcast
