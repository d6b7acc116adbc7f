#include "tools/collectors/parts/logs/jdk8/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "models/jvm/causes.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/support/text.hpp"

namespace heapcast::jdk8 {
namespace {

constexpr Duration most_disorder = seconds(1);
constexpr std::size_t most_flags = 300;
// Beyond any real log, and small enough for every sum of its durations.
constexpr Duration longest_events = seconds(50.0 * 365 * 24 * 3600);

/// The number that ends the name of a rotated file.
int rotation_number(std::string_view line) {
  if (line.ends_with(".current")) line.remove_suffix(std::string_view(".current").size());
  return Scanner(line.substr(line.rfind('.') + 1)).count();
}

void read_release(std::string_view line, GcLog& log) {
  Scanner in(line);
  const int feature = in.after("(1.").count();
  const int update = in.take(".0_") ? in.count() : 0;
  if (in.ok() && feature == jdk_before_unified_logs) log.header.version = fmt::format("8u{}", update);
  if (in.ok() && feature < jdk_before_unified_logs)
    log.warnings.push_back(fmt::format("the log is from JDK {}, and is read as one from JDK 8", feature));
}

/// The JVM lists a collector unless it runs the one for small machines.
void read_flags_line(std::string_view text, Piece& piece) {
  LogHeader& header = piece.log.header;
  piece.collector = Jvm({.jdk = jdk_before_unified_logs, .cpus = 1}).collector();
  header.flags.clear();
  for (const std::string& word : split(text, ' ')) {
    const std::string_view name = flag_name_of(word);
    if (name.empty() || header.flags.size() == most_flags) continue;
    header.flags.push_back(word);
    const CollectorModel* named = word.starts_with("-XX:+") ? collector_selected_by(name) : nullptr;
    if (named != nullptr) piece.collector = named->kind();
    const std::int64_t number = parse_flag_number(word.substr(word.find('=') + 1)).value_or(0);
    if (number <= 0 || Bytes(number) > max_heap_size) continue;
    if (name == "MaxHeapSize") header.max_heap = Bytes(number);
    if (name == "InitialHeapSize") header.initial_heap = Bytes(number);
    if (name == "ParallelGCThreads" && number <= max_workers)
      header.parallel_workers = static_cast<int>(number);
  }
}

std::string cause_in(std::string_view text) {
  std::string_view rest = text.substr(std::min(text.find('('), text.size()));
  const bool has_cause = !rest.empty() && text[text.size() - rest.size() - 1] == ' ';
  const std::string_view cause = has_cause ? take_remark(rest) : cause::allocation_failure;
  return std::string(cause == "System" ? cause::system_gc : cause);
}

PauseRecord common_figures(const Record& record, Duration start, Duration duration) {
  const bool full = has_prefix(record.text, "Full GC");
  PauseRecord pause{
      .kind = full ? PauseKind::full : PauseKind::young,
      .cause = cause_in(record.text),
      .start = start,
      .duration = duration,
      .evacuation_failed = !full && contains(record.text, "--") && !contains(record.text, "---"),
      .heap = change_in(record.text),
      .tenuring = record.tenuring,
      .ages = record.ages,
      .cpu = record.cpu};
  if (const auto classes = change_in(record.part({"Metaspace: "})))
    pause.metaspace = MetaspaceUsage{classes->used, classes->used};
  return pause;
}

/// A later collector may be built from an earlier one's parts, so the last one that knows the record has it.
const CollectorTools* owner_of(const Record& record) {
  const CollectorTools* owner = nullptr;
  for (const CollectorTools* tools : all_collector_tools()) {
    if (tools->log.jdk8 != nullptr && tools->log.jdk8->owns(record)) owner = tools;
  }
  return owner;
}

/// Empty unless the text ends a phase that the collector names.
std::string_view ended_step(std::string_view text, const CollectorTools& tools) {
  if (tools.log.jdk8 == nullptr) return {};
  for (const StepName& step : tools.log.jdk8->steps) {
    if (Scanner in(text); in.take(step.logged) && (in.take("-end") || in.take(":"))) return step.unified;
  }
  return {};
}

}  // namespace

void Reader::begin_file(std::string name, std::function<std::string()> place) {
  name_ = std::move(name);
  place_ = std::move(place);
  earlier_pieces_ = pieces_.size();
}

void Reader::read(std::string_view line) {
  if (!read_frame(line)) assembler_.read(line);
}

bool Reader::end_file() {
  assembler_.flush();
  end_piece();
  return pieces_.size() > earlier_pieces_;
}

void Reader::finish(std::vector<GcLog>& runs) {
  for (GcLog& run : join_pieces(std::move(pieces_))) runs.push_back(std::move(run));
}

/// The lines around the records: the header, rotation and the exit.
bool Reader::read_frame(std::string_view line) {
  if (Scanner in(line); in.after("CommandLine flags: -XX:").ok()) {
    begin_header();
    piece_.has_header = true;
    read_flags_line("-XX:" + std::string(in.rest()), piece_);
    return true;
  }
  if (contains(line, "[")) return false;
  if (contains(line, " VM (") && contains(line, " JRE ")) {
    begin_header();
    read_release(line, piece_.log);
  } else if (Scanner memory(line); memory.after("Memory: ").after(" page, physical ").ok()) {
    const Bytes size = kib(1) * memory.integer(floor_div(max_heap_size, kib(1)));
    if (size.positive()) piece_.log.header.memory = size;
  } else if (contains(line, "GC log file created ")) {
    begin_header();
    piece_.created_as = rotation_number(line);
  } else if (contains(line, "GC log file has reached") || contains(line, "GC log rotation request")) {
    assembler_.flush();
    piece_.saved_as = rotation_number(line);
  } else if (Scanner region(line); region.spaces().take("region size ")) {
    const Bytes size = region.size();
    if (size >= mib(1)) piece_.log.header.region_size = size;
  } else if (line == "Heap") {
    assembler_.flush();
    piece_.exited = !piece_.log.pauses.empty();
  } else {
    return false;
  }
  return true;
}

void Reader::begin_header() {
  assembler_.flush();
  if (piece_.has_header || !piece_.log.pauses.empty()) end_piece();
}

void Reader::end_piece() {
  Piece piece = std::exchange(piece_, {});
  if (!piece.has_header && piece.log.pauses.empty()) return;
  if (pieces_.size() >= limits_.runs) {
    throw InputError(
        fmt::format("{}: the logs hold more than the limit of {} JVM runs; if several JVMs wrote to one file "
                    "at once, separate their lines",
                    place_(), limits_.runs));
  }
  piece.log.files = {name_};
  pieces_.push_back(std::move(piece));
}

/// Begins a new piece where the record cannot be of this one.
Duration Reader::place_in_time(const Record& record) {
  const auto& [uptime, wall] = record.start;
  const auto stamp = [&] {
    return piece_.log.clock == LogClock::wall ? record.start.wall : record.start.uptime;
  };
  if (const std::vector<PauseRecord>& pauses = piece_.log.pauses; !pauses.empty()) {
    const Duration slack = record.nested.positive() ? most_disorder : milliseconds(2);
    const Duration start = piece_.log.clock != LogClock::none && stamp() ? *stamp() : pauses.back().end();
    if (!piece_.exited && start + slack >= pauses.back().start)
      return record.nested.positive() ? pauses.back().end() : std::max(start, pauses.back().start);
    end_piece();
  }
  piece_.log.clock = uptime ? LogClock::uptime : wall ? LogClock::wall : LogClock::none;
  if (uptime && wall) piece_.birth = *wall - *uptime;
  return stamp().value_or(Duration());
}

void Reader::on_record(const Record& record) {
  const std::optional<Duration> time = seconds_in(record.text);
  if (!time || *time < record.nested || event_time_ + *time > longest_events) return on_broken(record.text);
  PauseRecord pause = common_figures(record, place_in_time(record), *time - record.nested);
  std::vector<PauseRecord>& pauses = piece_.log.pauses;
  if (!pauses.empty() && pauses.back().start == pause.start && pauses.back().duration == pause.duration)
    return;
  if (const CollectorTools* owner = owner_of(record)) {
    if (!owner->log.jdk8->read(record, std::move(pause), pauses)) return on_broken(record.text);
    piece_.collector = owner->model.kind();
  } else {
    if (!pause.heap) return on_broken(record.text);
    pauses.push_back(std::move(pause));
  }
  event_time_ += *time;
  count_record();
}

void Reader::on_step(const Stamps& stamps, std::string_view text) {
  const std::optional<Duration> end = piece_.log.clock == LogClock::wall ? stamps.wall : stamps.uptime;
  const std::optional<Duration> time = seconds_in(text);
  if (piece_.log.pauses.empty() || piece_.log.clock == LogClock::none || !end || !time) return;
  if (*end < piece_.log.pauses.front().start || event_time_ + *time > longest_events) return;
  for (const CollectorTools* tools : all_collector_tools()) {
    const std::string_view name = ended_step(text, *tools);
    if (name.empty()) continue;
    piece_.log.phases.push_back(
        {.name = std::string(name), .start = *end - *time, .duration = *time, .roles = roles_of_phase(name)});
    event_time_ += *time;
    count_record();
  }
}

void Reader::on_broken(std::string_view text) {
  constexpr std::size_t longest_excerpt = 100;
  UnknownLines& unknown = piece_.log.unknown_lines;
  if (unknown.count++ > 0) return;
  std::string excerpt(trimmed_end(text.substr(0, longest_excerpt)));
  std::ranges::replace_if(
      excerpt, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  unknown.first = fmt::format("{} or just before: [{}", place_(), excerpt);
}

void Reader::count_record() {
  if (++records_ <= limits_.records) return;
  throw InputError(
      fmt::format("{}: the logs hold more than the limit of {} pauses and phases; read a part of them",
                  place_(), limits_.records));
}

}  // namespace heapcast::jdk8
