#include "tools/collectors/parts/diagnosis/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

// The shares at which a rule speaks up are rules of thumb, not fits.
namespace heapcast::html {

Flags number_flag(std::string_view name, double value) {
  return flag_word(name, std::to_string(std::llround(value)));
}

std::string typed_size(Bytes size) {
  const auto step = static_cast<std::int64_t>(std::bit_floor(static_cast<std::uint64_t>(size.count())) / 8);
  return format_size(align_up(size, std::max(Bytes(step), mib(2))));
}

Flags heap_flags(const Facts& facts, Bytes size) {
  Flags flags{"-Xmx" + typed_size(size)};
  if (facts.jvm.size("InitialHeapSize") == facts.heap) flags.insert(flags.begin(), "-Xms" + typed_size(size));
  return flags;
}

Flags larger_heap(const Facts& facts) {
  const bool far_off = !facts.completed() || facts.much_paused();
  // What young pauses leave says little of the live data, unlike a marking of the whole heap.
  Bytes live = model_of(facts.jvm).generational ? Bytes() : facts.summary.mean_heap_after.value_or(Bytes());
  if (facts.seen.forced_full) live = facts.left_by_full_gcs();
  return heap_flags(facts, std::max(facts.heap * (far_off ? 2 : 1.5), live * 3));
}

std::string full_gc_evidence(const Facts& facts) {
  const Symptom& full = facts.seen.forced_full;
  return fmt::format("{} stopped the program for {}, and left {} of {} in use on average.",
                     counted(full.count, "Full GC"), human_duration(full.total),
                     human_size(facts.left_by_full_gcs()), human_size(facts.heap));
}

MaybeFinding overflowing_survivors(const Facts& facts, std::string_view old_collection, bool ratio_helps) {
  const Symptom& full = facts.seen.survivor_overflow;
  if (full.count < 3 || full.count * 4 < facts.seen.young.count || full.promoted < facts.heap * 0.1)
    return {};
  return Finding{Severity::note, "Survivor space overflows",
                 fmt::format("{} of {} filled the survivor space, and promoted {} prematurely. Objects that "
                             "die soon afterwards stay in the old generation until {}. More survivor space "
                             "promotes less, but can make young pauses longer.",
                             human_count(full.count), counted(facts.seen.young.count, "young pause"),
                             human_size(full.promoted), old_collection),
                 ratio_helps ? number_flag("SurvivorRatio", std::floor(facts.jvm.real("SurvivorRatio") / 2))
                             : larger_heap(facts),
                 full.longest_at};
}

MaybeFinding humongous_objects(const Facts& facts, Flags remedy) {
  const Evidence::Humongous& worst = facts.seen.humongous;
  const Symptom& begun = facts.seen.for_humongous;
  const bool wasteful = worst.waste > facts.heap * 0.05;
  if (!wasteful && (begun.count < 3 || begun.count * 4 < facts.seen.young.count)) return {};
  std::string evidence;
  if (worst.objects > 0) {
    evidence = fmt::format("At worst, {} averaging {} left {} unused at the ends of regions of {}.",
                           counted(worst.objects, "object"), human_size(worst.bytes / worst.objects),
                           human_size(worst.waste), human_size(facts.seen.region_size));
  }
  if (begun) {
    evidence += fmt::format("{}Humongous allocations triggered {} of {}.", evidence.empty() ? "" : " ",
                            human_count(begun.count), counted(facts.seen.young.count, "young pause"));
  }
  return Finding{Severity::warning,
                 wasteful ? "Humongous objects waste the heap" : "Humongous objects force collections",
                 evidence, std::move(remedy), wasteful ? worst.time : begun.longest_at};
}

}  // namespace heapcast::html
