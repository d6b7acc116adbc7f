#include "tools/collectors/parts/logs/read_logs.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <memory>
#include <new>
#include <tuple>
#include <utility>

#include "models/collectors/registry.hpp"
#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/other_collectors.hpp"
#include "tools/collectors/parts/logs/run_pieces.hpp"
#include "tools/collectors/parts/logs/run_reader.hpp"

namespace heapcast {
namespace {

using LogFiles = std::vector<std::unique_ptr<LogFile>>;

/// Oldest first. Names say nothing: the JVM reuses the numbers of a rotated set in a ring.
LogFiles open_in_order(const std::vector<std::string>& paths, const LogLimits& limits) {
  if (paths.empty()) throw InputError("name at least one GC log");
  if (paths.size() > limits.files) {
    throw InputError(fmt::format("{} log files are more than the limit of {}", paths.size(), limits.files));
  }
  LogFiles files;
  for (auto path = paths.begin(); path != paths.end(); ++path) {
    if (std::find(paths.begin(), path, *path) == path)
      files.push_back(std::make_unique<LogFile>(*path, limits));
  }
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
  for (const LogGap& gap : log.gaps) {
    constexpr std::size_t most_named = 3;
    if (&gap == log.gaps.data() + std::min(most_named, log.gaps.size())) {
      log.warnings.push_back(fmt::format("the log has {} more gaps", log.gaps.size() - most_named));
      break;
    }
    log.warnings.push_back(
        gap.id.after == gap.id.before + 1
            ? fmt::format("the heap jumps between GC({}) and GC({}); were collections cut out of the log?",
                          gap.id.before, gap.id.after)
            : fmt::format("the log skips from GC({}) to GC({}); is a file of a rotated set missing?",
                          gap.id.before, gap.id.after));
  }
  if (log.pauses.empty() && !model_of(log.collector).events.pauses.empty())
    log.warnings.emplace_back("the log holds no pause; -Xlog:gc* logs them all");
  if (log.clock == LogClock::none) {
    log.warnings.emplace_back(
        "the log has no clock, so the time between pauses is unknown; log with the uptime decorator");
  }
  if (const std::int64_t count = log.unknown_lines.count; count > 0) {
    log.warnings.push_back(fmt::format("{} not understood and left out; the first is {}",
                                       count == 1 ? "1 GC line was" : fmt::format("{} GC lines were", count),
                                       log.unknown_lines.first));
  }
}

/// Feeds the lines of the files to one `RunReader` after another.
class RunSplitter {
 public:
  explicit RunSplitter(const LogLimits& limits) : limits_(limits) {}

  /// With uptimes alone, order does not tell which run a file belongs to, but the GC numbers do.
  bool is_continued_by(const LogFile& file) const {
    return !file.has_header() && run_.continues_with(file.opening());
  }

  void read(LogFile& file) {
    bool has_gc_lines = false;
    bool has_jdk8_lines = false;
    bool has_region_lines = false;
    bool listed = false;
    while (const std::optional<LogLine> line = file.next()) {
      if (line->tags == "gc,region") {
        has_region_lines = true;
        continue;
      }
      if (line->decorators == 0 && !line->id && !has_jdk8_lines) has_jdk8_lines = is_jdk8_line(line->message);
      if (line->may_be_gc() && run_.ends_before(*line)) {
        finish_run(file);
        listed = false;
      }
      if (line->may_be_gc()) refuse_other_collector(*line, file);
      if (!run_.read(*line) && run_.log().unknown_lines.count++ == 0) {
        run_.log().unknown_lines.first = file.place() + ": " + file.excerpt();
      }
      if (!listed && run_.has_content() && (line->id || line->decorators > 0 || file.has_header())) {
        run_.log().files.push_back(file.name());
        listed = has_gc_lines = true;
      }
      if (earlier_records_ + run_.records() > limits_.records) {
        throw InputError(
            fmt::format("{}: the logs hold more than the limit of {} pauses and phases; read a part of them",
                        file.place(), limits_.records));
      }
    }
    if (has_region_lines && !has_gc_lines) {
      throw InputError(
          fmt::format("{}: is a region log and no GC log; `heapcast regions` shows it", file.name()));
    }
    judge(file, has_gc_lines, has_jdk8_lines);
  }

  std::vector<GcLog> finish() {
    if (run_.has_content()) runs_.push_back(run_.finish());
    if (runs_.empty()) {
      throw InputError(fmt::format("{}: no GC lines found; a JVM writes them with -Xlog:gc*:file=gc.log",
                                   first_without_lines_));
    }
    join_run_pieces(runs_);
    for (GcLog& run : runs_) {
      run.warnings.insert(run.warnings.begin(), file_warnings_.begin(), file_warnings_.end());
      add_run_warnings(run);
    }
    return std::move(runs_);
  }

 private:
  void refuse_other_collector(const LogLine& line, const LogFile& file) const {
    if (line.decorators == 0 && !line.id && run_.has_content()) return;  // the application's words
    if (line.id && run_.collector_is_named()) return;
    const std::string_view collector = other_collector_of(line);
    if (collector.empty()) return;
    throw InputError(
        fmt::format("{}: this log is from the {} collector, and heapcast models only {}; record one with {}",
                    file.place(), collector, collector_titles(), collector_switches()));
  }

  void finish_run(const LogFile& file) {
    if (runs_.size() + 1 >= limits_.runs) {
      throw InputError(
          fmt::format("{}: the logs hold more than the limit of {} JVM runs; if several JVMs wrote to "
                      "one file at once, separate their lines",
                      file.place(), limits_.runs));
    }
    earlier_records_ += run_.records();
    runs_.push_back(std::exchange(run_, {}).finish());
  }

  void judge(const LogFile& file, bool has_gc_lines, bool has_jdk8_lines) {
    if (has_jdk8_lines && !has_gc_lines) {
      throw InputError(
          fmt::format("{}: this log has the format of JDK 8, and heapcast reads only unified logs; "
                      "record one on JDK 9 or later with -Xlog:gc*:file=gc.log",
                      file.name()));
    }
    const auto warn = [&](std::string_view text) {
      file_warnings_.push_back(fmt::format("{}: {}", file.name(), text));
    };
    if (has_jdk8_lines) warn("lines in the format of JDK 8 were left out");
    if (file.cut_short()) warn("the gzip data stops before its end; what is there was read");
    if (const auto [count, first] = file.damaged_lines(); count > 0)
      warn(fmt::format("damaged JSON lines were left out: {}, the first at line {}", count, first));
    if (!has_gc_lines) warn("has no GC lines");
    if (!has_gc_lines && first_without_lines_.empty()) first_without_lines_ = file.name();
  }

  LogLimits limits_;
  RunReader run_;
  std::vector<GcLog> runs_;
  std::size_t earlier_records_ = 0;
  std::vector<std::string> file_warnings_;
  std::string first_without_lines_;
};

}  // namespace

std::vector<GcLog> read_gc_runs(const std::vector<std::string>& paths, const LogLimits& limits) {
  LogFiles files = open_in_order(paths, limits);
  RunSplitter splitter(limits);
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
