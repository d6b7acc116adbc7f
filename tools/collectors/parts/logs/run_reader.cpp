#include "tools/collectors/parts/logs/run_reader.hpp"

#include <fmt/format.h>

#include <utility>

#include "tools/collectors/parts/logs/header_lines.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/formats/gclog/safepoint_lines.hpp"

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

/// As in "1527 messages dropped due to async logging"; 0 for any other line.
std::int64_t messages_dropped_by(const LogLine& line) {
  return line.message.ends_with(" dropped due to async logging") ? Scanner(line.message).count() : 0;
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
    if (line.tags == "gc,stats") return false;  // most of some logs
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
  return *line.id <= *last_id_ + id_disorder &&
         (*line.id + id_disorder >= *last_id_ || is_of_open_cycle(line));
}

bool RunReader::skips_to(const LogLine& line) const {
  return line.id && *line.id > last_id_.value_or(0) + id_disorder;
}

bool RunReader::lies_between(const RunReader& earlier, const LogLine& line) const {
  if (log_.from_jvm_start || exited_ || !last_id_ || !earlier.last_id_ || log_.clock != earlier.log_.clock)
    return false;
  const std::optional<Duration> stamp = log_.clock == LogClock::wall ? line.wall : line.uptime;
  if (!stamp || !first_time_ || *stamp - log_.wall_origin < now_ || now_ == *first_time_) return false;
  return *earlier.last_id_ < *last_id_ && *earlier.last_id_ + id_disorder >= first_id_ &&
         earlier.now_ - *first_time_ <= log_.wall_origin - earlier.log_.wall_origin;
}

/// A marking cycle keeps its number while many pauses pass.
bool RunReader::is_of_open_cycle(const LogLine& line) const {
  return line.id >= first_id_ && (has_prefix(line.message, "Concurrent") || has_prefix(line.message, "O: ") ||
                                  names_pause_aside(line.message));
}

bool RunReader::goes_back_in_time(const LogLine& line) const {
  if (log_.clock == LogClock::wall) {  // which may be set back, so the GC(n) must agree
    return line.wall && line.id < last_id_ &&
           *line.wall - log_.wall_origin + clock_shift_ < now_ - stamp_disorder && !is_of_open_cycle(line);
  }
  return log_.clock == LogClock::uptime && line.uptime && *line.uptime + stamp_disorder < now_;
}

void RunReader::note_repeated(const LogLine& line) {
  const bool is_pause = line.id && contains(line.message, "Pause ") && line.message.ends_with("ms");
  if (is_pause && line.level != LogLine::Level::detail) ++tally_.repeated_events;
}

bool RunReader::read(const LogLine& line) {
  if (line.id && line.may_be_gc()) {
    decorators_ = line.decorators;
    advance_clock(line);
    if (line.id != last_id_) note_id(*line.id);
    last_id_time_ = now_;
    return read_in_collection(line, *line.id);
  }
  tally_.dropped_messages += messages_dropped_by(line);
  if (!last_id_ && is_header_line(line)) return read_header(line);
  if (line.decorators != decorators_) return true;
  if (first_time_ && (!exited_ || line.tags.ends_with("exit"))) advance_clock(line);
  if (read_safepoint(line.message, now_, log_.safepoints)) return true;
  return !line.may_be_gc() || read_outside_collection(line);
}

void RunReader::advance_clock(const LogLine& line) {
  if (!first_time_ && (line.uptime || line.wall)) {
    log_.clock = line.uptime ? LogClock::uptime : LogClock::wall;
    if (!line.uptime) log_.wall_origin = line.wall.value_or(Duration());
    first_time_ = line.uptime.value_or(Duration());
  }
  if (log_.clock == LogClock::uptime && line.uptime) now_ = std::max(now_, *line.uptime);
  if (log_.clock != LogClock::wall || !line.wall) return;
  const Duration time = *line.wall - log_.wall_origin + clock_shift_;
  if (line.id && last_id_ && time < now_ - stamp_disorder) note_clock_step(now_ - time);
  now_ = std::clamp(*line.wall - log_.wall_origin + clock_shift_, now_, Duration::unlimited() / 2);
}

