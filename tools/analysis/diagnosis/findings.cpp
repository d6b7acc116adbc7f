#include "tools/analysis/diagnosis/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"

// The shares at which a rule speaks up are rules of thumb, not fits.
namespace heapcast::html {
namespace {

using Flags = std::vector<std::string>;
using MaybeFinding = std::optional<Finding>;

struct Facts {
  const Jvm& jvm;
  const Summary& summary;
  const Evidence& seen;
  Bytes heap;

  bool g1() const { return jvm.collector() == CollectorKind::g1; }
  bool completed() const { return summary.outcome == Outcome::completed; }
  bool much_paused() const { return summary.pause_total > summary.elapsed * 0.1; }
  Bytes left_by_full_gcs() const { return seen.forced_full.used_after / seen.forced_full.count; }
};

Flags number_flag(std::string_view name, double value) {
  return flag_word(name, std::to_string(std::llround(value)));
}

/// Rounded up to a size that people would type.
std::string typed_size(Bytes size) {
  const auto step = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size.count())) / 8);
  return format_size(align_up(size, std::max(Bytes(step), mib(2))));
}

Flags heap_flags(const Facts& facts, Bytes size) {
  Flags flags{"-Xmx" + typed_size(size)};
  if (facts.jvm.size("InitialHeapSize") == facts.heap) flags.insert(flags.begin(), "-Xms" + typed_size(size));
  return flags;
}

/// One size for every finding that asks for more, so that they do not contradict each other.
Flags larger_heap(const Facts& facts) {
  const bool far_off = !facts.completed() || facts.much_paused();
  // What G1's young pauses leave says little of the live data, but Shenandoah marks the whole heap each time.
  Bytes live = facts.g1() ? Bytes() : facts.summary.mean_heap_after.value_or(Bytes());
  if (facts.seen.forced_full) live = facts.left_by_full_gcs();
  return heap_flags(facts, std::max(facts.heap * (far_off ? 2 : 1.5), live * 3));
}

MaybeFinding out_of_memory(const Facts& facts) {
  if (facts.completed()) return {};
  return Finding{Severity::trouble, "The program ran out of memory",
                 fmt::format("After {}, an allocation failed with {} of live data in a heap of {}.",
                             human_duration(facts.summary.elapsed), human_size(facts.seen.live_at_end),
                             human_size(facts.heap)),
                 larger_heap(facts), facts.summary.elapsed};
}

MaybeFinding full_gcs(const Facts& facts) {
  const Symptom& full = facts.seen.forced_full;
  if (!full || !facts.completed()) return {};
  const Bytes left = facts.left_by_full_gcs();
  std::string evidence = fmt::format("{} stopped the program for {}, and left {} of {} in use on average.",
                                     counted(full.count, "Full GC"), human_duration(full.total),
                                     human_size(left), human_size(facts.heap));
  const Bytes threshold = facts.seen.threshold_before_full;
  // Earlier marking helps only if there is garbage to find, and room between the live data and the threshold.
  if (!facts.g1() || left > facts.heap * 0.6 || threshold < left + facts.heap * 0.1) {
    return Finding{Severity::trouble, "The heap is too small to avoid Full GCs", evidence, larger_heap(facts),
                   full.longest_at};
  }
  evidence += fmt::format(" Marking waited until the old generation held {}", human_size(threshold));
  const std::int64_t cancelled = facts.seen.cancelled_cycles;
  evidence +=
      cancelled > 0 ? fmt::format(", and {} did not finish in time.", counted(cancelled, "cycle")) : ".";
  Flags flags =
      number_flag("InitiatingHeapOccupancyPercent", 100 * ((left + (threshold - left) / 4) / facts.heap));
  flags.insert(flags.begin(), "-XX:-G1UseAdaptiveIHOP");
  return Finding{Severity::trouble, "Marking starts too late", evidence, flags, full.longest_at};
}

MaybeFinding degenerated_cycles(const Facts& facts) {
  const Symptom& lost = facts.seen.degenerated;
  if (!lost || !facts.completed()) return {};
  if (facts.jvm.text("ShenandoahGCMode") == "passive") return {};  // which has no other kind of cycle
  return Finding{Severity::trouble, "Cycles do not finish before memory runs out",
                 fmt::format("{} had to end in a degenerated pause, the longest of {}.",
                             counted(lost.count, "cycle"), human_duration(lost.longest)),
                 larger_heap(facts), lost.longest_at};
}

