#include "tools/analysis/diagnosis/findings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "tools/analysis/diagnosis/outside_rules.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/quantities.hpp"

// The shares at which a rule speaks up are rules of thumb, not fits.
namespace heapcast::html {
namespace {

MaybeFinding out_of_metaspace(const Facts& facts) {
  if (!facts.summary.out_of_metaspace) return {};
  const Bytes limit = facts.jvm.size("MaxMetaspaceSize");
  const auto times = [&](int factor) {
    return flag_word("MaxMetaspaceSize", typed_size(std::min(limit, gib(64)) * factor));
  };
  Finding finding{
      Severity::trouble, "The program ran out of metaspace",
      fmt::format("After {}, its classes outgrew the MaxMetaspaceSize of {}. The heap is not at fault.",
                  human_duration(facts.summary.elapsed), human_size(limit)),
      times(2), facts.summary.elapsed};
  finding.alternatives = {times(4), times(16)};
  return finding;
}

MaybeFinding out_of_memory(const Facts& facts) {
  if (facts.completed()) return {};
  if (facts.seen.is_logged) {
    return Finding{Severity::trouble, "The program probably ran out of memory",
                   fmt::format("The log ends with Full GCs in a row that free next to nothing, and leave {} "
                               "of {} in use. A GC log "
                               "does not show the OutOfMemoryError itself, nor the allocation that failed.",
                               human_size(facts.seen.live_at_end), human_size(facts.heap)),
                   larger_heap(facts)};
  }
  return Finding{Severity::trouble, "The program ran out of memory",
                 fmt::format("After {}, an allocation failed with {} of live data in a heap of {}.",
                             human_duration(facts.summary.elapsed), human_size(facts.seen.live_at_end),
                             human_size(facts.heap)),
                 larger_heap(facts), facts.summary.elapsed};
}

MaybeFinding long_pauses(const Facts& facts) {
  const Symptom& young = facts.seen.young;
  if (young.longest < std::max(seconds(1), facts.summary.pause_goal.value_or(Duration()))) return {};
  return Finding{Severity::warning,
                 "Young pauses take a second or more",
                 fmt::format("The longest took {}, and the median pause takes {}. heapcast compare shows "
                             "what other collectors would do.",
                             human_duration(young.longest), human_duration(facts.summary.pause_p50)),
                 {},
                 young.longest_at};
}

MaybeFinding wide_references(const Facts& facts) {
  if (facts.heap < gib(32) || facts.heap > gib(44) ||
      !model_of(facts.jvm).reads(*find_flag("UseCompressedOops")) || facts.jvm.enabled("UseCompressedOops"))
    return {};
  Flags flags{"-Xmx31g"};
  if (facts.jvm.size("InitialHeapSize") > gib(31)) flags.insert(flags.begin(), "-Xms31g");
  return Finding{Severity::note, "The heap is just too large for compressed oops",
                 "From 32 GiB on, references take 8 bytes instead of 4, so the same objects need about a "
                 "third more room. A heap of 31 GiB may hold just as many objects.",
                 flags};
}

MaybeFinding full_gcs(const Facts& facts) {
  const Symptom& full = facts.seen.forced_full;
  if (!full || !facts.completed()) return {};
  return Finding{Severity::trouble, "The heap is too small to avoid Full GCs", full_gc_evidence(facts),
                 larger_heap(facts), full.longest_at};
}

MaybeFinding large_objects(const Facts& facts) {
  return humongous_objects(facts, larger_heap(facts));
}

MaybeFinding stalls(const Facts& facts) {
  const Duration stalled = facts.summary.stalled.value_or(Duration());
  if (stalled <= facts.summary.elapsed * 0.05) return {};
  return Finding{
      Severity::warning, "The program waits for the collector",
      fmt::format("Allocation stalled for {}, or {} of the run. That time is not counted in the pauses.",
                  human_duration(stalled), human_share(stalled / facts.summary.elapsed)),
      larger_heap(facts)};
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
                 fmt::format("Metaspace grew to {}, and its growth triggered {} (Metadata GC Threshold).",
                             human_size(metaspace), counted(begun.count, "collection")),
                 flag_word("MetaspaceSize", typed_size(metaspace * 1.25)), begun.longest_at};
}

MaybeFinding constant_cycles(const Facts& facts) {
  constexpr double much_of_the_cpus = 0.15;
  const Summary& summary = facts.summary;
  const double concurrent = summary.concurrent_cpu.value_or(Duration()).real();
  const double all = concurrent + summary.pause_cpu.value_or(Duration()).real();
  const double share = all > 0 ? summary.gc_cpu_share.value_or(0) * concurrent / all : 0;
  if (!facts.completed() || summary.cycles < 3 || share < much_of_the_cpus) return {};
  return Finding{Severity::warning, "Concurrent cycles use a large share of the CPU",
                 fmt::format("{} took {} of all CPUs. A larger heap needs them less often.",
                             counted(summary.cycles, "cycle"), human_share(share)),
                 larger_heap(facts)};
}

MaybeFinding time_in_pauses(const Facts& facts) {
  const Summary& summary = facts.summary;
  if (!facts.completed() || !facts.much_paused()) return {};
  return Finding{
      Severity::warning, "Pauses take a large share of the time",
      fmt::format("{} took {} of the run. A larger heap is collected less often.",
                  counted(summary.pauses, "pause"), human_share(summary.pause_total / summary.elapsed)),
      larger_heap(facts)};
}

MaybeFinding room_to_spare(const Facts& facts) {
  const Summary& summary = facts.summary;
  const double cost = summary.gc_cpu_share.value_or(
      summary.cycles > 0 ? 1 : summary.pause_total / (summary.elapsed + Duration(1)));
  const bool relaxed = summary.collections >= 3 && cost < 0.02;
  if (!relaxed || summary.mean_heap_after.value_or(facts.heap) * 6 > facts.heap) return {};
  return Finding{Severity::note, "The heap has room to spare",
                 fmt::format("Collections leave {} of {} in use on average, and take {} of the {}.",
                             human_size(*summary.mean_heap_after), human_size(facts.heap), human_share(cost),
                             summary.gc_cpu_share ? "CPUs" : "time"),
                 heap_flags(facts, facts.heap / 2)};
}

constexpr auto shared_rules = std::to_array<DiagnosisRule>({
    {Concern::out_of_memory, out_of_metaspace},
    {Concern::out_of_memory, out_of_memory},
    {Concern::long_pauses, long_pauses},
    {Concern::full_gcs, full_gcs},
    {Concern::stalls, stalls},
    {Concern::large_objects, large_objects},
    {Concern::explicit_collections, explicit_collections},
    {Concern::time_in_pauses, time_in_pauses},
    {Concern::concurrent_cpu, constant_cycles},
    {Concern::metadata, metadata_collections},
    {Concern::wide_references, wide_references},
    {Concern::spare_heap, room_to_spare},
});

std::string id_of(Concern concern) {
  // In the order of `Concern`.
  constexpr auto ids = std::to_array<std::string_view>({"leak",
                                                        "out_of_memory",
                                                        "full_gcs",
                                                        "late_cycles",
                                                        "starved_cpus",
                                                        "failed_copies",
                                                        "stalls",
                                                        "long_pauses",
                                                        "pause_goal",
                                                        "large_objects",
                                                        "explicit_collections",
                                                        "tool_collections",
                                                        "time_in_pauses",
                                                        "safepoints",
                                                        "kernel_time",
                                                        "concurrent_cpu",
                                                        "pinning",
                                                        "survivor_overflow",
                                                        "metadata",
                                                        "wide_references",
                                                        "old_growth",
                                                        "spare_heap"});
  static_assert(ids.size() == static_cast<std::size_t>(Concern::spare_heap) + 1);
  return std::string(ids.at(static_cast<std::size_t>(concern)));
}

}  // namespace

std::vector<Finding> make_findings(const Jvm& jvm, const Summary& summary, const Evidence& evidence) {
  const Facts facts{jvm, summary, evidence, jvm.size("MaxHeapSize")};
  std::vector<Finding> findings;
  std::vector<DiagnosisRule> rules(shared_rules.begin(), shared_rules.end());
  rules.insert(rules.begin(), tools_of(jvm).diagnoses.begin(), tools_of(jvm).diagnoses.end());
  rules.insert(rules.end(), outside_rules().begin(), outside_rules().end());
  std::ranges::stable_sort(rules, {}, &DiagnosisRule::concern);
  std::optional<Concern> answered;
  for (const DiagnosisRule& rule : rules) {
    if (rule.concern == answered || (rule.concern == Concern::spare_heap && answered)) continue;
    MaybeFinding finding = rule.apply(facts);
    if (!finding) continue;
    finding->id = id_of(rule.concern);
    // Flags would only put off what a leak brings.
    if (evidence.live.leaks() && !summary.out_of_metaspace) finding->flags = {};
    findings.push_back(std::move(*finding));
    answered = rule.concern;
  }
  std::ranges::stable_sort(findings, {}, &Finding::severity);
  return findings;
}

}  // namespace heapcast::html
