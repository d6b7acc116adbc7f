#include "tools/collectors/parts/logs/header_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "tools/collectors/registry.hpp"

namespace heapcast {
namespace {

template <auto Member>
void read_header_switch(Scanner& in, LogHeader& header) {
  header.*Member = in.take("Enabled");
}

void read_version(Scanner& in, LogHeader& header) {
  header.simulated = contains(in.rest(), "heapcast");
  const int feature = in.count();
  header.jdk = feature;
  const bool updated = in.take(".0.");
  if (updated || !header.simulated)
    header.version = fmt::format("{}.0.{}", feature, updated ? in.count() : 0);
}

/// As in "8 total, 2 available". Only a flag makes more available than there are.
void read_cpus(Scanner& in, LogHeader& header) {
  const int total = in.count();
  const int available = in.after("total,").count();
  header.cpus = total > 0 ? std::min(total, available) : available;
  if (available > header.cpus) header.claimed_cpus = available;
}

void read_heap_address(Scanner& in, LogHeader& header) {
  const Bytes reserved = in.after("size: ").size();
  if (!header.max_heap) header.max_heap = reserved;
  if (contains(in.rest(), "Compressed Oops")) header.compressed_oops = true;
}

constexpr auto header_rules = std::to_array<HeaderRule>({
    {"Version: ", read_version},
    {"CPUs: ", read_cpus},
    {"Large Page Support: ", read_header_switch<&LogHeader::large_pages>},
    {"Memory: ", read_header_size<&LogHeader::memory>},
    {"Compressed Oops: ", read_header_switch<&LogHeader::compressed_oops>},
    {"Heap Region Size: ", read_header_size<&LogHeader::region_size>},
    {"Heap Min Capacity: ", read_header_size<&LogHeader::min_heap>},
    {"Heap Initial Capacity: ", read_header_size<&LogHeader::initial_heap>},
    {"Heap Max Capacity: ", read_header_size<&LogHeader::max_heap>},
    {"Pre-touch: ", read_header_switch<&LogHeader::pre_touch>},
    {"Parallel Workers: ", read_header_count<&LogHeader::parallel_workers>},
    {"Concurrent Workers: ", read_header_count<&LogHeader::concurrent_workers>},
    {"Heap address: ", read_heap_address},
    {"Minimum heap ",
     [](Scanner& in, LogHeader& header) {
       header.min_heap = in.bytes();
       header.initial_heap = in.after("Initial heap").bytes();
       header.max_heap = in.after("Maximum heap").bytes();
     }},
    // This comes first in some JDKs, and so marks where a run begins.
    {"CardTable entry size: ", skip_header_line},

});

const HeaderRule* header_rule_for(std::string_view message) {
  if (message.empty()) return nullptr;
  for (const HeaderRule& rule : header_rules) {
    if (has_prefix(message, rule.start)) return &rule;
  }
  for (const CollectorTools* tools : all_collector_tools()) {
    for (const HeaderRule& rule : tools->log.header_rules) {
      if (has_prefix(message, rule.start)) return &rule;
    }
  }
  return nullptr;
}

}  // namespace

bool is_header_line(const LogLine& line) {
  if (line.id || !line.may_be_gc()) return false;
  return line.tags == "gc,init" || collector_named_by(line) || header_rule_for(line.message) != nullptr;
}

std::optional<CollectorKind> collector_named_by(const LogLine& line) {
  if (!has_prefix(line.message, "Using ")) return std::nullopt;
  for (const CollectorTools* tools : all_collector_tools()) {
    if (line.message == tools->log.banner) return tools->model.kind();
  }
  return std::nullopt;
}

Reading read_header_line(std::string_view message, LogHeader& header) {
  const HeaderRule* rule = header_rule_for(message);
  if (rule == nullptr) return Reading::not_mine;
  Scanner in(message.substr(rule->start.size()));
  LogHeader changed = header;
  rule->read(in, changed);
  if (in.ok()) header = changed;
  return reading_of(in);
}

void note_newest_jdk(LogHeader& header, int jdk) {
  header.jdk_at_most = std::min(header.jdk_at_most.value_or(jdk), jdk);
}

std::optional<ExitHeap> read_exit_heap(std::string_view message) {
  for (const CollectorTools* tools : all_collector_tools()) {
    if (const std::optional<ExitHeap> heap = tools->log.read_exit_heap(message)) return heap;
  }
  return std::nullopt;
}

}  // namespace heapcast
