#include "tools/collectors/parts/logs/event_lines.hpp"

#include <array>
#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast {
namespace {

const PauseEvent* pause_event_named(std::string_view name, const CollectorTools& tools) {
  const auto found = std::ranges::find(tools.model.events.pauses, name, &PauseEvent::name);
  return found == tools.model.events.pauses.end() ? nullptr : &*found;
}

std::string_view last_word(std::string_view text) {
  return text.substr(text.rfind(' ') + 1);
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

constexpr auto detail_rules = std::to_array<DetailRule>({
    {"- age ", read_age},
    {"Metaspace: ", [](Scanner& in, PauseRecord& pause) { pause.metaspace = read_metaspace_change(in); }},
    {"Desired survivor size ", read_tenuring},
    {"Age table", [](Scanner&, PauseRecord& pause) { present(pause.ages); }},
});

std::array<std::vector<DetailRule>, 256> detail_rules_by_first_character() {
  std::array<std::vector<DetailRule>, 256> rules;
  const auto add = [&](std::span<const DetailRule> more) {
    for (const DetailRule& rule : more) rules[static_cast<unsigned char>(rule.start.front())].push_back(rule);
  };
  add(detail_rules);
  for (const CollectorTools* tools : all_collector_tools()) add(tools->log.detail_rules);
  return rules;
}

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

void describe_pause(const EventLine& event, PauseRecord& pause, LogHeader& header) {
  describe_pause(event, pause, header, std::nullopt);
}

void describe_pause(const EventLine& event, PauseRecord& pause, LogHeader& header,
                    std::optional<CollectorKind> collector) {
  pause.heap = event.heap;
  pause.duration = event.duration.value_or(Duration());
  pause.kind = PauseKind::other;
  const auto read_as = [&](const CollectorTools* tools) {
    const PauseEvent* found = pause_event_named(event.name, *tools);
    if (found == nullptr) return false;
    pause.kind = found->kind;
    pause.own_roles = found->roles;
    tools->log.read_remarks(event.remarks, pause, header);
    return true;
  };
  // Collectors share some names, so the log's own is asked first.
  bool known = collector && read_as(&tools_of(*collector));
  for (const CollectorTools* tools : all_collector_tools()) known = known || read_as(tools);
  if (!known) pause.cause = event.name;
  if (!pause.is(Role::collects_young))
    pause.ages.reset();  // a Full GC repeats the table of the last young pause
}

bool names_pause_aside(std::string_view message) {
  for (const CollectorModel* model : all_collectors()) {
    for (const PauseEvent& event : model->events.pauses) {
      if (has_prefix(message, event.name))
        return event.roles.has(Role::aside) || roles_of(event.kind).has(Role::aside);
    }
  }
  return false;
}

std::optional<CollectorKind> collector_shown_by(const PauseRecord& pause) {
  for (const CollectorTools* tools : all_collector_tools()) {
    if (tools->log.owns_pause(pause)) return tools->model.kind();
  }
  return std::nullopt;
}

Reading read_pause_detail(std::string_view message, PauseRecord& pause, LogHeader& header) {
  if (has_prefix(message, "  ")) message.remove_prefix(2);  // the phases; their parts are indented further
  if (message.empty()) return Reading::not_mine;
  static const auto rules = detail_rules_by_first_character();
  for (const DetailRule& rule : rules[static_cast<unsigned char>(message.front())]) {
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
