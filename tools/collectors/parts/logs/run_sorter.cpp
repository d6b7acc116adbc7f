#include "tools/collectors/parts/logs/run_sorter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/logs/header_lines.hpp"
#include "tools/collectors/parts/logs/run_pieces.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// Whether the first pause of `later` is one of `earlier`, to the microsecond.
bool begins_within(const GcLog& earlier, const GcLog& later) {
  if (later.pauses.empty()) return false;
  const PauseRecord& first = later.pauses.front();
  return std::ranges::any_of(earlier.pauses, [&](const PauseRecord& pause) {
    return pause.id == first.id && pause.duration == first.duration &&
           pause.start + earlier.wall_origin == first.start + later.wall_origin;
  });
}

}  // namespace

RunReader* RunSorter::reader_for(const LogLine& line, const LogFile& file) {
  const std::optional<RepeatedLines::Print> print = RepeatedLines::print_of(line);
  // Most lines go on with the collection of the line before, in a file that nobody has touched.
  if (sole_run_ != nullptr && print && line.uptime && line.id == last_id_ &&
      print->position >= last_position_ && line.may_be_gc() && file.lacks_origin(line) &&
      !sole_run_->lines.has(*print, line)) {
    last_position_ = print->position;
    sole_run_->lines.add(*print);
    return &sole_run_->reader;
  }
  sole_run_ = nullptr;
  return sort_line(line, print, file);
}

RunReader* RunSorter::sort_line(const LogLine& line, const std::optional<RepeatedLines::Print>& print,
                                const LogFile& file) {
  Sender* sender = sender_of(line, file);
  if (sender == nullptr) return nullptr;
  if (!line.may_be_gc() && !has_prefix(line.tags, "safepoint")) return &sender->runs.back()->reader;
  const RunReader& reader = sender->runs.back()->reader;
  const bool ends = reader.ends_before(line);
  // Two runs may well have the same header, to the millisecond.
  const bool is_new_header = ends && !line.id && reader.has_collections();
  if (print && !is_new_header && is_repeat(*sender, line, *print)) return nullptr;
  const bool resumed = sender->runs.size() > 1 && resume_run(*sender, line, ends);
  if (ends && !resumed) begin_run(*sender, file);
  OpenRun& run = *sender->runs.back();
  if (!print) return &run.reader;
  run.lines.add(*print);
  if (line.id && line.uptime && sender->runs.size() == 1 && senders_.size() == 1) {
    sole_run_ = &run;
    last_id_ = line.id;
    last_position_ = print->position;
  }
  return &run.reader;
}

bool RunSorter::continues_with(const LogLine& line) const {
  return current_ != nullptr && current_->runs.back()->reader.continues_with(line);
}

RunSorter::Sender* RunSorter::sender_of(const LogLine& line, const LogFile& file) {
  file.find_origin_of(line, origin_);
  if (current_ == nullptr) {
    current_ = senders_.emplace_back(std::make_unique<Sender>()).get();
    begin_run(*current_, file);
  }
  if (origin_.label.empty()) return current_ = unlabelled_ != nullptr ? unlabelled_ : current_;
  if (origin_.label == current_->label) return current_;
  if (const auto known = by_label_.find(origin_.label); known != by_label_.end()) {
    senders_alternate_ = senders_alternate_ || (line.id && current_->runs.back()->reader.has_content());
    return current_ = known->second;
  }
  if (!is_new_sender(line))
    return origin_.certain && current_->runs.back()->reader.has_content() ? nullptr : current_;
  const bool in_use = origin_.certain && current_->runs.back()->reader.has_content();
  if (in_use && current_->label.empty()) unlabelled_ = current_;
  if (in_use || !current_->label.empty()) {
    current_ = senders_.emplace_back(std::make_unique<Sender>()).get();
    begin_run(*current_, file);
  }
  current_->label = origin_.label;
  return by_label_[origin_.label] = current_;
}

