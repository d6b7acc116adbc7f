#include "tools/collectors/parts/logs/header_lines.hpp"

#include <array>
#include <cctype>

namespace heapcast {
namespace {

template <auto Member>
void read_header_size(Scanner& in, LogHeader& header) {
  header.*Member = in.size();
}
template <auto Member>
void read_header_count(Scanner& in, LogHeader& header) {
  header.*Member = in.count();
}
template <auto Member>
void read_header_switch(Scanner& in, LogHeader& header) {
  header.*Member = in.take("Enabled");
}
void skip_header_line(Scanner& /*in*/, LogHeader& /*header*/) {}

std::string first_word_in_lower_case(std::string_view text) {
  std::string word;
  for (const unsigned char c : text) {
    if (std::isalpha(c) == 0) break;
    word += static_cast<char>(std::tolower(c));
  }
  return word;
}

void read_version(Scanner& in, LogHeader& header) {
  header.simulated = contains(in.rest(), "heapcast");
  header.jdk = in.count();
}

void read_shenandoah_mode(Scanner& in, LogHeader& header) {
  const std::string word = first_word_in_lower_case(in.rest());
  header.shenandoah_mode = word == "snapshot" || word == "normal" ? "satb"
                           : word == "incremental"                ? "iu"
                                                                  : word;
}

void read_shenandoah_heuristics(Scanner& in, LogHeader& header) {
  header.shenandoah_heuristics = first_word_in_lower_case(in.rest());
}

void read_heap_address(Scanner& in, LogHeader& header) {
  const Bytes reserved = in.after("size: ").size();
  if (!header.max_heap) header.max_heap = reserved;
  if (contains(in.rest(), "Compressed Oops")) header.compressed_oops = true;
}

struct HeaderRule {
  std::string_view start;
  void (*read)(Scanner&, LogHeader&);
};

constexpr auto header_rules = std::to_array<HeaderRule>({
    {"Version: ", read_version},
    {"CPUs: ", [](Scanner& in, LogHeader& header) { header.cpus = in.after("total,").count(); }},
    {"Memory: ", read_header_size<&LogHeader::memory>},
    {"Compressed Oops: ", read_header_switch<&LogHeader::compressed_oops>},
    {"Heap Region Size: ", read_header_size<&LogHeader::region_size>},
    {"Heap Min Capacity: ", read_header_size<&LogHeader::min_heap>},
    {"Heap Initial Capacity: ", read_header_size<&LogHeader::initial_heap>},
    {"Heap Max Capacity: ", read_header_size<&LogHeader::max_heap>},
    {"Pre-touch: ", read_header_switch<&LogHeader::pre_touch>},
    {"Parallel Workers: ", read_header_count<&LogHeader::parallel_workers>},
    {"Concurrent Workers: ", read_header_count<&LogHeader::concurrent_workers>},
    {"Periodic GC: Disabled", [](Scanner&, LogHeader& header) { header.periodic_gc_interval = Duration(); }},
    {"Periodic GC Interval: ",
     [](Scanner& in, LogHeader& header) { header.periodic_gc_interval = in.duration(); }},
    {"Mode: ", read_shenandoah_mode},
    {"Heuristics: ", read_shenandoah_heuristics},
    {"Heap address: ", read_heap_address},
    {"Minimum heap ",
     [](Scanner& in, LogHeader& header) {
       header.min_heap = in.bytes();
       header.initial_heap = in.after("Initial heap").bytes();
       header.max_heap = in.after("Maximum heap").bytes();
     }},
    // These come first in some JDK, and so mark where a run begins.
    {"CardTable entry size: ", skip_header_line},
    {"Min heap equals to max heap", skip_header_line},
    {"Heuristics ergonomically sets ", skip_header_line},
    {"Consider -XX:+ClassUnloadingWithConcurrentMark", skip_header_line},
    // JDK 14 and older.
    {"Heap region size: ",
     [](Scanner& in, LogHeader& header) {
       header.region_size = in.size();
       note_newest_jdk(header, 14);
     }},
    {"Regions: ", [](Scanner& in, LogHeader& header) { header.region_size = in.after(" x ").size(); }},
    {"Parallel GC threads: ", read_header_count<&LogHeader::parallel_workers>},
    {"Concurrent GC threads: ", read_header_count<&LogHeader::concurrent_workers>},
    {"GC threads: ",
     [](Scanner& in, LogHeader& header) {
       header.parallel_workers = in.count();
       header.concurrent_workers = in.after("parallel,").count();
     }},
    {"Shenandoah GC mode: ", read_shenandoah_mode},
    {"Shenandoah heuristics: ", read_shenandoah_heuristics},
    {"Initialize Shenandoah heap: ",
     [](Scanner& in, LogHeader& header) {
       note_newest_jdk(header, 14);
       if (!contains(in.rest(), " min, ")) return;
       header.initial_heap = in.size();
       header.min_heap = in.after("initial,").size();
       header.max_heap = in.after("min,").size();
     }},
});

const HeaderRule* header_rule_for(std::string_view message) {
  if (message.empty()) return nullptr;
  for (const HeaderRule& rule : header_rules) {
    if (has_prefix(message, rule.start)) return &rule;
  }
  return nullptr;
}

}  // namespace

bool is_header_line(const LogLine& line) {
  if (line.id || !line.may_be_gc()) return false;
  return line.tags == "gc,init" || collector_named_by(line) || header_rule_for(line.message) != nullptr;
}

std::optional<CollectorKind> collector_named_by(const LogLine& line) {
  if (line.message == "Using G1") return CollectorKind::g1;
  if (line.message == "Using Shenandoah") return CollectorKind::shenandoah;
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
  Scanner in(message);
  ExitHeap heap;
  if (in.spaces().take("garbage-first heap")) {
    heap.used = in.after(" used ").size();
    Scanner reserve(message);
    const Bytes reserved = reserve.after("total reserved ").size();
    if (reserve.ok()) heap.max = reserved;
  } else if (message.ends_with(" used") && (contains(message, " max, ") || contains(message, " total, "))) {
    heap.max = in.size();
    heap.used = in.after(contains(message, "committed,") ? "committed," : ",").size();
  } else {
    return std::nullopt;
  }
  return in.ok() ? std::optional(heap) : std::nullopt;
}

}  // namespace heapcast
