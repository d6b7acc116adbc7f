#include "tools/collectors/parts/logs/unwrapping/reversed_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "tools/collectors/parts/logs/event_lines.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_origin.hpp"
#include "tools/support/byte_stream.hpp"

namespace heapcast {
namespace {

std::optional<Duration> any_stamp_of(const LogLine& line) {
  return line.uptime ? line.uptime : line.wall;
}

/// With the stamp of JDK 8's format too, as in "2024-01-02T03:04:05.678+0000: 12.345: [GC".
LogLine split_in_either_format(std::string_view text) {
  LogLine line = split_log_line(text);
  const std::size_t end = text.find(": ");
  if (line.decorators > 0 || line.id || end == std::string_view::npos || !is_digit(text.front()) ||
      !contains(text, ": ["))
    return line;
  const std::string_view stamp = text.substr(0, end);
  const LogLine clock = split_log_line(fmt::format("[{}{}]", stamp, contains(stamp, "T") ? "" : "s"));
  return {.uptime = clock.uptime, .wall = clock.wall, .message = text};
}

/// Of a line that closes a concurrent phase; zero for any other.
Duration concurrent_time_of(const LogLine& line) {
  const std::optional<EventLine> event = split_event_line(line.message);
  return event && contains(event->name, "Concurrent ") ? event->duration.value_or(Duration()) : Duration();
}

/// Whether of two lines with one stamp and number, a JVM writes `second` after `first`.
bool is_written_after(const LogLine& first, const LogLine& second) {
  // What took longer than a tick of the clock began before the other line.
  if (contains(second.message, "Pause ") && concurrent_time_of(first) > milliseconds(2)) return true;
  if (has_prefix(second.message, "User=")) return has_prefix(first.message, "Pause ");
  if (has_prefix(second.message, "Using "))
    return !first.message.ends_with("ms") && has_prefix(first.message, "Pause ");
  return second.message.ends_with("ms") && !first.message.empty() &&
         second.message.size() > first.message.size() && has_prefix(second.message, first.message);
}

struct OrderVotes {
  int forward = 0;
  int backward = 0;
  int numbers_rise = 0;
  int ties_forward = 0;

  void add(const LogLine& before, const LogLine& line) {
    const std::optional<Duration> stamp = any_stamp_of(line);
    const auto order = stamp ? stamp <=> any_stamp_of(before) : line.id <=> before.id;
    if (order != 0) ++(order > 0 ? forward : backward);
    if (line.id != before.id) numbers_rise += line.id > before.id ? 1 : -1;
    if (order != 0 || line.id != before.id) return;
    ties_forward += (is_written_after(before, line) ? 1 : 0) - (is_written_after(line, before) ? 1 : 0);
  }
};

/// Blocks of lines, each in its final order, which are read from the last to the first.
class TurnedLines final : public LineStream {
 public:
  TurnedLines(LineStream& source, bool keeps_ties, const std::string& name) {
    constexpr std::size_t block_size = 1 << 20;
    std::optional<Duration> last_stamp;
    for (TextLine line; source.next(line);) {
      const std::optional<Duration> stamp = keeps_ties ? any_stamp_of(split_log_line(line.text)) : last_stamp;
      const bool tied = keeps_ties && (!stamp || stamp == last_stamp) && block_.size() < 2 * block_size;
      if (stamp) last_stamp = stamp;
      if (!tied && block_.size() >= block_size) store_block(name);
      if (!tied || group_starts_.empty()) group_starts_.push_back(block_.size());
      const Heading heading{line.number, line.sender.size(), line.text.size()};
      block_.append(reinterpret_cast<const char*>(&heading), sizeof heading)
          .append(line.sender)
          .append(line.text);
    }
    turn_block();
    rest_ = block_;
  }

  bool next(TextLine& line) override {
    if (rest_.empty() && (!scratch_ || !load_block(*scratch_))) return false;
    Heading heading{};
    std::memcpy(&heading, rest_.data(), sizeof heading);
    rest_.remove_prefix(sizeof heading);
    line = {rest_.substr(heading.sender, heading.text), rest_.substr(0, heading.sender), heading.number};
    rest_.remove_prefix(heading.sender + heading.text);
    return true;
  }

 private:
  struct Heading {
    std::int64_t number;
    std::size_t sender;  ///< its size, as is `text`
    std::size_t text;
  };

  void turn_block() {
    std::string turned;
    turned.reserve(block_.size());
    for (; !group_starts_.empty(); group_starts_.pop_back()) {
      turned.append(block_, group_starts_.back());
      block_.resize(group_starts_.back());
    }
    block_ = std::move(turned);
  }

  void store_block(const std::string& name) {
    if (!scratch_) scratch_ = std::make_unique<ScratchFile>(name);
    turn_block();
    stored_.emplace_back(scratch_->size(), block_.size());
    scratch_->append(block_);
    block_.clear();
  }

  bool load_block(const ScratchFile& scratch) {
    if (stored_.empty()) return false;
    scratch.read(stored_.back().first, stored_.back().second, block_);
    stored_.pop_back();
    rest_ = block_;
    return true;
  }

  std::string block_;
  std::vector<std::size_t> group_starts_;  ///< of the lines in `block_` that stay together
  std::string_view rest_;
  std::unique_ptr<ScratchFile> scratch_;
  std::vector<std::pair<std::int64_t, std::size_t>> stored_;  ///< offset and size
};

}  // namespace

LineOrder line_order_of(const std::deque<KeptLine>& sample) {
  OrderVotes votes;
  std::map<std::string, LogLine> last_lines;  // by sender
  LineOrigin origin;
  for (const KeptLine& kept : sample) {
    const LogLine line = split_in_either_format(kept.text);
    if (!line.id && (line.decorators > 0 || !any_stamp_of(line))) continue;
    find_origin(kept.view(), line, origin);
    const auto [last, is_new] = last_lines.try_emplace(origin.certain ? origin.label : "", line);
    if (!is_new) votes.add(std::exchange(last->second, line), line);
  }
  // A restart or an overlap steps back once, and a reversed log all the time.
  if (votes.backward < 2 || votes.backward <= 2 * votes.forward || votes.numbers_rise > 0)
    return LineOrder::oldest_first;
  return votes.ties_forward > 0 ? LineOrder::newest_stamp_first : LineOrder::newest_first;
}

std::unique_ptr<LineStream> turned_around(LineStream& source, LineOrder order, const std::string& name) {
  return std::make_unique<TurnedLines>(source, order == LineOrder::newest_stamp_first, name);
}

}  // namespace heapcast
