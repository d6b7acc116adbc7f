#include <algorithm>

#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/collectors/parts/logs/read_logs.hpp"

namespace heapcast::testing {
namespace {

/// `change` takes a line with the default decorators.
template <class Change>
void check_reads_alike(Change change, bool keeps_clock = true) {
  for (const std::string name : {"g1-jdk25", "shenandoah-jdk21"}) {
    CAPTURE(name);
    const std::string text = recorded_log_text(name);
    const GcLog clean = only_run_in({text});
    const GcLog changed = only_run_in({with_each_line(text, change)});
    CHECK(essence_of(changed) == essence_of(clean));
    const auto span_ms = [](const GcLog& log) {
      return to_ms(log.pauses.back().end() - log.pauses.front().end());
    };
    if (keeps_clock) CHECK(span_ms(changed) == near(span_ms(clean)));
  }
}

std::string millis_of(const std::string& line) {
  return line.substr(3, 3);
}
std::string message_of(const std::string& line) {
  return line.substr(line.find("] ") + 2);
}
std::string docker_record(std::string line) {
  for (std::size_t at = line.find('>'); at != std::string::npos; at = line.find('>'))
    line.replace(at, 1, "\\u003e");
  return R"({"log":")" + line + R"(\n","stream":"stdout","time":"2024-01-02T03:04:05Z"})";
}
std::string refusal_of(const std::string& text, const LogLimits& limits = {}) {
  return input_error_of([&] { runs_in({text}, limits); });
}

}  // namespace

TEST_CASE("any decorators, or none, give the same pauses") {
  for (const std::string decorators :
       {"[2024-12-31T23:59:59.{}-0800]", "[1{}ms][7][8][info ]", "[1735689599{}ms][host-1][gc,x]",
        "[5{}000000ns]", "[2024-12-31T23:59:59,{0}+0000][0,{0}s]"}) {
    CAPTURE(decorators);
    check_reads_alike([&](const std::string& line) {
      std::string start = fmt::format(fmt::runtime(decorators), millis_of(line));
      if (start.ends_with("[gc,x]"))
        start.replace(start.rfind('['), 6,
                      line.substr(line.find("[gc"), line.find("] ") + 1 - line.find("[gc")));
      return start + " " + message_of(line) + "\n";
    });
  }
  check_reads_alike([](const std::string& line) { return message_of(line) + "\n"; }, false);
}

TEST_CASE("a log without a clock has no rates, and says so") {
  const GcLog log = only_run_in({"GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->2M(32M) 5.156ms\n"});
  CHECK(summarize_log(log).elapsed == Duration());
  check_holds(join(log.warnings, "\n"), "no timestamps");
}

TEST_CASE("decimal commas and CRLF change nothing") {
  check_reads_alike([](std::string line) {
    for (std::size_t i = 1; i + 1 < line.size(); ++i) {
      if (line[i] == '.' && std::isdigit(line[i - 1]) != 0 && std::isdigit(line[i + 1]) != 0) line[i] = ',';
    }
    return line + "\r\n";
  });
}

TEST_CASE("UTF-16 with a byte-order mark changes nothing") {
  const std::string text = recorded_log_text("g1-jdk21");
  std::string wide = "\xFF\xFE";
  for (const char c : text) wide += {c, '\0'};
  CHECK(essence_of(only_run_in({wide})) == essence_of(only_run_in({text})));
  CHECK(essence_of(only_run_in({"\xEF\xBB\xBF" + text})) == essence_of(only_run_in({text})));
}

TEST_CASE("container prefixes and the application's output are passed over") {
  for (const std::string prefix :
       {"2024-01-02T03:04:05.678901234Z stdout F ", "app-1  | ", "[pod/web-0/app] ",
        "Jan 02 03:04:05 host java[812]: ", "[info] ", "\x1b[36mweb_1 |\x1b[0m ", "Loading... ",
        "Version: 2\n[main] INFO Using Serial\n[2024-01-02 03:04:05] GC(tuning) done\n\n"}) {
    CAPTURE(prefix);
    check_reads_alike([&](const std::string& line) { return prefix + line + "\n"; });
  }
}

TEST_CASE("Docker's JSON lines are unwrapped") {
  check_reads_alike([](const std::string& line) { return docker_record(line) + "\n"; });
  check_reads_alike([](const std::string& line) { return docker_record(line + "\\r") + "\r\n"; });
  // Any character may be escaped.
  check_reads_alike([](const std::string& line) {
    return docker_record(R"(\"caf\u00e9\"\t\\ \u005b)" + line.substr(1)) + "\n";
  });
}

TEST_CASE("a damaged JSON line is left out with a warning") {
  const auto pause = [](int id) {
    return fmt::format("[{0}.0s][info][gc] GC({0}) Pause Full (System.gc()) 9M->2M(32M) 5.156ms", id);
  };
  const std::string whole = docker_record(pause(1));
  std::vector<std::string> damaged{whole.substr(0, whole.find("56ms")) + whole, whole + whole,
                                   docker_record("\\x " + pause(1)), docker_record("\xFF " + pause(1)),
                                   R"({"log":"","deep":)" + std::string(100'000, '[')};
  for (std::size_t cut = whole.find('['); cut < whole.size(); ++cut) damaged.push_back(whole.substr(0, cut));
  for (const std::string& line : damaged) {
    CAPTURE(line.substr(0, 300));
    const GcLog log =
        only_run_in({join({docker_record(pause(0)), line, docker_record(pause(2)), line}, "\n")});
    REQUIRE(log.pauses.size() == 2);
    CHECK(log.pauses.back().id == 2);
    check_holds(join(log.warnings, "\n"), "damaged JSON lines were left out: 2, the first at line 2");
  }
  CHECK(join(only_run_in({whole}).warnings, "\n").find("damaged") == std::string::npos);
}

TEST_CASE("a rotated set is read in any order, wherever it was cut") {
  for (const char* name : {"g1-jdk21", "shenandoah-jdk25"}) {
    const std::string text = recorded_log_text(name);
    const std::string whole = essence_of(only_run_in({text}));
    for (std::size_t size = text.size() / 9; size < text.size() / 2; size += text.size() / 31) {
      CAPTURE(size);
      std::vector<std::string> files;
      for (std::size_t at = 0; at < text.size(); at += files.back().size())
        files.push_back(text.substr(at, text.find('\n', std::min(at + size, text.size() - 1)) + 1 - at));
      std::reverse(files.begin(), files.end());
      std::swap(files[0], files[1]);
      CHECK(essence_of(only_run_in(files)) == whole);
    }
  }
}

TEST_CASE("a rotated set that was joined newest file first is one run") {
  const std::string uptimes = recorded_log_text("g1-jdk21");
  const std::string stamps = with_each_line(uptimes, [](const std::string& line) {
    return "[2024-01-02T03:04:05." + millis_of(line) + "+0000]" + line.substr(line.find(']') + 1) + "\n";
  });
  for (const std::string& text : {uptimes, stamps}) {
    const std::size_t second = text.rfind('\n', text.find("GC(6) ")) + 1;
    const std::size_t third = text.rfind('\n', text.find("GC(17) ")) + 1;
    const GcLog whole = only_run_in({text});
    const GcLog joined =
        only_run_in({text.substr(third) + text.substr(second, third - second) + text.substr(0, second)});
    CHECK(essence_of(joined) == essence_of(whole));
    CHECK(joined.pauses.back().start == whole.pauses.back().start);
    CHECK(joined.elapsed() == whole.elapsed());
  }
}

TEST_CASE("a file that is missing from a rotated set is warned of") {
  const std::string text = recorded_log_text("g1-jdk21");
  const auto line_with = [&](const char* part) { return text.rfind('\n', text.find(part)) + 1; };
  const GcLog log = only_run_in({text.substr(line_with("GC(12) ")), text.substr(0, line_with("GC(3) "))});
  check_holds(join(log.warnings, "\n"), "skips from GC(2) to GC(12)");
}

TEST_CASE("a log may start and end anywhere") {
  const std::string text = recorded_log_text("g1-jdk21");
  const std::size_t second_pause_end = text.find("7.215ms");
  const GcLog late = only_run_in({text.substr(text.find("regions: 5->0(11)"))});
  CHECK_FALSE(late.from_jvm_start);
  CHECK(late.pauses.size() == 24);
  CHECK(late.pauses.front().duration == microseconds(7215));
  for (std::size_t cut = second_pause_end - 100; cut < second_pause_end + 20; ++cut) {
    const std::size_t pauses = cut < second_pause_end + 7 ? 1 : 2;
    CHECK(only_run_in({text.substr(0, cut)}).pauses.size() == pauses);
    CHECK(only_run_in({text.substr(0, cut) + std::string(4000, '\0')}).pauses.size() == pauses);
  }
}

TEST_CASE("several runs in one file are kept apart") {
  const std::string g1 = recorded_log_text("g1-jdk17");
  const std::string shenandoah = recorded_log_text("shenandoah-jdk25");
  const std::string other = recorded_log_text("g1-jdk21");
  const std::string other_headless = other.substr(other.rfind('\n', other.find("GC(0)")) + 1);
  const std::vector<GcLog> runs = runs_in({g1 + shenandoah + g1 + other_headless});
  REQUIRE(runs.size() == 4);
  CHECK(essence_of(runs[0]) == essence_of(only_run_in({g1})));
  CHECK(essence_of(runs[1]) == essence_of(only_run_in({shenandoah})));
  CHECK(essence_of(runs[2]) == essence_of(runs[0]));
  CHECK(runs[3].pauses.size() == 25);
}

TEST_CASE("GC lines that are not understood are counted, and the first is shown") {
  const GcLog log =
      only_run_in({R"([1.0s][info][gc] GC(0) Pause Young (Normal) (G1 Evacuation Pause) 9M->2M(32M) 5.000ms
[2.0s][info][gc] GC(1) Pause Young (Normal) (G1 Evacuation Pause) 9M->?(32M) 5.000ms
[3.0s][info][gc] GC(2) Something new
[4.0s][info][gc] GC(3) Pause Young (Normal) (G1 Evacuation Pause) 9M->2M(32M) 99999999999999999999.0ms
)"});
  CHECK(log.pauses.size() == 1);
  CHECK(log.unknown_lines.count == 3);
  check_holds(join(log.warnings, "\n"), "3 GC lines were not understood");
  check_holds(log.unknown_lines.first, "gc.log.0:2: [2.0s]");
}

TEST_CASE("what is no GC log that heapcast reads is refused by name") {
  check_holds(refusal_of("1.234: [Pause Init Mark, 0.123 ms]\n"), "JDK 8");
  check_holds(refusal_of("[0.1s][trace][gc,region] GC(1) 100 0 1 256 2\n"), "heapcast regions");
  check_holds(refusal_of("hello\n"), "no GC lines");
  check_holds(refusal_of(""), "no GC lines");
}

TEST_CASE("generational Shenandoah is known by its triggers, where no header names the mode") {
  const auto mode_after = [](const std::string& trigger) {
    return only_run_in({"[0.01s][info][gc] Using Shenandoah\n[0.08s][info][gc] " + trigger +
                        ": Learning 1 of 5\n[0.09s][info][gc] GC(0) Pause Init Mark 0.092ms\n"})
        .header.shenandoah_mode.value_or("");
  };
  CHECK(mode_after("Trigger (Young)") == "generational");
  CHECK(mode_after("Trigger (Old)") == "generational");
  CHECK(mode_after("Trigger").empty());
}

TEST_CASE("the limits on logs are enforced") {
  const std::string text = recorded_log_text("g1-jdk21");
  check_holds(refusal_of(text, {.file_size = kib(10)}), "larger than the limit");
  check_holds(refusal_of(text, {.records = 10}), "limit of 10 pauses");
  check_holds(refusal_of(text + text + text, {.runs = 2}), "limit of 2 JVM runs");
  const Sandbox sandbox;
  sandbox.shell("head -c 10000000 /dev/zero | gzip > bomb.gz");
  check_holds(input_error_of([&] { read_gc_logs({sandbox.path("bomb.gz")}); }), "over 500 times");
  sandbox.shell("truncate -s 65G sparse.log");
  check_holds(input_error_of([&] { read_gc_logs({sandbox.path("sparse.log")}); }), "larger than the limit");
  check_holds(input_error_of([] { read_gc_logs({"/dev/zero"}); }), "is a device");
  CHECK(only_run_in({std::string(1 << 20, '[') + "\n" + text}).pauses.size() == 25);
}

}  // namespace heapcast::testing
