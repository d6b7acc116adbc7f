#include "models/jvm/flag_table.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_rows.hpp"
#include "models/jvm/flag_value.hpp"
#include "sim/core/input_error.hpp"

namespace heapcast {
namespace flag_rows {

// clang-format off
constexpr auto shared = std::to_array<FlagSpec>({
  {"MaxHeapSize", heap, product, "130862280", "largest heap (-Xmx)"},
  {"InitialHeapSize", heap, product, "0", "heap at start (-Xms)"},
  {"MinHeapSize", heap, product, "0", "smallest heap (-Xms)"},
  {"MaxRAM", bytes(), product, "128g", "memory that the default heap sizes are taken from"},
  {"MaxRAMPercentage", real(0, 100), product, "25", "default maximum heap, as a % of memory"},
  {"MinRAMPercentage", real(0, 100), product, "50", "replaces MaxRAMPercentage where that gives under 125 MiB"},
  {"InitialRAMPercentage", real(0, 100), product, "1.5625", "default initial heap, as a % of memory"},
  {"MaxRAMFraction", whole(1), product, "4/4/-", "older form of MaxRAMPercentage: 1/N of memory"},
  {"MinRAMFraction", whole(1), product, "2/2/-", "older form of MinRAMPercentage"},
  {"InitialRAMFraction", whole(1), product, "64/64/-", "older form of InitialRAMPercentage"},
  {"AlwaysPreTouch", on_off, product, "false", "touch heap pages when they are committed"},
  {"ActiveProcessorCount", whole(-1, max_workers), product, "-1", "CPUs that the JVM sizes itself for"},
  {"AlwaysActAsServerClassMachine", on_off, product, "false", "choose the collector as on a large machine"},
  {"NeverActAsServerClassMachine", on_off, product, "false", "choose the collector as with one CPU or little memory"},
  {"ParallelGCThreads", threads, product, "0", "GC threads in a pause"},
  {"ConcGCThreads", threads, product, "0", "GC threads in concurrent phases"},
  {"UseDynamicNumberOfGCThreads", on_off, product, "true", "use fewer GC threads on a small heap"},
  {"HeapSizePerGCThread", bytes(kib(4)), product, "43620760", "heap size per GC thread, when their number is dynamic"},
  {"UseCompressedOops", on_off, product, "true", "4-byte references; off from a 32 GiB heap"},
  {"UseCompressedClassPointers", on_off, product, "true", "4-byte class pointers in object headers"},
  {"UseCompactObjectHeaders", on_off, product, "-/-/false", "8-byte object headers"},
  {"ObjectAlignmentInBytes", whole(8, 256), product, "8", "object sizes round up to this power of two"},
  {"UseTLAB", on_off, product, "true", "allocate from thread-local buffers"},
  {"ResizeTLAB", on_off, product, "true", "fit each TLAB to its thread's allocation"},
  {"TLABSize", bytes(), product, "0", "first TLAB size; 0 chooses"},
  {"MinTLABSize", bytes(Bytes(8)), product, "2k", "smallest TLAB"},
  {"TLABWasteTargetPercent", whole(1, 100), product, "1", "% of eden that TLABs may waste"},
  {"TLABAllocationWeight", percent, product, "35", "weight of the newest sample in TLAB sizing"},
  {"TLABRefillWasteFraction", whole(1), product, "64", "a TLAB is retired when less than 1/N of it is left"},
  {"TLABWasteIncrement", whole(0, 2147483647), product, "4", "words added to a TLAB's waste limit per allocation outside it"},
  {"MetaspaceSize", any_size, product, "21m", "metaspace size that triggers the first collection"},
  {"MaxMetaspaceSize", any_size, product, "18446744073709551615", "limit on metaspace"},
  {"MinMetaspaceFreeRatio", whole(0, 99), product, "40", "raise the metaspace GC threshold if less than this % is free"},
  {"MaxMetaspaceFreeRatio", percent, product, "70", "lower the metaspace GC threshold if more than this % is free"},
  {"MinMetaspaceExpansion", bytes(), product, "327680", "small step of the metaspace GC threshold"},
  {"MaxMetaspaceExpansion", bytes(), product, "5439488", "large step of the metaspace GC threshold"},
  {"ClassUnloading", on_off, product, "true", "unload dead classes"},
  {"ClassUnloadingWithConcurrentMark", on_off, product, "true", "unload dead classes in concurrent cycles too"},
  {"ExplicitGCInvokesConcurrent", on_off, product, "false", "System.gc() starts a concurrent cycle"},
  {"DisableExplicitGC", on_off, product, "false", "System.gc() does nothing"},
});

// clang-format on

std::vector<FlagSpec> joined() {
  std::vector<FlagSpec> table;
  for (const CollectorModel* model : all_collectors()) table.push_back(model->flags.selector);
  table.insert(table.end(), shared.begin(), shared.end());
  for (const CollectorModel* model : all_collectors()) {
    for (const FlagSpec& row : model->flags.own) table.emplace_back(row).collector = model->kind();
  }
  return table;
}

std::string_view default_text(std::string_view defaults, int jdk) {
  for (const int earlier : modelled_jdks) {
    if (earlier < jdk) defaults.remove_prefix(defaults.find('/') + 1);  // without a slash, npos + 1 is 0
  }
  return defaults.substr(0, defaults.find('/'));
}

}  // namespace flag_rows

int nearest_jdk(int jdk, std::span<const int> releases) {
  constexpr int last_plausible = 99;
  if (jdk == releases.front()) return jdk;
  if (jdk < jdk_before_unified_logs || jdk > last_plausible)
    throw InputError(fmt::format("JDK {} is not modelled; use 17, 21 or 25", jdk));
  // What JDK 21 does otherwise than 17 came with 20 and 21.
  if (jdk == 19) --jdk;
  const auto distance = [jdk](int release) {
    return release == jdk_before_unified_logs ? last_plausible : std::abs(release - jdk);
  };
  return *std::min_element(releases.rbegin(), releases.rend(),
                           [&](int a, int b) { return distance(a) < distance(b); });
}

int nearest_modelled_jdk(int jdk) {
  return nearest_jdk(jdk, modelled_jdks);
}

int jdk_of_flag_table(int jdk) {
  return jdk == jdk_before_unified_logs ? modelled_jdks.front() : nearest_modelled_jdk(jdk);
}

std::optional<Jvm::Value> FlagSpec::default_for(int jdk) const {
  const auto text = flag_rows::default_text(defaults, jdk);
  if (text == "-" || text == "~") return std::nullopt;
  return parse_flag_value(domain.type, text);
}

bool FlagSpec::obsolete_in(int jdk) const {
  return flag_rows::default_text(defaults, jdk) == "~";
}

const std::vector<FlagSpec>& flag_table() {
  static const auto table = flag_rows::joined();
  return table;
}

const FlagSpec* find_flag(std::string_view name) {
  const auto& table = flag_table();
  const auto found =
      std::find_if(table.begin(), table.end(), [&](const auto& flag) { return flag.name == name; });
  return found == table.end() ? nullptr : &*found;
}

const std::vector<std::string>& flag_names() {
  static const auto names = [] {
    std::vector<std::string> all;
    for (const auto& flag : flag_table()) all.emplace_back(flag.name);
    return all;
  }();
  return names;
}

FlagKind kind_of_choice(std::string_view choice) {
  for (const CollectorModel* model : all_collectors()) {
    for (const LockedChoice& locked : model->flags.locked_choices) {
      if (locked.value == choice) return locked.kind;
    }
  }
  return FlagKind::product;
}

std::string_view flag_kind_name(FlagKind kind) {
  if (kind == FlagKind::product) return "product";
  return kind == FlagKind::experimental ? "experimental" : "diagnostic";
}

std::string_view collector_title(CollectorKind collector) {
  return model_of(collector).title;
}

std::string_view unlock_word(FlagKind kind) {
  if (kind == FlagKind::product) return "";
  return kind == FlagKind::experimental ? "-XX:+UnlockExperimentalVMOptions"
                                        : "-XX:+UnlockDiagnosticVMOptions";
}

}  // namespace heapcast
