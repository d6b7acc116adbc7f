#include "tools/collectors/epsilon/log.hpp"

#include "models/jvm/log_size.hpp"
#include "tools/formats/gclog/common_lines.hpp"

namespace heapcast::epsilon {

namespace {

class LogWriter final : public Observer {
 public:
  LogWriter(std::ostream& out, JvmLaunch launch, Jvm jvm)
      : log_(out), launch_(std::move(launch)), jvm_(std::move(jvm)) {}

  void on_start(const RunStart& /*start*/) override {
    log_.info("gc", "Using Epsilon");
    write_machine_lines(log_, launch_, jvm_);
    write_capacity_lines(log_, jvm_);
    log_.info("gc,init", "TLAB Size Max: {}", exact_log_size(jvm_.size("EpsilonMaxTLABSize")));
    write_class_space_line(log_, jvm_);
  }

  void on_note(Duration time, int id, std::string_view tags, std::string_view text) override {
    log_.at(time, id).info(tags, "{}", text);
  }

  void on_end(const RunEnd& end) override {
    const std::string_view tags = exit_tags(jvm_);
    const std::int64_t start = heap_addresses(jvm_).start;
    log_.at(end.time).info(tags, "Heap");
    log_.info(tags, "Epsilon Heap");
    log_.info(tags, "Allocation space:");
    log_.info(tags, " space {}K, {:3.0f}% used [{:#018x}, {:#018x}, {:#018x})", whole_kib(end.committed),
              100 * (end.used / end.committed), start, start + end.used.count(),
              start + end.committed.count());
    write_metaspace_at_exit(log_, jvm_, end);
  }

 private:
  LogOutput log_;
  JvmLaunch launch_;
  Jvm jvm_;
};

class HeapReportReader final : public CollectorLogReader {
 public:
  Reading read(const LogLine& line, GcLog& log) override {
    Scanner in(line.message);
    if (!line.uptime || !in.take("Heap: ") || !contains(line.message, " reserved, "))
      return Reading::not_mine;
    const Bytes used = in.after("committed, ").size();
    if (in.ok()) log.plug_ins.get<HeapReports>().push_back({*line.uptime, used});
    return reading_of(in);
  }
};

std::optional<ExitHeap> read_heap_at_exit(std::string_view message) {
  Scanner in(message);
  if (!in.spaces().take("space ")) return std::nullopt;
  const Bytes committed = in.size();
  const Bytes used = committed * in.expect(",").integer(100) / 100;
  return in.expect("% used").ok() ? std::optional(ExitHeap{used}) : std::nullopt;
}

}  // namespace

LogFormat log_format() {
  return {.banner = "Using Epsilon",
          .read_exit_heap = read_heap_at_exit,
          .make_reader = make_log_reader<HeapReportReader>};
}

std::unique_ptr<Observer> make_log_writer(std::ostream& out, const JvmLaunch& launch, const Jvm& jvm) {
  return std::make_unique<LogWriter>(out, launch, jvm);
}

}  // namespace heapcast::epsilon
