#include "tools/collectors/parts/logs/read_logs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <new>
#include <tuple>
#include <utility>

#include "models/collectors/registry.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/jfr/recordings.hpp"
#include "tools/collectors/parts/logs/jdk8/readers.hpp"
#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/other_collectors.hpp"
#include "tools/collectors/parts/logs/run_sorter.hpp"
#include "tools/support/input_files.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

using LogFiles = std::vector<std::unique_ptr<LogFile>>;

InputFiles find_logs(const std::vector<std::string>& paths, const LogLimits& limits) {
  if (paths.empty()) throw InputError("name at least one GC log");
  if (paths.size() > limits.files) {
    throw InputError(fmt::format("{} log files are more than the limit of {}", paths.size(), limits.files));
  }
  const InputSearch search{limits.file_size, limits.files, [](std::string_view start) {
                             return jfr::is_recording(start) ||
                                    may_be_gc_log(start, start.size() < InputSearch::start_size);
                           }};
  InputFiles found;
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    if (std::find(paths.begin(), path, *path) != path) continue;
    const std::size_t before = found.files.size();
    find_input_files(*path, search, found);
    if (found.files.size() > before) continue;
    throw InputError(
        fmt::format("{}: holds no GC log; a JVM writes one with -Xlog:gc*:file=gc.log", input_name(*path)));
  }
  return found;
}

/// Oldest first. Names say nothing: the JVM reuses the numbers of a rotated set in a ring.
LogFiles open_in_order(std::vector<InputFile> inputs, const LogLimits& limits) {
  LogFiles files;
  for (InputFile& input : inputs) files.push_back(std::make_unique<LogFile>(std::move(input), limits));
  const auto age = [](const LogFile& file) {
    const LogLine line = file.opening();
    const bool empty = !line.id && !line.uptime && !line.wall;
    return std::tuple(empty, line.wall, !file.has_header(), line.uptime, line.id,
                      std::string_view(file.name()));
  };
  std::sort(files.begin(), files.end(), [&](const auto& a, const auto& b) { return age(*a) < age(*b); });
  return files;
}

void add_run_warnings(GcLog& log) {
  add_line_warnings(log);
  if (log.pauses.empty() && !model_of(log.collector).events.pauses.empty())
    log.warnings.emplace_back("the log holds no pause; -Xlog:gc* logs them all");
  if (log.clock == LogClock::none) {
    log.warnings.emplace_back(
        "the log has no timestamps, so the time between pauses is unknown; log with the uptime decorator");
  }
  if (const std::int64_t count = log.unknown_lines.count; count > 0) {
    log.warnings.push_back(fmt::format("{} not understood and left out; the first is {}",
                                       count == 1 ? "1 GC line was" : fmt::format("{} GC lines were", count),
                                       log.unknown_lines.first));
  }
}

/// What the lines of one file turned out to be.
struct FileContent {
  bool gc_lines = false;
  bool jdk8_lines = false;
  bool region_lines = false;
};

/// Feeds the lines of the files to the readers of their runs.
class RunSplitter {
 public:
  RunSplitter(const LogLimits& limits, std::vector<std::string> passed_over)
      : limits_(limits), sorter_(limits), jdk8_(limits), passed_over_(std::move(passed_over)) {}

  /// With uptimes alone, order does not tell which run a file belongs to, but the GC numbers do.
  bool is_continued_by(const LogFile& file) const {
    return !file.has_header() && sorter_.continues_with(file.opening());
  }

  void read(LogFile& file) {
    FileContent content;
    const RunReader* listed = nullptr;
    while (const std::optional<LogLine> line = file.next()) {
      jdk8_.read(*line, file);
      if (line->tags == "gc,region") {
        content.region_lines = true;
        continue;
      }
      if (line->decorators == 0 && !line->id && !content.jdk8_lines)
        content.jdk8_lines = is_jdk8_line(line->message);
      RunReader* run = sorter_.reader_for(*line, file);
      if (run != nullptr) read_line(*line, file, *run);
      if (run == listed && run != nullptr && !run->log().files.empty()) continue;
      const bool from_jvm = line->id || line->decorators > 0 || file.has_header();
      if (!from_jvm || (run != nullptr ? !run->has_content() : !line->id)) continue;
      content.gc_lines = true;
      if (run == nullptr) continue;
      std::vector<std::string>& names = run->log().files;
      listed = run;
      if (names.empty() || names.back() != file.name()) names.push_back(file.name());
    }
    if (jdk8_.end_file()) content = {.gc_lines = true};
    judge(file, content);
  }

  void warn(std::string text) { file_warnings_.push_back(std::move(text)); }

  std::vector<GcLog> finish() {
    std::vector<GcLog> runs = sorter_.finish();
    jdk8_.finish(runs);
    if (runs.empty()) {
      throw InputError(why_no_lines_.empty()
                           ? first_without_lines_ +
                                 ": no GC lines found; a JVM writes them with -Xlog:gc*:file=gc.log"
                           : why_no_lines_);
    }
    if (!passed_over_.empty()) {
      file_warnings_.push_back(fmt::format("skipped {} without GC lines, such as {}",
                                           counted(std::ssize(passed_over_), "file"), passed_over_.front()));
    }
    for (GcLog& run : runs) {
      run.warnings.insert(run.warnings.begin(), file_warnings_.begin(), file_warnings_.end());
      add_run_warnings(run);
    }
    return runs;
  }