/// Of a line whose label is new. An uncertain label counts only where a JVM starts.
bool RunSorter::is_new_sender(const LogLine& line) const {
  if (collector_named_by(line)) return true;
  const bool is_header = line.decorators > 0 && is_header_line(line);
  if (origin_.certain) return is_header || line.id || (!line.tags.empty() && line.may_be_gc());
  const RunReader& reader = current_->runs.back()->reader;
  return is_header && (reader.has_collections() || (current_->label.empty() && !reader.has_content()));
}

bool RunSorter::is_repeat(Sender& sender, const LogLine& line, const RepeatedLines::Print& print) {
  for (auto run = sender.runs.rbegin(); run != sender.runs.rend(); ++run) {
    // An earlier run counts only if it may be a later capture of this one.
    const bool may_overlap =
        run == sender.runs.rbegin() || ((line.uptime || line.wall) && !(*run)->reader.log().from_jvm_start);
    if (!may_overlap || !(*run)->lines.has(print, line)) continue;
    (*run)->reader.note_repeated(line);
    return true;
  }
  return false;
}

bool RunSorter::resume_run(Sender& sender, const LogLine& line, bool ends) {
  const RunReader& current = sender.runs.back()->reader;
  const bool is_astray = line.id > 0 && (ends || current.skips_to(line));
  const auto found = std::find_if(sender.runs.rbegin() + 1, sender.runs.rend(), [&](const auto& run) {
    return (is_astray && run->reader.continues_with(line)) ||
           (!ends && run->reader.lies_between(current, line));
  });
  if (found == sender.runs.rend()) return false;
  std::rotate(found.base() - 1, found.base(), sender.runs.end());
  ++resumptions_;
  return true;
}

void RunSorter::begin_run(Sender& sender, const LogFile& file) {
  if (begun_ >= limits_.runs) {
    throw InputError(
        fmt::format("{}: the logs hold more than the limit of {} JVM runs; if several JVMs wrote to "
                    "one file at once, separate their lines",
                    file.place(), limits_.runs));
  }
  constexpr std::size_t most_open = 6;
  if (sender.runs.size() == most_open) {
    close_run(*sender.runs.front(), sender.label);
    sender.runs.erase(sender.runs.begin());
  }
  sender.runs.emplace_back(std::make_unique<OpenRun>())->index = begun_++;
}

void RunSorter::close_run(OpenRun& run, const std::string& label) {
  if (!run.reader.has_content()) return;
  GcLog& log = closed_[run.index] = run.reader.finish();
  if (!senders_alternate_ || label.empty()) return;
  log.warnings.push_back(
      fmt::format("the lines of several JVMs are mixed, and were told apart by their labels; this run is {}",
                  quote(label)));
}

std::vector<GcLog> RunSorter::finish() {
  for (const auto& sender : senders_) {
    for (const auto& run : sender->runs) close_run(*run, sender->label);
  }
  senders_.clear();
  std::vector<GcLog> runs;
  runs.reserve(closed_.size());
  for (auto& entry : closed_) runs.push_back(std::move(entry.second));
  join_run_pieces(runs);
  warn_of_mixing(runs);
  return runs;
}

void RunSorter::warn_of_mixing(std::vector<GcLog>& runs) const {
  // Files that `cat` has joined in the wrong order give a few of either.
  constexpr int suspicious = 4;
  const auto headless = std::ranges::count_if(
      runs, [](const GcLog& run) { return !run.from_jvm_start && run.clock != LogClock::none; });
  const bool in_pieces = headless >= std::max<std::ptrdiff_t>(suspicious, 2 * std::ssize(by_label_));
  for (std::size_t i = 0; i < runs.size(); ++i) {
    if (runs.size() > 1 && (resumptions_ >= suspicious || in_pieces)) {
      runs[i].warnings.emplace_back(
          "time and GC numbers jump back and forth, so lines of several JVMs are mixed, or lines are out of "
          "order; they were sorted into runs by guess. Separate them, or log with the pid and tid "
          "decorators");
    }
    if (i == 0 || !begins_within(runs[i - 1], runs[i])) continue;
    for (GcLog* run : {&runs[i - 1], &runs[i]}) {
      run->warnings.push_back(
          fmt::format("run {} repeats pauses of run {}: they are overlapping captures of one JVM", i + 1, i));
    }
  }
}

}  // namespace heapcast
