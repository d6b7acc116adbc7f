#include "models/jvm/shared_ergonomics.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "models/collectors/registry.hpp"
#include "models/jvm/flag_value.hpp"

namespace heapcast {
namespace {

// HotSpot's defaults for flags that matter here only.
constexpr Bytes builtin_old_size{5452592};
constexpr Bytes heap_base_min_address = gib(2);

Bytes share_of_memory(FlagSet& flags, Bytes memory, const std::string& which) {
  const std::string percentage = which + "RAMPercentage";
  const std::string fraction = which + "RAMFraction";
  if (flags.given(fraction)) flags.suggest(percentage, 100.0 / static_cast<double>(flags.integer(fraction)));
  return Bytes::truncated(memory.real() * flags.real(percentage) / 100);
}

bool sized_by_ram_flags(FlagSet& flags) {
  constexpr std::array names{
      "MaxRAM",         "MaxRAMPercentage", "MinRAMPercentage",  "InitialRAMPercentage",
      "MaxRAMFraction", "MinRAMFraction",   "InitialRAMFraction"};
  return std::any_of(names.begin(), names.end(), [&](const char* name) { return flags.given(name); });
}

Bytes default_largest_heap(FlagSet& flags, Bytes memory, Bytes compressed_reach) {
  const Bytes builtin = flags.size("MaxHeapSize");
  const Bytes if_small = share_of_memory(flags, memory, "Min");
  const Bytes if_large = std::max(share_of_memory(flags, memory, "Max"), builtin);
  const Bytes asked = flags.size(flags.given("InitialHeapSize") ? "InitialHeapSize" : "MinHeapSize");
  const Bytes heap = std::max(if_small < builtin ? if_small : if_large, asked);

  const Bytes limit = compressed_reach - heap_base_min_address;
  if (!flags.enabled("UseCompressedOops") || heap <= limit) return heap;
  if (flags.given("UseCompressedOops") || !sized_by_ram_flags(flags)) return limit;
  flags.set("UseCompressedOops", false);
  return heap;
}

void refuse_if_larger(FlagSet& flags, std::string_view smaller, std::string_view larger) {
  if (flags.integer(smaller) <= flags.integer(larger)) return;
  const auto describe = [&](std::string_view name) {
    const char* alias = name == "MaxHeapSize" ? " (-Xmx)" : name == "InitialHeapSize" ? " (-Xms)" : "";
    return fmt::format("{}={}{}", name, flag_value_text(find_flag(name)->domain.type, flags.at(name).value),
                       alias);
  };
  flags.refuse("{} is larger than {}", describe(smaller), describe(larger));
}

void refuse_if_under(FlagSet& flags, std::string_view name, Bytes least) {
  if (flags.size(name) >= least) return;
  flags.refuse("{} is {} bytes, and must be at least {}; is a unit missing, as in 512m?", name,
               flags.integer(name), flag_size_text(least));
}

bool is_server_class(FlagSet& flags, int cpus, Bytes memory) {
  if (flags.enabled("NeverActAsServerClassMachine")) return false;
  return flags.enabled("AlwaysActAsServerClassMachine") || (cpus >= 2 && memory >= mib(1792));
}

const CollectorModel& usual_collector(int jdk, bool server_class) {
  for (const CollectorModel* model : all_collectors()) {
    if (model->is_usual(jdk, server_class)) return *model;
  }
  return default_collector();
}

}  // namespace

CollectorKind choose_collector(FlagSet& flags, int cpus, Bytes memory) {
  for (const CollectorModel* model : all_collectors()) model->expand_shorthands(flags, memory);
  const CollectorModel* chosen = nullptr;
  for (const CollectorModel* model : all_collectors()) {
    if (!flags.enabled(model->flags.selector.name)) continue;
    if (chosen != nullptr) {
      flags.refuse("{} and {} are both on; keep one collector", chosen->flags.selector.name,
                   model->flags.selector.name);
    }
    chosen = model;
  }
  if (chosen != nullptr) return chosen->kind();

  const CollectorModel& usual = usual_collector(flags.release, is_server_class(flags, cpus, memory));
  const std::string_view selector = usual.flags.selector.name;
  if (flags.given(selector))
    flags.refuse("-XX:-{} leaves no collector; add {} or remove it", selector, collector_switches(&usual));
  flags.set(selector, true);
  return usual.kind();
}

void choose_heap_sizes(FlagSet& flags, Bytes memory, Bytes assumed_alignment) {
  const Bytes reach = gib(4) * flags.integer("ObjectAlignmentInBytes") - assumed_alignment;
  if (std::max({flags.size("MaxHeapSize"), flags.size("InitialHeapSize"), flags.size("MinHeapSize")}) >
      reach) {
    if (flags.given("UseCompressedOops") && flags.enabled("UseCompressedOops")) {
      flags.warn("UseCompressedOops has no effect: compressed references reach only {}",
                 flag_size_text(reach));
    }
    flags.set("UseCompressedOops", false);
  }

  if (sized_by_ram_flags(flags)) flags.suggest("MaxRAM", memory.count());
  const Bytes usable = flags.given("MaxRAM") ? flags.size("MaxRAM") : std::min(memory, flags.size("MaxRAM"));
  if (!flags.given("MaxHeapSize")) flags.set("MaxHeapSize", default_largest_heap(flags, usable, reach));

  const Bytes largest = flags.size("MaxHeapSize");
  const Bytes least = std::min(builtin_old_size + flags.size("NewSize"), largest);
  if (!flags.size("InitialHeapSize").positive()) {
    const Bytes initial =
        std::max({share_of_memory(flags, usable, "Initial"), least, flags.size("MinHeapSize")});
    flags.set("InitialHeapSize", std::min(initial, largest));
  }
  if (!flags.size("MinHeapSize").positive())
    flags.set("MinHeapSize", std::min(least, flags.size("InitialHeapSize")));

  if (flags.given("MaxHeapSize")) {
    refuse_if_larger(flags, "InitialHeapSize", "MaxHeapSize");
    refuse_if_larger(flags, "MinHeapSize", "MaxHeapSize");
  }
  refuse_if_larger(flags, "MinHeapFreeRatio", "MaxHeapFreeRatio");
  refuse_if_under(flags, "MaxHeapSize", mib(2));
  refuse_if_under(flags, "InitialHeapSize", mib(1));
  refuse_if_under(flags, "MinHeapSize", mib(1));
}

void align_heap_sizes(FlagSet& flags, Bytes region, Bytes alignment) {
  for (const auto* name : {"MaxHeapSize", "InitialHeapSize", "MinHeapSize"}) {
    flags.set(name, align_up(flags.size(name), alignment));
  }
  refuse_if_larger(flags, "MinHeapSize", "InitialHeapSize");
  const Bytes heap = std::max(flags.size("MaxHeapSize"), flags.size("InitialHeapSize"));
  flags.set("MaxHeapSize", heap);
  flags.suggest("SoftMaxHeapSize", heap.count());
  refuse_if_larger(flags, "SoftMaxHeapSize", "MaxHeapSize");
  flags.set("MinHeapDeltaBytes", align_up(flags.size("MinHeapDeltaBytes"), region));

  if (heap > max_heap_size) {
    throw InputError(fmt::format("a heap of {} is more than the {} that can be simulated",
                                 flag_size_text(heap), flag_size_text(max_heap_size)));
  }
  if (floor_div(heap, region) > max_heap_regions) {
    throw InputError(
        fmt::format("a heap of {} has {} regions of {}, and at most {} can be simulated; use larger regions",
                    flag_size_text(heap), floor_div(heap, region), flag_size_text(region), max_heap_regions));
  }
}

std::int64_t usual_pause_workers(std::int64_t cpus) {
  return cpus <= 8 ? cpus : 8 + (cpus - 8) * 5 / 8;
}

void check_tlab_sizes(FlagSet& flags, Bytes largest) {
  if (flags.size("TLABSize").positive()) refuse_if_larger(flags, "MinTLABSize", "TLABSize");
  for (const auto* name : {"TLABSize", "MinTLABSize"}) {
    if (flags.size(name) > largest)
      flags.refuse("{} can be at most {} with these regions", name, flag_size_text(largest));
  }
}

void apply_runtime_ergonomics(FlagSet& flags) {
  if (!std::has_single_bit(static_cast<std::uint64_t>(flags.integer("ObjectAlignmentInBytes")))) {
    flags.refuse("ObjectAlignmentInBytes must be a power of two");
  }
  if (flags.given("UseCompactObjectHeaders") && flags.enabled("UseCompactObjectHeaders") &&
      !flags.enabled("UseCompressedClassPointers")) {
    flags.warn("UseCompactObjectHeaders has no effect with -XX:-UseCompressedClassPointers");
    flags.set("UseCompactObjectHeaders", false);
  }
  refuse_if_larger(flags, "MinMetaspaceFreeRatio", "MaxMetaspaceFreeRatio");
  constexpr Bytes granule = kib(64);
  const Bytes threshold =
      std::min({flags.size("MetaspaceSize"), flags.size("MaxMetaspaceSize"), max_heap_size});
  flags.set("MetaspaceSize", granule * std::max<std::int64_t>(floor_div(threshold, granule), 1));
  if (!flags.enabled("ClassUnloading")) flags.set("ClassUnloadingWithConcurrentMark", false);
}

}  // namespace heapcast
