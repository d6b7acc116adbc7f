// The shares at which a rule speaks up are rules of thumb, not fits.

#include "tools/analysis/diagnosis/outside_rules.hpp"

#include <fmt/format.h>

#include "tools/analysis/summary/starved_pauses.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::html {
namespace {

MaybeFinding leak(const Facts& facts) {
  const LiveTrend& live = facts.seen.live;
  if (!live.leaks()) return {};
  return Finding{
      Severity::trouble,
      "The program leaks",
      live.in_words() +
          " No heap size or flag cures that; a larger heap only delays the OutOfMemoryError. A cache "
          "that is still filling looks the same. Two class histograms, taken some time apart with "
          "jcmd PID GC.class_histogram, show what grows.",
      {},
      live.rise.after.time};
}

MaybeFinding old_growth(const Facts& facts) {
  if (facts.seen.live.kind != LiveTrend::Kind::unsure) return {};
  return Finding{Severity::note, "The heap after GC grows, and the run cannot tell why",
                 facts.seen.live.in_words() +
                     " It may be a leak, a cache that is filling, or old garbage that no concurrent cycle or "
                     "Full GC has collected yet. A log with five or more of those collections would tell."};
}

MaybeFinding starved_cpus(const Facts& facts) {
  const StarvedPauses pauses{facts.seen.cpu.real, facts.seen.cpu.user + facts.seen.cpu.system};
  if (!pauses.are_starved()) return {};
  return Finding{Severity::trouble, "The JVM is starved of CPU", pauses.in_words()};
}

MaybeFinding idle_workers(const Facts& facts) {
  const auto& [real, user, system, of_all_workers] = facts.seen.cpu;
  if (real < milliseconds(200) || of_all_workers < real * 3 || user + system > of_all_workers * 0.3)
    return {};
  return Finding{Severity::warning, "The GC threads do not get a CPU each",
                 fmt::format("Pauses used {:.0f} GC threads on average, but kept only {:.1f} CPUs busy. The "
                             "container's CPU limit may be lower than the JVM thinks, or the live objects "
                             "may form one long linked list, which only one thread can follow.",
                             of_all_workers / real, (user + system) / real)};
}

MaybeFinding kernel_time(const Facts& facts) {
  const Evidence::PauseCpu& cpu = facts.seen.cpu;
  if (cpu.system < milliseconds(200) || cpu.system < cpu.user) return {};
  return Finding{
      Severity::warning, "Pauses spend their time in the kernel",
      fmt::format(
          "They took {} of Sys time against {} of User time. The usual causes are the first touch of heap "
          "pages, swapping, and the compaction of transparent huge pages.",
          human_duration(cpu.system), human_duration(cpu.user))};
}

MaybeFinding slow_safepoints(const Facts& facts) {
  const Safepoints& stops = facts.seen.safepoints;
  const Duration beyond_pauses = stops.total - facts.summary.pause_total;
  const bool slow = stops.longest_reaching > std::max(milliseconds(10), facts.summary.pause_p50);
  if (!slow && beyond_pauses < std::max(facts.summary.pause_total / 2, facts.summary.elapsed * 0.002))
    return {};
  return Finding{Severity::warning,
                 "Safepoints stop the program for longer than its pauses show",
                 fmt::format("{} took {}, of which GC pauses are {}. Waiting for threads to reach a "
                             "safepoint took {} in all, and up to {} at once. The usual causes are long "
                             "counted loops, large array copies and a lack of CPUs.",
                             counted(stops.count, "safepoint"), human_duration(stops.total),
                             human_duration(facts.summary.pause_total), human_duration(stops.reaching),
                             human_duration(stops.longest_reaching)),
                 {},
                 stops.longest_reaching_at};
}

MaybeFinding pinned_regions(const Facts& facts) {
  const Symptom& pinned = facts.seen.pinned;
  if (!pinned) return {};
  return Finding{Severity::warning,
                 "JNI code pins regions",
                 fmt::format("In {}, native code had pinned an array, so its whole region was promoted in "
                             "place, garbage included. The heap was not short of space. Deflater, Inflater "
                             "and other compression libraries do this.",
                             counted(pinned.count, "pause")),
                 {},
                 pinned.longest_at};
}

MaybeFinding gc_locker(const Facts& facts) {
  const Symptom& delayed = facts.seen.for_gc_locker;
  if (delayed.count < 3 || delayed.count * 10 < facts.summary.collections) return {};
  return Finding{Severity::note,
                 "JNI code delays collections",
                 fmt::format("{} had to wait until native code released its arrays (GCLocker Initiated GC). "
                             "Threads that allocate wait too, and that time is not counted in the pauses.",
                             counted(delayed.count, "collection")),
                 {},
                 delayed.longest_at};
}

MaybeFinding tool_collections(const Facts& facts) {
  const Symptom& asked = facts.seen.for_tools;
  if (!asked) return {};
  return Finding{Severity::warning,
                 "Heap dumps or histograms stop the program",
                 fmt::format("A tool such as jmap or jcmd caused {}, which took {}.",
                             counted(asked.count, "Full GC"), human_duration(asked.total)),
                 {},
                 asked.longest_at};
}

constexpr auto rules_of_outside = std::to_array<DiagnosisRule>({
    {Concern::leak, leak},
    {Concern::starved_cpus, starved_cpus},
    {Concern::starved_cpus, idle_workers},
    {Concern::tool_collections, tool_collections},
    {Concern::safepoints, slow_safepoints},
    {Concern::kernel_time, kernel_time},
    {Concern::pinning, pinned_regions},
    {Concern::pinning, gc_locker},
    {Concern::old_growth, old_growth},
});

}  // namespace

std::span<const DiagnosisRule> outside_rules() {
  return rules_of_outside;
}

}  // namespace heapcast::html
