#include "tools/collectors/parts/jfr/jvm_recording.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/jfr/recorded_program.hpp"
#include "tools/collectors/registry.hpp"
#include "tools/formats/jfr/limits.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

template <class Record>
void shift_and_sort(std::vector<Record>& records, Duration by) {
  for (Record& record : records) record.start += by;
  std::ranges::stable_sort(records, {}, &Record::end);
}

void move_to_uptime(Duration by, GcLog& log) {
  shift_and_sort(log.pauses, by);
  shift_and_sort(log.phases, by);
  shift_and_sort(log.cycles, by);
  shift_and_sort(log.stalls, by);
  for (StallRecord& stall : log.stalls) stall.wait.since += by;
  for (LogGap& gap : log.gaps) gap.time = {gap.time.before + by, gap.time.after + by};
  for (jfr::CpuSample& sample : log.plug_ins.get<RecordedProgram>().cpu) sample.time += by;
  log.program_start += by;
  log.end += by;
}

/// Only a damaged file has such sums, which could overflow.
void refuse_endless_sums(const std::vector<RecordedCollection>& collections, const std::string& files) {
  double time = 0;
  double volume = 0;
  for (const RecordedCollection& collection : collections) {
    time += collection.duration.real();
    for (const auto* steps : {&collection.pauses, &collection.phases}) {
      for (const RecordedStep& step : *steps) time += step.duration.real();
    }
    if (collection.heap) volume += (collection.heap->used.before + collection.heap->committed).real();
  }
  if (time > jfr::longest_time.real() || volume > Bytes::unlimited().real() / 16)
    throw InputError(files + ": its collections add up to an impossible time or size; the file is damaged");
}

}  // namespace

JvmRecording::JvmRecording(const jfr::JvmIdentity& identity) : identity_(identity) {
  jvm_.listen(listeners_);
  samples_.listen(listeners_);
  events_.listen(listeners_);
  for (const CollectorTools* tools : all_collector_tools()) {
    readers_.push_back(tools->make_recording_reader != nullptr ? tools->make_recording_reader() : nullptr);
    if (readers_.back()) readers_.back()->listen(listeners_);
  }
  listeners_.emplace("jdk.GarbageCollection", [this](const jfr::Value& event) {
    last_collection_ = std::max(last_collection_, event["startTime"].time() + event["duration"].span());
  });
  listeners_.emplace("jdk.GCHeapMemoryUsage", [this](const jfr::Value& event) {
    last_heap_usage_ = std::max(last_heap_usage_,
                                std::optional(std::pair(event["startTime"].time(), event["used"].bytes())));
  });
  listeners_.emplace("jdk.DataLoss", [this](const jfr::Value& event) {
    lost_ = std::min(lost_ + event["amount"].bytes(), jfr::largest_amount);
  });
}

void JvmRecording::read(const jfr::Chunk& chunk, const std::string& file) {
  if (files_.empty() || files_.back() != file) files_.push_back(file);
  samples_.begin_chunk();
  const Duration collected_before = std::exchange(last_collection_, Duration());
  chunk.read_events(listeners_, seen_.note(chunk));
  const Duration start = chunk.time_of(chunk.header().start_ticks);
  // Its clocks drift apart, so the earliest chunk ties them best.
  if (!spans_.empty() && start < spans_.begin()->first) identity_ = jfr::JvmIdentity(chunk);
  Duration& end = spans_.try_emplace(start, start).first->second;
  end = std::max(end, chunk.cut_short() ? last_collection_ : start + chunk.header().duration);
  last_collection_ = std::max(last_collection_, collected_before);
}

std::size_t JvmRecording::owner() const {
  for (std::size_t i = 0; i < readers_.size(); ++i) {
    // A collector that has no names of its own is recorded under those of another.
    if (!readers_[i] || jvm_.flag(all_collector_tools()[i]->model.flags.selector.name) == "false") continue;
    const auto owns = [&](std::string_view name) { return readers_[i]->owns(name); };
    if (std::ranges::any_of(events_.collector_names(), owns)) return i;
  }
  throw InputError(
      join(files_, ", ") +
      (events_.collector_names().empty()
           ? ": the recording has no GC events; record with -XX:StartFlightRecording:settings=default"
           : ": recordings of this JVM's collector are not read; give its GC log instead"));
}