MaybeFinding evacuation_failures(const Facts& facts) {
  const Symptom& failed = facts.seen.evacuation_failed;
  if (!failed || !facts.g1() || !facts.completed()) return {};
  const double reserve = facts.jvm.real("G1ReservePercent");
  const bool crowded = reserve >= 30 || failed.used_after / failed.count > facts.heap * 0.8;
  return Finding{
      Severity::warning, "Evacuation runs out of free regions",
      fmt::format("In {}, live objects had nowhere to go, and their regions turned old where they lay. "
                  "The longest took {}.",
                  counted(failed.count, "pause"), human_duration(failed.longest)),
      crowded ? larger_heap(facts) : number_flag("G1ReservePercent", reserve + 10), failed.longest_at};
}

MaybeFinding stalls(const Facts& facts) {
  const Duration stalled = facts.summary.stalled.value_or(Duration());
  if (stalled <= facts.summary.elapsed * 0.05) return {};
  return Finding{Severity::warning, "The program waits for the collector",
                 fmt::format("Allocation stalled for {}, or {} of the run. No pause figure shows that time.",
                             human_duration(stalled), human_share(stalled / facts.summary.elapsed)),
                 larger_heap(facts)};
}

MaybeFinding missed_goal(const Facts& facts) {
  const Symptom& over = facts.seen.young_over_goal;
  if (!over || over.count * 10 <= facts.seen.young.count) return {};
  const Duration goal = milliseconds(facts.jvm.real("MaxGCPauseMillis"));
  const std::string evidence = fmt::format("{} of {} took longer than {}, up to {}.", human_count(over.count),
                                           counted(facts.seen.young.count, "young or mixed pause"),
                                           human_duration(goal), human_duration(over.longest));
  const std::int64_t at_smallest = facts.seen.smallest_young_over_goal.count;
  if (at_smallest * 2 > over.count) {
    return Finding{
        Severity::warning, "The pause goal cannot be met",
        fmt::format("{} In {} of them the young generation was already as small as G1 may make it, so "
                    "the goal only makes pauses more frequent.",
                    evidence, human_count(at_smallest)),
        number_flag("MaxGCPauseMillis", std::ceil(1.2 * to_ms(facts.summary.collection_pause_p90))),
        over.longest_at};
  }
  const Bytes young = facts.seen.region_size * (over.young_regions / static_cast<double>(over.count));
  const double fitting = 0.8 * (young / facts.heap) * (goal / (over.total / over.count));
  return Finding{
      Severity::warning, "The pause goal is often missed",
      fmt::format("{} Their young generation averaged {}.", evidence, human_size(young)),
      number_flag("G1MaxNewSizePercent", std::max({100 * fitting, facts.jvm.real("G1NewSizePercent"), 1.0})),
      over.longest_at};
}

/// Regions in which an object of the mean humongous size is an ordinary one, if the heap has enough of them.
Flags humongous_flags(const Facts& facts) {
  const Evidence::Humongous& worst = facts.seen.humongous;
  if (facts.g1() && worst.objects > 0) {
    const auto twice = static_cast<std::uint64_t>(2 * worst.bytes.count() / worst.objects);
    const Bytes region(static_cast<std::int64_t>(std::bit_ceil(twice)));
    if (region <= mib(32) && region * 32 <= facts.heap)
      return flag_word("G1HeapRegionSize", format_size(region));
  }
  return larger_heap(facts);
}

MaybeFinding humongous_objects(const Facts& facts) {
  const Evidence::Humongous& worst = facts.seen.humongous;
  const Symptom& begun = facts.seen.for_humongous;
  const bool wasteful = worst.waste > facts.heap * 0.05;
  if (!wasteful && (begun.count < 3 || begun.count * 4 < facts.seen.young.count)) return {};
  std::string evidence;
  if (worst.objects > 0) {
    evidence = fmt::format("At worst, {} of {} on average left {} unused in regions of {}.",
                           counted(worst.objects, "object"), human_size(worst.bytes / worst.objects),
                           human_size(worst.waste), human_size(facts.seen.region_size));
  }
  if (begun) {
    evidence += fmt::format("{}Humongous allocations began {} of {}.", evidence.empty() ? "" : " ",
                            human_count(begun.count), counted(facts.seen.young.count, "young pause"));
  }
  return Finding{Severity::warning,
                 wasteful ? "Humongous objects waste the heap" : "Humongous objects force collections",
                 evidence, humongous_flags(facts), wasteful ? worst.time : begun.longest_at};
}

