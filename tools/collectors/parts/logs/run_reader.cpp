#include "tools/collectors/parts/logs/run_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"
#include "tools/collectors/registry.hpp"

namespace heapcast {
namespace {

// Threads stamp a line before they write it, and a cycle may take its number late or never use it.
constexpr Duration stamp_disorder = seconds(1);
constexpr int id_disorder = 3;
// Beyond any real log, and small enough for every sum of its durations.
constexpr Duration most_event_time = seconds(50.0 * 365 * 24 * 3600);

bool is_pause_closing_line(std::string_view message) {
  return has_prefix(message, "Pause ") && message.ends_with("ms");
}

/// Lines tagged "gc" alone that say nothing which the records lack.
bool is_harmless_remark(std::string_view message) {
  for (const std::string_view start : {"Failed to allocate", "Preempting old", "Mark stack", "Clearing All",
                                       "Bootstrap cycle", "Cancel marking", "Cancelled", "Terminating old"}) {
    if (has_prefix(message, start)) return true;
  }
  return message.empty();
}

std::optional<CollectorKind> collector_that_writes(std::string_view message) {
  for (const CollectorTools* tools : all_collector_tools()) {
    if (tools->log.owns_line(message)) return tools->model.kind();
  }
  return std::nullopt;
}

}  // namespace

RunReader::RunReader() {
  for (const CollectorTools* tools : all_collector_tools()) readers_.push_back(tools->log.make_reader());
}

bool RunReader::ends_before(const LogLine& line) const {
  if (!line.id) {
    if (collector_named_by(line)) return has_content();
    // Without decorators or tags, the application may print "Version: 2" as well.
    const bool from_jvm = !line.tags.empty() || (line.decorators > 0 && line.decorators == decorators_);
    return last_id_ && from_jvm && is_header_line(line);
  }
  if (!last_id_) return false;
  if (goes_back_in_time(line)) return true;

  return *line.id + id_disorder < *last_id_ && has_prefix(line.message, "Pause ") &&
         !names_pause_aside(line.message) && line.tags != "gc,stats";
}

bool RunReader::continues_with(const LogLine& line) const {
  if (!last_id_ || !line.id || exited_ || goes_back_in_time(line)) return false;
  // A marking cycle keeps its number while many pauses pass.
  const bool of_open_cycle = has_prefix(line.message, "Concurrent") && *line.id >= first_id_;
  return *line.id <= *last_id_ + id_disorder && (*line.id + id_disorder >= *last_id_ || of_open_cycle);
}

bool RunReader::goes_back_in_time(const LogLine& line) const {
  if (log_.clock == LogClock::wall) {  // which may be set back, so the GC(n) must agree
    return line.wall && line.id < last_id_ && *line.wall - log_.wall_origin < now_ - stamp_disorder;
  }
  return log_.clock == LogClock::uptime && line.uptime && *line.uptime + stamp_disorder < now_;
}

bool RunReader::read(const LogLine& line) {
  if (line.id && line.may_be_gc()) {
    const Duration time_before = now_;
    decorators_ = line.decorators;
    advance_clock(line);
    note_id(*line.id, time_before);
    return read_in_collection(line, *line.id);
  }
  if (!last_id_ && is_header_line(line)) return read_header(line);
  if (line.decorators != decorators_) return true;
  if (first_time_ && (!exited_ || line.tags.ends_with("exit"))) advance_clock(line);
  return !line.may_be_gc() || read_outside_collection(line);
}

void RunReader::advance_clock(const LogLine& line) {
  if (!first_time_ && (line.uptime || line.wall)) {
    log_.clock = line.uptime ? LogClock::uptime : LogClock::wall;
    if (!line.uptime) log_.wall_origin = line.wall.value_or(Duration());
    first_time_ = line.uptime.value_or(Duration());
  }
  if (log_.clock == LogClock::uptime && line.uptime) now_ = std::max(now_, *line.uptime);
  if (log_.clock == LogClock::wall && line.wall) now_ = std::max(now_, *line.wall - log_.wall_origin);
}

bool RunReader::read_header(const LogLine& line) {
  const std::optional<CollectorKind> named = collector_named_by(line);
  // A line without decorators is the JVM's only after one that can be nobody else's.
  if (line.decorators == 0 && !named && (!collector_named_ || decorators_ > 0)) return true;
  decorators_ = line.decorators;
  advance_clock(line);
  log_.from_jvm_start = true;
  log_.program_start = now_;
  if (named) collector_ = named;
  collector_named_ = collector_named_ || named;
  return read_header_line(line.message, log_.header) != Reading::malformed || line.tags.empty();
}

bool RunReader::read_outside_collection(const LogLine& line) {
  if (line.level == LogLine::Level::detail) return true;
  if (const std::optional<ExitHeap> heap = read_exit_heap(line.message)) {
    if (!line.tags.empty() && !line.tags.ends_with("exit")) return true;
    exited_ = true;
    log_.used_at_exit = heap->used;
    if (!log_.header.max_heap) log_.header.max_heap = heap->max;
    return true;
  }
  if (LogLine own = line; own_reader().preview(own, now_, log_) == Reading::understood) return true;
  if (line.tags == "gc" && is_pause_closing_line(line.message)) return false;  // its GC(n) is damaged
  return read_own_line(line) != Reading::malformed || line.tags.empty();
}

Reading RunReader::read_own_line(const LogLine& line) {
  if (collector_) return own_reader().read(line, log_);
  for (const auto& reader : readers_) {
    if (const Reading reading = reader->read(line, log_); reading != Reading::not_mine) return reading;
  }
  return Reading::not_mine;
}

void RunReader::note_id(int id, Duration time_before) {
  if (!last_id_) first_id_ = id;
  // A file that opens with the end of a long cycle shows that cycle's old number first.
  if (last_id_ && id > *last_id_ + id_disorder && *last_id_ > first_id_) {
    log_.gaps.push_back({{*last_id_, id}, {time_before, now_}});
  }
  last_id_ = std::max(last_id_.value_or(id), id);
}

bool RunReader::read_in_collection(LogLine line, int id) {
  if (!collector_ && line.level != LogLine::Level::detail) collector_ = collector_that_writes(line.message);
  if (const Reading own = own_reader().preview(line, now_, log_); own != Reading::not_mine)
    return own == Reading::understood;
  const std::string_view message = line.message;
  const bool detail = line.level == LogLine::Level::detail;
  Scanner in(message);
  Reading reading = Reading::not_mine;
  if (has_prefix(message, "Pause ") || has_prefix(message, "Concurrent ") ||
      has_prefix(message, "Coalescing ")) {
    if (detail || line.tags == "gc,stats") return true;
    reading = read_event(message, id);
  } else if (!detail && in.take("Using ")) {
    reading = read_workers(in, id);
  } else if (in.take("User=")) {
    reading = read_cpu_times(in, id);
  } else {
    if (!collector_ || tools_of(*collector_).log.metaspace_is_in_pauses ||
        !has_prefix(message, "Metaspace: ")) {
      reading = read_pause_detail(message, pause_in_progress(id), log_.header);
    }
    if (reading == Reading::not_mine && !detail) reading = read_own_line(line);
  }
  if (reading != Reading::not_mine || detail) return reading != Reading::malformed || detail;
  return line.tags != "gc" || line.level == LogLine::Level::unknown || is_harmless_remark(message);
}

Reading RunReader::read_event(std::string_view message, int id) {
  const std::optional<EventLine> event = split_event_line(message);
  if (!event) return Reading::malformed;
  const Duration event_time = event_time_ + event->duration.value_or(Duration());
  if (event_time > most_event_time) return Reading::malformed;
  event_time_ = event_time;
  if (own_reader().take_event(*event, id, now_, log_) || !event->duration) return Reading::understood;
  has_prefix(message, "Pause ") ? add_pause(*event, id) : add_phase(*event, id);
  return Reading::understood;
}

/// G1 writes "Using 2 workers of 4 for evacuation", and Shenandoah "Using 2 of 4 workers for ...".
Reading RunReader::read_workers(Scanner& in, int id) {
  const int workers = in.count();
  const bool noun_first = in.take(" workers of ");
  if (!noun_first) in.expect(" of ");
  const int limit = in.count();
  if (!in.ok()) return Reading::not_mine;

  const bool marking = noun_first && in.rest() == " for marking";
  (marking ? marking_workers_ : pause_in_progress(id).workers) = workers;
  std::optional<int>& configured = marking ? log_.header.concurrent_workers : log_.header.parallel_workers;
  if (!configured) configured = limit;
  return Reading::understood;
}

Reading RunReader::read_cpu_times(Scanner& in, int id) {
  const CpuTimes times{in.duration(), in.expect(" Sys=").duration()};
  if (in.ok() && !log_.pauses.empty() && log_.pauses.back().id == id) log_.pauses.back().cpu = times;
  return reading_of(in);
}

PauseRecord& RunReader::pause_in_progress(int id) {
  if (std::exchange(pause_is_spent_, false) || pause_.id != id) pause_ = {.id = id};
  return pause_;
}

void RunReader::add_pause(const EventLine& event, int id) {
  PauseRecord& pause = pause_in_progress(id);
  pause_is_spent_ = true;
  describe_pause(event, pause, log_.header, collector_);
  if (!log_.pauses.empty()) {  // two -Xlog outputs that go to one place write each line twice
    const PauseRecord& last = log_.pauses.back();
    if (last.id == id && last.kind == pause.kind && last.duration == pause.duration &&
        last.cause == pause.cause)
      return;
  }
  if (log_.clock == LogClock::none) now_ += pause.duration;
  pause.start = now_ - pause.duration;
  if (!collector_) collector_ = collector_shown_by(pause);
  own_reader().add(pause, log_);
  log_.pauses.push_back(std::move(pause));
}

void RunReader::add_phase(const EventLine& event, int id) {
  const Duration duration = event.duration.value_or(Duration());
  if (!log_.phases.empty()) {
    const PhaseRecord& last = log_.phases.back();
    if (last.id == id && last.duration == duration && last.name == event.name) return;
  }

  PhaseRecord& phase = log_.phases.emplace_back(PhaseRecord{.id = id,
                                                            .name = std::string(event.name),
                                                            .start = now_ - duration,
                                                            .duration = duration,
                                                            .heap = event.heap,
                                                            .roles = roles_of_phase(event.name)});
  int unannounced = 0;
  own_reader().add(
      phase, {pause_.id == id && !pause_is_spent_ ? pause_.workers : unannounced, marking_workers_}, log_);
}

void RunReader::fill_spaces() {
  if (!log_.header.region_size) return;
  for (PauseRecord& pause : log_.pauses) pause.spaces = pause.spaces_or(*log_.header.region_size);
}

GcLog RunReader::finish() {
  log_.collector = collector_.value_or(default_collector().kind());
  if (!collector_) {
    log_.warnings.push_back(
        fmt::format("no line shows which collector wrote the log; {} is assumed", default_collector().title));
  }
  for (const auto& reader : readers_) reader->finish(log_);
  fill_spaces();
  if (!log_.from_jvm_start) {
    log_.from_jvm_start = first_id_ == 0 && log_.clock == LogClock::uptime;
    log_.program_start = log_.from_jvm_start ? Duration() : first_time_.value_or(Duration());
    if (!log_.pauses.empty()) log_.program_start = std::min(log_.program_start, log_.pauses.front().start);
  }
  log_.end = now_;
  return std::move(log_);
}

}  // namespace heapcast