/// A recording that has GC(0) has missed no collection, however late it began. One that began before the
/// program has missed only those that the recorder's own start caused.
void JvmRecording::set_span(const std::vector<RecordedCollection>& collections, GcLog& log) const {
  // Guesses, which tell a recording's first chunk from a later one.
  constexpr Duration longest_recorder_start = seconds(5);
  constexpr int most_collections_by_then = 5;
  const Duration ready = identity_.ready() - identity_.to_uptime();
  const bool before_program =
      jvm_.records_from_start() && spans_.begin()->first < ready + longest_recorder_start;
  log.from_jvm_start =
      !collections.empty() && collections.front().id <= (before_program ? most_collections_by_then : 0);
  log.program_start = log.from_jvm_start ? ready : spans_.begin()->first;
  const auto whole =
      std::ranges::find_if(collections, [](const auto& each) { return each.heap.has_value(); });
  if (whole != collections.end()) log.program_start = std::min(log.program_start, whole->start);
  log.end = std::max({spans_.rbegin()->second, last_collection_, log.program_start});
  constexpr Duration closing_time = seconds(1);  // of a chunk, at whose end the heap's use is noted
  if (last_heap_usage_ && last_heap_usage_->first >= std::max(last_collection_, log.end - closing_time))
    log.used_at_exit = last_heap_usage_->second;
}

/// Takes out the collections that began in a gap, and were recorded because they ended after it.
std::vector<LogGap> JvmRecording::cut_out_gaps(std::vector<RecordedCollection>& collections) const {
  constexpr Duration longest_rotation = milliseconds(100);
  const auto first_from = [&](Duration time) {
    return std::ranges::lower_bound(collections, time, {}, &RecordedCollection::start);
  };
  std::vector<LogGap> gaps;
  Duration covered = spans_.begin()->second;
  for (const auto& [start, end] : spans_) {
    const auto missing = first_from(covered);
    const auto next = first_from(start);
    const bool inside = missing != collections.begin() && next != collections.end();
    if (start > covered + longest_rotation && inside && next->id > missing[-1].id + 1 &&
        (gaps.empty() || gaps.back().id.after != next->id))
      gaps.push_back({{missing[-1].id, next->id}, {missing[-1].start, next->start}});
    covered = std::max(covered, end);
  }
  std::erase_if(collections, [&](const RecordedCollection& each) {
    const auto gap =
        std::ranges::partition_point(gaps, [&](const LogGap& one) { return one.time.after <= each.start; });
    return gap != gaps.end() && each.start > gap->time.before;
  });
  return gaps;
}

void JvmRecording::add_program(const RecordedRun& run, GcLog& log) const {
  Profile profile = samples_.profile();
  if (!run.collections.empty()) samples_.add_survivors(run.collections.back().start, profile);
  log.plug_ins.get<RecordedProgram>() = {jvm_.cpu_samples(), jvm_.throttled_share(), main_sites(profile),
                                         jvm_.cpu_quota(), jvm_.peak_rss()};
}

GcLog JvmRecording::finish() {
  const std::size_t index = owner();
  samples_.finish();
  RecordedRun run{events_.take_collections(), jvm_, samples_.curve()};
  refuse_endless_sums(run.collections, join(files_, ", "));
  GcLog log{.collector = all_collector_tools()[index]->model.kind(),
            .files = files_,
            .header = jvm_.header(),
            .clock = LogClock::uptime};
  log.is_recording = true;
  log.gaps = cut_out_gaps(run.collections);
  set_span(run.collections, log);
  readers_[index]->write(run, log);
  add_program(run, log);
  // A cycle that was running when the recording began brings its earlier steps along.
  const auto too_early = [&](const auto& record) { return record.start < log.program_start; };
  std::erase_if(log.pauses, too_early);
  std::erase_if(log.phases, too_early);
  std::erase_if(log.cycles, too_early);
  move_to_uptime(identity_.to_uptime(), log);
  readers_[index]->shift_own(identity_.to_uptime(), log);
  add_warnings(log);
  return log;
}

void JvmRecording::add_warnings(GcLog& log) const {
  if (!log.gaps.empty()) {
    log.warnings.push_back(fmt::format(
        "the recording has {}, the first from GC({}) to GC({}); is a file of it missing?",
        counted(std::ssize(log.gaps), "gap"), log.gaps.front().id.before, log.gaps.front().id.after));
  }
  if (lost_.positive()) {
    log.warnings.push_back(
        fmt::format("the JVM lost {} of events, so collections may be missing; raise memorysize in "
                    "-XX:FlightRecorderOptions",
                    human_size(lost_)));
  }
  if (log.pauses.empty()) log.warnings.emplace_back("the recording holds no pause; record a longer run");
}

}  // namespace heapcast