MaybeFinding survivor_overflow(const Facts& facts) {
  const Symptom& full = facts.seen.survivor_overflow;
  if (full.count < 3 || full.count * 4 < facts.seen.young.count || full.promoted < facts.heap * 0.1)
    return {};
  const double ratio = facts.jvm.real("SurvivorRatio");
  return Finding{
      Severity::note, "Survivor space overflows",
      fmt::format("{} of {} filled the survivor regions, and promoted {}. Whatever dies soon after "
                  "must then wait for a marking cycle.",
                  human_count(full.count), counted(facts.seen.young.count, "young pause"),
                  human_size(full.promoted)),
      ratio > 1 ? number_flag("SurvivorRatio", std::floor(ratio / 2)) : larger_heap(facts), full.longest_at};
}

MaybeFinding explicit_collections(const Facts& facts) {
  const Symptom& asked = facts.seen.explicit_full;
  if (!asked) return {};
  return Finding{Severity::warning,
                 "System.gc() stops the program",
                 fmt::format("The program asked for {}, which took {}.", counted(asked.count, "Full GC"),
                             human_duration(asked.total)),
                 {"-XX:+ExplicitGCInvokesConcurrent"},
                 asked.longest_at};
}

MaybeFinding metadata_collections(const Facts& facts) {
  const Symptom& begun = facts.seen.for_metadata;
  const Bytes metaspace = facts.seen.metaspace_at_end;
  if (begun.count < 2 || metaspace <= facts.jvm.size("MetaspaceSize")) return {};
  return Finding{Severity::note, "Class loading forces collections",
                 fmt::format("Metaspace grew to {} and began {} on the way.", human_size(metaspace),
                             counted(begun.count, "collection")),
                 flag_word("MetaspaceSize", typed_size(metaspace * 1.25)), begun.longest_at};
}

MaybeFinding constant_cycles(const Facts& facts) {
  constexpr double much_of_the_cpus = 0.15;
  const Summary& summary = facts.summary;
  const double concurrent = summary.concurrent_cpu.value_or(Duration()).real();
  const double all = concurrent + summary.pause_cpu.value_or(Duration()).real();
  const double share = all > 0 ? summary.gc_cpu_share.value_or(0) * concurrent / all : 0;
  if (!facts.completed() || summary.cycles < 3 || share < much_of_the_cpus) return {};
  return Finding{Severity::warning, "Concurrent cycles take much of the CPUs",
                 fmt::format("{} took {} of all CPUs. A larger heap needs them less often.",
                             counted(summary.cycles, "cycle"), human_share(share)),
                 larger_heap(facts)};
}

MaybeFinding time_in_pauses(const Facts& facts) {
  const Summary& summary = facts.summary;
  if (!facts.completed() || !facts.much_paused()) return {};
  return Finding{
      Severity::warning, "Pauses take much of the time",
      fmt::format("{} took {} of the run. A larger heap is collected less often.",
                  counted(summary.pauses, "pause"), human_share(summary.pause_total / summary.elapsed)),
      larger_heap(facts)};
}

MaybeFinding room_to_spare(const Facts& facts) {
  const Summary& summary = facts.summary;
  const bool relaxed = summary.collections >= 3 && summary.gc_cpu_share.value_or(1) < 0.02;
  if (!relaxed || summary.mean_heap_after.value_or(facts.heap) * 6 > facts.heap) return {};
  return Finding{Severity::note, "The heap has room to spare",
                 fmt::format("Collections leave {} of {} in use on average, and take {} of the CPUs.",
                             human_size(*summary.mean_heap_after), human_size(facts.heap),
                             human_share(*summary.gc_cpu_share)),
                 heap_flags(facts, facts.heap / 2)};
}

}  // namespace

std::vector<Finding> make_findings(const Jvm& jvm, const Summary& summary, const Evidence& evidence) {
  const Facts facts{jvm, summary, evidence, jvm.size("MaxHeapSize")};
  std::vector<Finding> findings;
  for (const auto rule : {out_of_memory, full_gcs, degenerated_cycles, evacuation_failures, stalls,
                          missed_goal, humongous_objects, explicit_collections, time_in_pauses,
                          constant_cycles, survivor_overflow, metadata_collections}) {
    if (MaybeFinding finding = rule(facts)) findings.push_back(std::move(*finding));
  }
  if (MaybeFinding spare = room_to_spare(facts); spare && findings.empty())
    findings.push_back(std::move(*spare));
  return findings;
}

}  // namespace heapcast::html
