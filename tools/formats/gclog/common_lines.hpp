#pragma once

#include <string>
#include <string_view>

#include "models/jvm/jvm.hpp"
#include "sim/observer.hpp"
#include "tools/formats/gclog/log_output.hpp"

// The lines that every collector's log has. Each writer puts them in its own order.
namespace heapcast {

/// A remark of the collector that waits for its place among the records.
struct LogNote {
  Duration time;
  int id;
  std::string tags;
  std::string text;
};

/// Where a JVM would map the heap.
struct HeapAddresses {
  std::int64_t start = 0;
  std::int64_t end = 0;
  std::string_view compressed_oops;  ///< in the words of the header
};
HeapAddresses heap_addresses(const Jvm& jvm);

/// From "Version" to "Compressed Oops".
void write_machine_lines(LogOutput& log, const JvmLaunch& launch, const Jvm& jvm);
/// From "Heap Min Capacity" to "Pre-touch".
void write_capacity_lines(LogOutput& log, const Jvm& jvm);
void write_worker_lines(LogOutput& log, const Jvm& jvm);
void write_class_space_line(LogOutput& log, const Jvm& jvm);
void write_metaspace_change(LogOutput& log, const MetaspaceUsage& metaspace);
void write_tenuring(LogOutput& log, const Tenuring& tenuring);
void write_age_table(LogOutput& log, const Jvm& jvm, const Tenuring& tenuring, const AgeTable& ages);
/// Its summary and its CPU times.
void write_pause_end(LogOutput& log, std::string_view title, const PauseRecord& pause);

/// The tags of the lines that a JVM writes as it exits.
std::string_view exit_tags(const Jvm& jvm);
void write_metaspace_at_exit(LogOutput& log, const Jvm& jvm, const RunEnd& end);

}  // namespace heapcast