/// How much time really passed is unknown, so the mean time between collections stands in.
void RunReader::note_clock_step(Duration step) {
  ++tally_.clock_steps;
  tally_.longest_clock_step = std::max(tally_.longest_clock_step, step);
  const Duration usual = open_pause_.empty() ? now_ / (last_id_.value_or(0) - first_id_ + 1) : Duration();
  clock_shift_ = std::min(clock_shift_ + std::min(step, most_event_time) + std::min(usual, most_event_time),
                          most_event_time);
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

void RunReader::note_id(int id) {
  if (!last_id_) first_id_ = lowest_id_ = id;
  const int last = last_id_.value_or(id);
  if (id < last) skipped_.fill(id);
  if (id > last + 1) {
    // A file that opens with the end of a long cycle shows that cycle's old number first.
    const bool only_a_cycle =
        last == first_id_ && first_id_ > 0 &&
        (log_.pauses.empty() || !log_.pauses.back().heap || log_.pauses.back().is(Role::aside));
    if (!only_a_cycle) skipped_.skip({{last, id}, {last_id_time_, now_}});
  }
  lowest_id_ = std::min(lowest_id_, id);
  last_id_ = std::max(last, id);
}

void RunReader::add_skipped_numbers() {
  std::vector<LogGap> gaps = skipped_.gaps();
  // The log may end before the first line of a cycle that has taken its number.
  const std::size_t pauses = log_.pauses.size();
  if (!gaps.empty() && pauses > 1 && gaps.back().id.after == last_id_ &&
      gaps.back().id.before + 2 == last_id_ && log_.pauses[pauses - 2].kind == PauseKind::concurrent_start)
    gaps.pop_back();
  log_.gaps.insert(log_.gaps.end(), gaps.begin(), gaps.end());
  std::ranges::stable_sort(log_.gaps, {}, [](const LogGap& gap) { return gap.id.before; });
  if (log_.pauses.empty()) tally_.detailed.clear();  // they were not asked for
  // The log may begin after the pause.
  if (!log_.from_jvm_start) std::erase_if(tally_.detailed, [&](int id) { return id <= first_id_; });
  if (last_id_) tally_.numbers = {lowest_id_, *last_id_};
  log_.plug_ins.get<LineTally>() = std::move(tally_);
}

void RunReader::announce_pause(std::string_view name, int id) {
  // Two -Xlog outputs that go to one place write each line twice.
  if (name == open_pause_ && !tally_.announced.empty() && tally_.announced.back() == id) return;
  open_pause_ = name;
  tally_.announced.push_back(id);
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
      const bool shows_pause = reading == Reading::understood && (pause_.regions || pause_.spaces);
      if (shows_pause) tally_.expect_pause(id);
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
  if (!event->duration && has_prefix(message, "Pause ")) announce_pause(event->name, id);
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
  const bool was_announced = !open_pause_.empty();
  open_pause_.clear();
  describe_pause(event, pause, log_.header, collector_);
  if (!log_.pauses.empty()) {  // two -Xlog outputs that go to one place write each line twice
    const PauseRecord& last = log_.pauses.back();
    if (last.id == id && last.kind == pause.kind && last.duration == pause.duration &&
        last.cause == pause.cause) {
      ++tally_.repeated_events;
      if (was_announced) tally_.announced.pop_back();
      return;
    }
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
  if (phase.roles.has(Role::relocates)) tally_.expect_pause(id);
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
  add_skipped_numbers();
  if (!log_.from_jvm_start) {
    log_.from_jvm_start = first_id_ == 0 && log_.clock == LogClock::uptime;
    log_.program_start = log_.from_jvm_start ? Duration() : first_time_.value_or(Duration());
    if (!log_.pauses.empty()) log_.program_start = std::min(log_.program_start, log_.pauses.front().start);
  }
  log_.end = now_;
  return std::move(log_);
}

}  // namespace heapcast
