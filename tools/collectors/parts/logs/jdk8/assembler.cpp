#include "tools/collectors/parts/logs/jdk8/assembler.hpp"

#include <algorithm>
#include <utility>

#include "tools/formats/gclog/log_line.hpp"

namespace heapcast::jdk8 {
namespace {

// Beyond any real record.
constexpr std::size_t deepest_nesting = 8;
constexpr std::size_t most_parts = 200;
constexpr int most_detail_lines = 200;
// A bracket has its name at the start and its figures at the end, and any amount of tracing between.
constexpr std::size_t kept_at_each_end = 512;

std::size_t digits_at_end(std::string_view text) {
  return std::find_if_not(text.rbegin(), text.rend(), is_digit) - text.rbegin();
}

/// Takes "0.310: " off the end.
std::optional<Duration> take_uptime(std::string_view& text) {
  constexpr std::size_t decimals = 3;
  if (!text.ends_with(": ")) return std::nullopt;
  std::string_view rest = text.substr(0, text.size() - 2);
  if (digits_at_end(rest) != decimals || rest.size() < decimals + 2) return std::nullopt;
  rest.remove_suffix(decimals);
  if (!rest.ends_with('.') && !rest.ends_with(',')) return std::nullopt;
  rest.remove_suffix(1);
  const std::size_t digits = digits_at_end(rest);
  rest.remove_suffix(digits);
  // Two threads may write their stamps against each other.
  const bool glued = rest.ends_with('.') || rest.ends_with('+') || rest.ends_with('-');
  Scanner in(text.substr(rest.size()));
  const double time = in.decimal();
  constexpr std::size_t most_digits = 9;
  if (!in.ok() || glued || digits > most_digits) return std::nullopt;
  text = rest;
  return seconds(time);
}

/// Takes "2026-12-28T23:34:09.261+0000: " off the end.
std::optional<Duration> take_date(std::string_view& text) {
  constexpr std::size_t length = 30;
  if (text.size() < length || !text.ends_with(": ") || text[text.size() - length + 4] != '-') return {};
  const std::string decorator = "[" + std::string(text.substr(text.size() - length, length - 2)) + "]";
  const std::optional<Duration> wall = split_log_line(decorator).wall;
  if (wall) text.remove_suffix(length);
  return wall;
}

Stamps take_stamps(std::string_view& text) {
  if (text.ends_with(": ")) {  // PrintGCID adds "#12: "
    std::string_view rest = text.substr(0, text.size() - 2);
    rest.remove_suffix(digits_at_end(rest));
    if (rest.ends_with('#')) text = rest.substr(0, rest.size() - 1);
  }
  const std::optional<Duration> uptime = take_uptime(text);
  return {uptime, take_date(text)};
}

bool begins_pause(std::string_view text) {
  Scanner in(text);
  if (in.take("Full GC")) return true;
  if (!in.take("GC")) return false;
  const std::string_view rest = in.spaces().rest();
  return rest.empty() || is_digit(rest.front()) || contains("([-", rest.substr(0, 1)) || in.take("pause") ||
         in.take("remark") || in.take("cleanup");
}

bool begins_step(std::string_view text) {
  constexpr std::string_view word = "concurrent-";
  constexpr std::size_t longest_owner = 4;
  return contains(text.substr(0, longest_owner + word.size()), word);
}

/// As in "  12:   3416   81984  [Ljava.lang.String;", whose bracket never closes.
bool is_histogram_row(std::string_view line) {
  Scanner in(line);
  in.integer();
  in.expect(": ").integer();
  in.expect(" ").integer();
  return in.ok();
}

std::optional<CpuTimes> cpu_times_in(std::string_view text) {
  Scanner in(text);
  constexpr double longest = 1e7;
  const double user = in.expect("Times: user=").decimal();
  const double system = in.after("sys=").decimal();
  if (!in.ok() || user + system > longest) return std::nullopt;
  return CpuTimes{seconds(user), seconds(system)};
}

std::string_view after_bracket(std::string_view text) {
  return text.substr(std::min(text.find(']'), text.size() - 1) + 1);
}

}  // namespace

void Assembler::read(std::string_view line) {
  if (draft_ && !draft_->closed && (read_tenuring(line) || is_histogram_row(line))) return;
  if (draft_ && draft_->closed && ++draft_->lines_since > most_detail_lines) end_draft();
  for (;;) {
    const auto bracket = std::ranges::find_if(line, [](char c) { return c == '[' || c == ']'; });
    const std::string_view before(line.begin(), bracket);
    if (bracket == line.end()) break;
    line = {bracket + 1, line.end()};
    if (*bracket == '[') {
      line = open(before, line);
    } else {
      append(before);
      close();
    }
  }
  append(line);
  append(" ");
  if (draft_ && draft_->closed) draft_->open.clear();  // each detail has a line to itself
}

bool Assembler::read_tenuring(std::string_view line) {
  if (contains(line, "[")) return false;
  if (Scanner in(line); in.after("Desired survivor size ").ok()) {
    const Tenuring tenuring{in.bytes(), in.after("new threshold").count(), in.after("(max").count()};
    if (in.ok()) draft_->record.tenuring = tenuring;
    return true;
  }
  Scanner in(line);
  if (!in.after("- age ").ok()) return false;
  const std::int64_t age = in.integer(oldest_age);
  const Bytes size = in.expect(":").bytes();
  std::optional<AgeTable>& ages = draft_->record.ages;
  if (in.expect(" bytes").ok()) (ages ? *ages : ages.emplace())[age] = size;
  return true;
}

std::string_view Assembler::open(std::string_view before, std::string_view rest) {
  const Stamps stamps = take_stamps(before);
  append(before);
  if (begins_step(rest)) {
    listener_.on_step(stamps, rest.substr(0, rest.find(']')));
    rest = after_bracket(rest);
    return has_prefix(rest, " [Times:") ? after_bracket(rest) : rest;
  }
  if (begins_pause(rest)) {
    begin_record(stamps);
  } else if (draft_ && !has_prefix(rest, "0x")) {  // a range of addresses ends with ')'
    draft_->open.emplace_back();
    if (draft_->open.size() > deepest_nesting) end_draft();
  }
  return rest;
}

void Assembler::begin_record(const Stamps& stamps) {
  const bool scavenges_first =
      draft_ && !draft_->closed && !outer_ && draft_->record.parts.size() <= 1 &&
      (contains(draft_->open.front(), " Final Remark)") || !draft_->record.part({"YG occupancy"}).empty());
  if (scavenges_first) {
    outer_ = std::move(draft_);
  } else {
    flush();
  }
  draft_ = Draft{.record = {.start = stamps}, .open = {""}};
}

void Assembler::close() {
  if (!draft_ || draft_->open.empty()) return;
  std::string text = std::move(draft_->open.back());
  draft_->open.pop_back();
  Record& record = draft_->record;
  if (draft_->open.empty() && !draft_->closed) {
    record.text = std::move(text);
    draft_->closed = true;
    if (outer_) end_draft();
  } else if (has_prefix(text, "Times:")) {
    if (!draft_->closed) return;  // of something else, and stranded here
    record.cpu = cpu_times_in(text);
    end_draft();
  } else {
    if (has_prefix(text, "1 ")) text.erase(0, 2);  // the number of a generation
    const bool named = !text.empty() && text[0] >= 'A' && text[0] <= 'Z';
    if (named && record.parts.size() < most_parts) record.parts.push_back(std::move(text));
  }
}

void Assembler::append(std::string_view text) {
  if (!draft_ || draft_->open.empty()) return;
  std::string& all = draft_->open.back().append(text);
  if (all.size() > 4 * kept_at_each_end) all.erase(kept_at_each_end, all.size() - 2 * kept_at_each_end);
}

void Assembler::end_draft() {
  const Draft draft = std::move(*draft_);
  draft_ = std::exchange(outer_, std::nullopt);
  if (draft_) draft_->record.nested = seconds_in(draft.record.text).value_or(Duration());
  draft.closed ? listener_.on_record(draft.record) : listener_.on_broken(draft.open.front());
}

void Assembler::flush() {
  while (draft_) end_draft();
}

}  // namespace heapcast::jdk8
