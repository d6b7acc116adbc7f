#include "tools/formats/gclog/common_lines.hpp"

#include <algorithm>

namespace heapcast {
namespace {

constexpr Bytes class_space_reserve = gib(1);  // HotSpot's CompressedClassSpaceSize
constexpr Bytes metaspace_node_reserve = mib(64);

std::string_view enabled_word(const Jvm& jvm, std::string_view flag) {
  return jvm.has(flag) && jvm.enabled(flag) ? "Enabled" : "Disabled";
}

// Metaspace is simulated as one pool. An eighth for class space is a guess from large applications' logs.
Bytes class_space_part(Bytes metaspace) {
  return metaspace / 8;
}

std::string metaspace_change_text(Change<Bytes> used, Change<Bytes> committed) {
  return fmt::format("{}K({}K)->{}K({}K)", whole_kib(used.before), whole_kib(committed.before),
                     whole_kib(used.after), whole_kib(committed.after));
}

}  // namespace

HeapAddresses heap_addresses(const Jvm& jvm) {
  const Bytes size = jvm.size("MaxHeapSize");
  const auto ending_at = [size](Bytes end, std::string_view mode) {
    return HeapAddresses{(end - size).count(), end.count(), mode};
  };
  constexpr Bytes lowest_base = gib(2);  // HotSpot's HeapBaseMinAddress
  const bool compressed = jvm.has("UseCompressedOops") ? jvm.enabled("UseCompressedOops") : size < gib(32);
  if (!compressed) return ending_at(Bytes(0x7f00'0000'0000), "Disabled");
  if (lowest_base + size <= gib(4)) return ending_at(gib(4), "Enabled (32-bit)");
  if (lowest_base + size <= gib(32)) return ending_at(gib(32), "Enabled (Zero based)");
  return ending_at(gib(64) + size, "Enabled (Non-zero disjoint base)");
}

void write_machine_lines(LogOutput& log, const JvmLaunch& launch, const Jvm& jvm) {
  const auto [feature, update] = jvm.release();
  log.info("gc,init", "Version: {}{}+0-simulated-by-heapcast-{} (release)", feature,
           update == JdkRelease::newest_update ? "" : fmt::format(".0.{}", update), HEAPCAST_VERSION);
  log.info("gc,init", "CPUs: {} total, {} available", launch.cpus, jvm.active_cpus());
  log.info("gc,init", "Memory: {}", log_size(launch.memory));
  log.info("gc,init", "Large Page Support: Disabled");
  log.info("gc,init", "NUMA Support: Disabled");
  log.info("gc,init", "Compressed Oops: {}", heap_addresses(jvm).compressed_oops);
}

void write_capacity_lines(LogOutput& log, const Jvm& jvm) {
  log.info("gc,init", "Heap Min Capacity: {}", exact_log_size(jvm.size("MinHeapSize")));
  log.info("gc,init", "Heap Initial Capacity: {}", exact_log_size(jvm.size("InitialHeapSize")));
  log.info("gc,init", "Heap Max Capacity: {}", exact_log_size(jvm.size("MaxHeapSize")));
  log.info("gc,init", "Pre-touch: {}", enabled_word(jvm, "AlwaysPreTouch"));
}

void write_worker_lines(LogOutput& log, const Jvm& jvm) {
  log.info("gc,init", "Parallel Workers: {}", jvm.integer("ParallelGCThreads"));
  log.info("gc,init", "Concurrent Workers: {}", jvm.integer("ConcGCThreads"));
}

void write_class_space_line(LogOutput& log, const Jvm& jvm) {
  const std::int64_t start = std::max(heap_addresses(jvm).end, gib(32).count());
  log.info("gc,metaspace", "Compressed class space mapped at: {:#018x}-{:#018x}, reserved size: {}", start,
           start + class_space_reserve.count(), class_space_reserve.count());
}

void write_metaspace_change(LogOutput& log, const MetaspaceUsage& metaspace) {
  const auto classes = [](Change<Bytes> all) {
    return Change<Bytes>{class_space_part(all.before), class_space_part(all.after)};
  };
  const auto others = [&](Change<Bytes> all) {
    return Change<Bytes>{all.before - classes(all).before, all.after - classes(all).after};
  };
  const auto& [used, committed] = metaspace;
  log.info("gc,metaspace", "Metaspace: {} NonClass: {} Class: {}", metaspace_change_text(used, committed),
           metaspace_change_text(others(used), others(committed)),
           metaspace_change_text(classes(used), classes(committed)));
}

void write_tenuring(LogOutput& log, const Tenuring& tenuring) {
  log.line("debug", "gc,age", "Desired survivor size {} bytes, new threshold {} (max threshold {})",
           tenuring.desired_survivor_size.count(), tenuring.threshold, tenuring.max_threshold);
}

void write_age_table(LogOutput& log, const Jvm& jvm, const Tenuring& tenuring, const AgeTable& ages) {
  if (jvm.jdk() < 25) {
    log.line("trace", "gc,age", "Age table with threshold {} (max threshold {})", tenuring.threshold,
             tenuring.max_threshold);
  } else {
    log.line("trace", "gc,age", "Age table:");
  }
  Bytes total;
  for (int age = 1; age <= oldest_age; ++age) {
    if (!ages[age].positive()) continue;
    total += ages[age];
    log.line("trace", "gc,age", "- age {:3}: {:10} bytes, {:10} total", age, ages[age].count(),
             total.count());
  }
}

void write_pause_end(LogOutput& log, std::string_view title, const PauseRecord& pause) {
  const HeapUsage heap = pause.heap.value_or(HeapUsage{});
  log.info("gc", "{} {}M->{}M({}M) {:.3f}ms", title, whole_mib(heap.used.before), whole_mib(heap.used.after),
           whole_mib(heap.committed), to_ms(pause.duration));
  if (!pause.cpu) return;
  log.info("gc,cpu", "User={:.2f}s Sys={:.2f}s Real={:.2f}s", to_seconds(pause.cpu->user),
           to_seconds(pause.cpu->system), to_seconds(pause.duration));
}

std::string_view exit_tags(const Jvm& jvm) {
  return jvm.jdk() >= 25 ? "gc,exit" : "gc,heap,exit";
}

void write_metaspace_at_exit(LogOutput& log, const Jvm& jvm, const RunEnd& end) {
  const Bytes reserved =
      class_space_reserve + align_up(std::max(end.metaspace_committed, Bytes(1)), metaspace_node_reserve);
  log.info(exit_tags(jvm), " Metaspace       used {}K, committed {}K, reserved {}K",
           whole_kib(end.metaspace_used), whole_kib(end.metaspace_committed), whole_kib(reserved));
  log.info(exit_tags(jvm), "  class space    used {}K, committed {}K, reserved {}K",
           whole_kib(class_space_part(end.metaspace_used)),
           whole_kib(class_space_part(end.metaspace_committed)), whole_kib(class_space_reserve));
}

}  // namespace heapcast
