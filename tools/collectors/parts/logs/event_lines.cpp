#include "tools/collectors/parts/logs/event_lines.hpp"

#include <array>
#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"

namespace heapcast {
namespace {

using KindName = std::pair<std::string_view, PauseKind>;

constexpr auto pause_names_in_logs = std::to_array<KindName>({
    {"Pause Young", PauseKind::young},
    {"Pause Remark", PauseKind::remark},
    {"Pause Cleanup", PauseKind::cleanup},
    {"Pause Full", PauseKind::full},
    {"Pause Init Mark", PauseKind::init_mark},
    {"Pause Final Mark", PauseKind::final_mark},
    {"Pause Init Update Refs", PauseKind::init_update_refs},
    {"Pause Final Update Refs", PauseKind::final_update_refs},
    {"Pause Final Roots", PauseKind::final_roots},
    {"Pause Degenerated GC", PauseKind::degenerated},
    {"Pause Initial Mark", PauseKind::concurrent_start},  // JDK 9 and 10
    {"Pause Mixed", PauseKind::mixed},
});

constexpr auto young_types_in_logs = std::to_array<KindName>({
    {"Normal", PauseKind::young},
    {"Concurrent Start", PauseKind::concurrent_start},
    {"Prepare Mixed", PauseKind::prepare_mixed},
    {"Concurrent End", PauseKind::prepare_mixed},
    {"Mixed", PauseKind::mixed},
});

std::optional<PauseKind> kind_named(const auto& names, std::string_view name) {
  for (const auto& [text, kind] : names) {
    if (text == name) return kind;
  }
  return std::nullopt;
}

/// Takes the next "(...)", which may hold parentheses itself, as "(System.gc())" does.
std::string_view take_remark(std::string_view& remarks) {
  const std::size_t open = remarks.find('(');
  int depth = 0;
  for (std::size_t i = open; i < remarks.size(); ++i) {
    depth += remarks[i] == '(' ? 1 : remarks[i] == ')' ? -1 : 0;
    if (depth > 0) continue;
    const std::string_view remark = remarks.substr(open + 1, i - open - 1);
    remarks.remove_prefix(i + 1);
    return remark;
  }
  return remarks = {};
}

std::string_view last_word(std::string_view text) {
  return text.substr(text.rfind(' ') + 1);
}

template <class T>
T& present(std::optional<T>& part) {
  return part ? *part : part.emplace();
}

template <auto Member>
void read_region_change(Scanner& in, PauseRecord& pause) {
  present(pause.regions).*Member = in.count_change();
}

// Optional increments repeat two of the phases, and add to them.
template <auto Member>
void read_phase_time(Scanner& in, PauseRecord& pause) {
  Duration& time = present(pause.times).*Member;
  time = std::min(time + in.duration(), Duration::unlimited() / 8);  // so that the phases can be added up
}

void read_eden(Scanner& in, PauseRecord& pause) {
  RegionCounts& regions = present(pause.regions);
  regions.eden = in.count_change();
  regions.eden_target = in.expect("(").count();
}

void read_survivors(Scanner& in, PauseRecord& pause) {
  RegionCounts& regions = present(pause.regions);
  regions.survivor = in.count_change();
  regions.survivor_cap = in.expect("(").count();
}

void read_tenuring(Scanner& in, PauseRecord& pause) {
  const Bytes desired = in.bytes();
  const int threshold = in.after("new threshold").count();
  const int max_threshold = in.after("(max threshold").count();
  if (in.ok()) pause.tenuring = {desired, threshold, max_threshold};
}

void read_age(Scanner& in, PauseRecord& pause) {
  const std::int64_t age = in.integer(oldest_age);
  const Bytes size = in.expect(":").bytes();
  if (in.expect(" bytes").ok()) present(pause.ages)[age] = size;
}

void note_upgrade(Scanner& /*in*/, PauseRecord& pause) {
  pause.upgraded_to_full = true;
}

struct DetailRule {
  std::string_view start;
  void (*read)(Scanner&, PauseRecord&);
  int last_jdk = 0;  ///< that writes this line; 0 if all do
};

constexpr auto detail_rules = std::to_array<DetailRule>({
    {"- age ", read_age},
    {"Eden regions: ", read_eden},
    {"Survivor regions: ", read_survivors},
    {"Old regions: ", read_region_change<&RegionCounts::old>},
    {"Archive regions: ", read_region_change<&RegionCounts::archive>, 20},
    {"Humongous regions: ", read_region_change<&RegionCounts::humongous>},
    {"Pre Evacuate Collection Set: ", read_phase_time<&EvacuationTimes::pre_evacuate>},
    {"Merge Heap Roots: ", read_phase_time<&EvacuationTimes::merge_heap_roots>},
    {"Merge Optional Heap Roots: ", read_phase_time<&EvacuationTimes::merge_heap_roots>},
    {"Evacuate Collection Set: ", read_phase_time<&EvacuationTimes::evacuate>},
    {"Evacuate Optional Collection Set: ", read_phase_time<&EvacuationTimes::evacuate>},
    {"Post Evacuate Collection Set: ", read_phase_time<&EvacuationTimes::post_evacuate>},
    {"Other: ", read_phase_time<&EvacuationTimes::other>},
    {"Metaspace: ", [](Scanner& in, PauseRecord& pause) { pause.metaspace = read_metaspace_change(in); }},
    {"Desired survivor size ", read_tenuring},
    {"Age table", [](Scanner&, PauseRecord& pause) { present(pause.ages); }},
    {"To-space exhausted", [](Scanner&, PauseRecord& pause) { pause.evacuation_failed = true; }, 20},
    {"Cannot finish degeneration", note_upgrade},
    {"Cancelling GC: Upgrade To Full GC", note_upgrade},
    {"Degenerated GC upgrading to Full GC", note_upgrade},
    {"Degenerate GC upgrading to Full GC", note_upgrade},
});

}  // namespace

std::optional<EventLine> split_event_line(std::string_view message) {
  EventLine event;
  if (const std::string_view word = last_word(message); word.ends_with("ms") && is_digit(word.front())) {
    Scanner in(word);
    event.duration = in.duration();
    if (!in.done()) return std::nullopt;
    message = trimmed_end(message.substr(0, message.size() - word.size()));
  }
  if (contains(message, "->")) {
    const std::string_view word = last_word(message);
    Scanner in(word);
    event.heap = HeapUsage{{in.size(), in.expect("->").size()}, in.expect("(").size()};
    if (!in.expect(")").done() || !event.duration) return std::nullopt;
    message = trimmed_end(message.substr(0, message.size() - word.size()));
  }
  const std::size_t open = std::min(message.find('('), message.size());
  event.name = trimmed_end(message.substr(0, open));
  event.remarks = message.substr(open);
  return event;
}

void describe_pause(const EventLine& event, PauseRecord& pause, LogHeader& header) {
  pause.kind = kind_named(pause_names_in_logs, event.name).value_or(PauseKind::other);
  pause.heap = event.heap;
  pause.duration = event.duration.value_or(Duration());
  std::string_view remarks = event.remarks;
  std::string_view remark = take_remark(remarks);
  if (is_young(pause.kind)) {
    const std::optional<PauseKind> type = kind_named(young_types_in_logs, remark);
    pause.kind = type.value_or(pause.kind);
    if (type) remark = take_remark(remarks);
    if (!type) note_newest_jdk(header, 10);
    pause.evacuation_failed = pause.evacuation_failed || contains(remarks, "(Evacuation Failure");
    if (contains(remarks, "(Evacuation Failure)")) note_newest_jdk(header, 21);
  } else {
    pause.ages.reset();  // a Full GC repeats the table of the last young pause
  }
  if (pause.kind == PauseKind::degenerated && !remarks.empty())
    remark = take_remark(remarks);  // after "(Young)"
  if (is_young(pause.kind) || pause.kind == PauseKind::full || pause.kind == PauseKind::degenerated)
    pause.cause = remark;
  if (pause.kind == PauseKind::other) pause.cause = event.name;
}

std::optional<CollectorKind> collector_shown_by(const PauseRecord& pause) {
  if (pause.kind <= PauseKind::cleanup || pause.regions || pause.cause.starts_with("G1 "))
    return CollectorKind::g1;
  if (pause.kind == PauseKind::full || pause.kind == PauseKind::other) return std::nullopt;
  return CollectorKind::shenandoah;
}

Reading read_pause_detail(std::string_view message, PauseRecord& pause, LogHeader& header) {
  if (has_prefix(message, "  ")) message.remove_prefix(2);  // the phases; their parts are indented further
  if (message.empty()) return Reading::not_mine;
  for (const DetailRule& rule : detail_rules) {
    if (!has_prefix(message, rule.start)) continue;
    Scanner in(message.substr(rule.start.size()));
    rule.read(in, pause);
    if (rule.last_jdk != 0) note_newest_jdk(header, rule.last_jdk);
    return reading_of(in);
  }
  return Reading::not_mine;
}

MetaspaceUsage read_metaspace_change(Scanner& in) {
  MetaspaceUsage usage;
  usage.used.before = in.size();
  if (in.take("->")) {  // early JDK 11 shows the reserved size and not the committed one
    usage.used.after = in.size();
    usage.committed = usage.used;
    return usage;
  }
  usage.committed.before = in.expect("(").size();
  usage.used.after = in.expect(")->").size();
  usage.committed.after = in.expect("(").size();
  return usage;
}

}  // namespace heapcast
