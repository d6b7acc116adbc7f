#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/collectors/parts/diagnosis/evidence.hpp"
#include "tools/collectors/parts/diagnosis/finding.hpp"
#include "tools/collectors/parts/runs/summary.hpp"

namespace heapcast::html {

using Flags = std::vector<std::string>;
using MaybeFinding = std::optional<Finding>;

struct Facts {
  const Jvm& jvm;
  const Summary& summary;
  const Evidence& seen;
  Bytes heap;

  bool completed() const { return summary.outcome == Outcome::completed; }
  bool much_paused() const { return summary.pause_total > summary.elapsed * 0.1; }
  Bytes left_by_full_gcs() const { return seen.forced_full.used_after / seen.forced_full.count; }
};

/// What a finding is about, the gravest first. A run gets at most one finding for each.
enum class Concern : std::uint8_t {
  leak,
  out_of_memory,
  full_gcs,
  late_cycles,
  starved_cpus,
  failed_copies,
  stalls,
  long_pauses,
  pause_goal,
  large_objects,
  explicit_collections,
  tool_collections,
  time_in_pauses,
  safepoints,
  kernel_time,
  concurrent_cpu,
  pinning,
  survivor_overflow,
  metadata,
  wide_references,
  old_growth,
  spare_heap,
};

/// A collector's own rule is tried before the shared one of its concern.
struct DiagnosisRule {
  Concern concern;
  MaybeFinding (*apply)(const Facts&);
};

Flags number_flag(std::string_view name, double value);
/// Rounded up to a size that people would type.
std::string typed_size(Bytes size);
Flags heap_flags(const Facts& facts, Bytes size);
/// One size for every finding that asks for more, so that they do not contradict each other.
Flags larger_heap(const Facts& facts);

/// For a run with forced Full GCs.
std::string full_gc_evidence(const Facts& facts);
MaybeFinding humongous_objects(const Facts& facts, Flags remedy);
/// `old_collection` is what frees the promoted garbage.
MaybeFinding overflowing_survivors(const Facts& facts, std::string_view old_collection, bool ratio_helps);

}  // namespace heapcast::html