 private:
  void read_line(const LogLine& line, const LogFile& file, RunReader& run) {
    const std::size_t records = run.records();
    if (!run.read(line) && run.log().unknown_lines.count++ == 0)
      run.log().unknown_lines.first = file.place() + ": " + file.excerpt();
    records_ += run.records() - records;
    if (records_ <= limits_.records) return;
    throw InputError(
        fmt::format("{}: the logs hold more than the limit of {} pauses and phases; read a part of them",
                    file.place(), limits_.records));
  }

  void judge(const LogFile& file, const FileContent& content) {
    if (content.region_lines && !content.gc_lines && !file.was_found()) {
      throw InputError(
          fmt::format("{}: is a region log, not a GC log; `heapcast regions` shows it", file.name()));
    }
    if (content.jdk8_lines && !content.gc_lines) {
      throw InputError(fmt::format(
          "{}: this log has the format of JDK 8, but no whole pause of a collector that heapcast reads in "
          "that format; record one with -Xloggc:gc.log -XX:+PrintGCDetails",
          file.name()));
    }
    if (content.jdk8_lines) warn(file, "lines in the format of JDK 8 were left out");
    warn_of_form(file);
    if (content.gc_lines) return;
    file.was_found() ? passed_over_.push_back(file.name()) : warn(file, "has no GC lines");
    if (first_without_lines_.empty()) first_without_lines_ = file.name();
  }

  void warn_of_form(const LogFile& file) {
    for (const std::string& note : file.notes()) warn(file, note);
    if (file.cut_short()) warn(file, "the gzip data stops before its end; what is there was read");
    const LogFile::DamagedLines& damaged = file.damaged_lines();
    if (damaged.count == 0) return;
    warn(file, fmt::format("damaged JSON lines were left out: {}, the first at line {}{}", damaged.count,
                           damaged.first_number,
                           damaged.overlong
                               ? fmt::format("; a line is over the limit of {}, and `jq .` would split it",
                                             human_size(limits_.line_length))
                               : ""));
    why_no_lines_ = file_warnings_.back();
  }

  void warn(const LogFile& file, std::string_view text) {
    file_warnings_.push_back(fmt::format("{}: {}", file.name(), text));
  }

  LogLimits limits_;
  RunSorter sorter_;
  jdk8::Readers jdk8_;
  std::size_t records_ = 0;
  std::vector<std::string> passed_over_;
  std::vector<std::string> file_warnings_;
  std::string first_without_lines_;
  std::string why_no_lines_;
};

}  // namespace

std::vector<GcLog> read_gc_runs(const std::vector<std::string>& paths, const LogLimits& limits) {
  InputFiles found = find_logs(paths, limits);
  const std::size_t with_recordings = found.files.size();
  if (auto runs = read_if_recordings(found.files, limits); !runs.empty()) return runs;
  const auto recordings = static_cast<std::int64_t>(with_recordings - found.files.size());
  LogFiles files = open_in_order(std::move(found.files), limits);
  RunSplitter splitter(limits, std::move(found.passed_over));
  if (recordings > 0) {
    splitter.warn(fmt::format("skipped {} next to the GC logs; name one to read it instead",
                              counted(recordings, "Flight Recorder file")));
  }
  while (!files.empty()) {
    auto next = std::find_if(files.begin(), files.end(),
                             [&](const auto& file) { return splitter.is_continued_by(*file); });
    if (next == files.end()) next = files.begin();
    try {
      splitter.read(**next);
    } catch (const std::bad_alloc&) {
      throw InputError((*next)->place() +
                       ": the logs hold more pauses than fit in memory; read a part of them");
    }
    files.erase(next);
  }
  return splitter.finish();
}

std::size_t longest_run(const std::vector<GcLog>& runs) {
  const auto length = [](const GcLog& run) { return std::pair(!run.pauses.empty(), run.elapsed()); };
  const auto shorter = [&](const GcLog& a, const GcLog& b) { return length(a) < length(b); };
  return std::max_element(runs.begin(), runs.end(), shorter) - runs.begin();
}

GcLog read_gc_logs(const std::vector<std::string>& paths, const LogLimits& limits) {
  std::vector<GcLog> runs = read_gc_runs(paths, limits);
  const std::size_t index = longest_run(runs);
  GcLog log = std::move(runs[index]);
  if (runs.size() > 1) {
    log.warnings.push_back(
        fmt::format("the input holds {} JVM runs; only the longest is used (run {}: {:.1f} s, {} pauses)",
                    runs.size(), index + 1, to_seconds(log.elapsed()), log.pauses.size()));
  }
  return log;
}

}  // namespace heapcast
