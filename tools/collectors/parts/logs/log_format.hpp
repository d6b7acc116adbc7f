#pragma once

#include <algorithm>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/collectors/parts/logs/event_lines.hpp"
#include "tools/collectors/parts/logs/header_lines.hpp"
#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/formats/gclog/scanner.hpp"

namespace heapcast {

namespace jdk8 {
struct Format;
}

/// Reads the rest of a line that a JVM writes as it starts.
struct HeaderRule {
  std::string_view start;
  void (*read)(Scanner&, LogHeader&);
};

/// Reads the rest of a line inside a pause.
struct DetailRule {
  std::string_view start;
  void (*read)(Scanner&, PauseRecord&);
  int last_jdk = 0;  ///< that writes this line; 0 if all do
};

/// From the lines "Using n workers ...", which stand before the work that they are about.
struct AnnouncedWorkers {
  int& for_next_step;
  int for_marking;
};

/// Reads what spans several lines in one collector's log, such as its cycles. While a log has not shown its
/// collector, every collector's reader is offered the lines, and the default collector's gets the records.
class CollectorLogReader {
 public:
  virtual ~CollectorLogReader() = default;

  /// Every line of its collector's log after the header, before any rule sees it. It may shorten the message.
  virtual Reading preview(LogLine& /*line*/, Duration /*now*/, GcLog& /*log*/) { return Reading::not_mine; }
  /// A line that no rule knows.
  virtual Reading read(const LogLine& /*line*/, GcLog& /*log*/) { return Reading::not_mine; }
  /// A line that begins like a pause's or a phase's and ends `now`. Returns whether it was something else.
  virtual bool take_event(const EventLine& /*event*/, int /*id*/, Duration /*now*/, GcLog& /*log*/) {
    return false;
  }
  /// Before it joins the log.
  virtual void add(PauseRecord& /*pause*/, GcLog& /*log*/) {}
  /// Once it is the log's last.
  virtual void add(PhaseRecord& /*phase*/, AnnouncedWorkers /*workers*/, GcLog& /*log*/) {}
  /// Every collector's reader is told, once `log.collector` is settled.
  virtual void finish(GcLog& /*log*/) {}
};

/// What `inspect` shows of a log beside what all logs have.
struct LogExtras {
  struct Setting {
    std::string_view key;  ///< in JSON
    std::string_view noun;
    std::optional<std::string> value;
  };
  std::vector<Setting> settings;
  std::vector<std::string> details;
};

/// How one collector words its log. The names of its pauses and phases are in its model.
struct LogFormat {
  std::string_view banner;  ///< the line that names it
  std::span<const HeaderRule> header_rules;
  std::span<const DetailRule> detail_rules;
  /// Sets a pause's cause, and whatever else the parentheses after its name hold.
  void (*read_remarks)(std::string_view remarks, PauseRecord&, LogHeader&) = nullptr;
  std::optional<ExitHeap> (*read_exit_heap)(std::string_view message) = nullptr;
  /// For a log without a banner: whether only this collector has such a pause, or such a line.
  bool (*owns_pause)(const PauseRecord&) = [](const PauseRecord&) { return false; };
  bool (*owns_line)(std::string_view message) = [](std::string_view) { return false; };
  bool metaspace_is_in_pauses = true;
  std::unique_ptr<CollectorLogReader> (*make_reader)() = nullptr;
  /// Moves what only it has from a later piece of a run to the end of the run.
  void (*append_own)(GcLog& run, GcLog& piece) = [](GcLog&, GcLog&) {};
  /// Asked of any collector's log, because JSON always has the same keys.
  void (*add_extras)(const GcLog&, LogExtras&) = [](const GcLog&, LogExtras&) {};
  const jdk8::Format* jdk8 = nullptr;  ///< null if heapcast does not read its logs of JDK 8
};

template <class Reader>
std::unique_ptr<CollectorLogReader> make_log_reader() {
  return std::make_unique<Reader>();
}

// For the rules.
template <auto Member>
void read_header_size(Scanner& in, LogHeader& header) {
  header.*Member = in.size();
}
template <auto Member>
void read_header_count(Scanner& in, LogHeader& header) {
  header.*Member = in.count();
}
inline void skip_header_line(Scanner& /*in*/, LogHeader& /*header*/) {}

template <class T>
T& present(std::optional<T>& part) {
  return part ? *part : part.emplace();
}

/// The line that opens a phase has the same words, and no time.
template <auto Member>
void read_full_gc_phase(Scanner& in, PauseRecord& pause) {
  if (!in.rest().ends_with("ms")) return;
  Duration& time = present(pause.full_gc_times).*Member;
  time = std::min(time + in.duration(), Duration::unlimited() / 8);
}

/// Takes the next "(...)", which may hold parentheses itself, as "(System.gc())" does.
std::string_view take_remark(std::string_view& remarks);

}  // namespace heapcast
