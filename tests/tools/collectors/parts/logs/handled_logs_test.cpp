#include <algorithm>
#include <tuple>

#include "support/gc_logs.hpp"
#include "support/messages.hpp"
#include "support/near.hpp"
#include "tools/analysis/summary/log_summary.hpp"
#include "tools/analysis/summary/metrics.hpp"
#include "tools/formats/gclog/log_line.hpp"

// Logs that went through a log store, a mail or a shell before they came here.
namespace heapcast::testing {
namespace {

using LogLines = std::vector<std::string>;

GcLog handled_log(const std::string& name) {
  const std::vector<GcLog> runs = read_gc_runs({recorded_log_path("handled/" + name)});
  REQUIRE(runs.size() == 1);
  return runs.front();
}

std::string warnings_in(const GcLog& log) {
  return join(log.warnings, "\n");
}

LogLines recorded_lines(const std::string& name) {
  LogLines lines = split(recorded_log_text(name), '\n');
  // The tests put the lines in quotes as they are.
  std::erase_if(lines,
                [](const std::string& line) { return line.empty() || line.find('"') != std::string::npos; });
  return lines;
}

std::string file_of(const LogLines& lines) {
  return join(lines, "\n") + "\n";
}

std::string part_of(const LogLines& lines, int from_percent, int to_percent) {
  return file_of({lines.begin() + std::ssize(lines) * from_percent / 100,
                  lines.begin() + std::ssize(lines) * to_percent / 100});
}

LogLines without_lines(LogLines lines, const std::string& part) {
  std::erase_if(lines, [&](const std::string& line) { return line.find(part) != std::string::npos; });
  return lines;
}

/// `form` has "{}" for the line.
LogLines each_as(LogLines lines, const std::string& form) {
  for (std::string& line : lines) line = std::string(form).replace(form.find("{}"), 2, line);
  return lines;
}

LogLines shuffled_together(const LogLines& first, const LogLines& second) {
  LogLines mixed;
  for (std::size_t i = 0; i < std::max(first.size(), second.size()); ++i) {
    if (i < first.size()) mixed.push_back(first[i]);
    if (i < second.size()) mixed.push_back(second[i]);
  }
  return mixed;
}

/// `change` makes the files from a log's lines. An empty `warning` asks for none at all.
template <class Change>
void check_comes_out_clean(Change change, const std::string& warning = "") {
  for (const std::string name : {"g1-jdk21", "shenandoah-jdk21", "serial-jdk11", "cache-zgc"}) {
    CAPTURE(name);
    const LogLines lines = recorded_lines(name);
    const GcLog clean = only_run_in({file_of(lines)});
    const GcLog changed = only_run_in(change(lines));
    CHECK(essence_of(changed) == essence_of(clean));
    CHECK(changed.elapsed() == clean.elapsed());
    CHECK(changed.warnings.size() == clean.warnings.size() + (warning.empty() ? 0 : 1));
    if (!warning.empty()) check_holds(warnings_in(changed), warning);
  }
}

double allocation_rate_in(const GcLog& log) {
  return find_metric("allocation_rate").value(summarize_log(log)).value_or(0);
}

}  // namespace

TEST_CASE("logs that were handled give the figures of the clean ones") {
  for (const char* name : {"json-message", "newest-first", "overlap"}) {
    CAPTURE(name);
    const Summary summary = summarize_log(handled_log(name));
    CHECK(summary.pauses == 12);
    CHECK(summary.pause_total == microseconds(440'050));
  }
  check_holds(warnings_in(handled_log("newest-first")), "reversed");
  check_holds(warnings_in(handled_log("overlap")), "4 pauses were repeated");
  for (const char* name : {"wrapped-at-80", "cri-partial-lines"}) {
    CAPTURE(name);
    const Summary summary = summarize_log(handled_log(name));
    CHECK(summary.collections == 57);
    CHECK(summary.pause_total == microseconds(1'892'994));
  }
  check_holds(warnings_in(handled_log("wrapped-at-80")), "wrapped at 80");
  CHECK(handled_log("negative-zero-phase").unknown_lines.count == 0);
}

TEST_CASE("a log is found in any field of JSON lines") {
  for (const std::string form :
       {R"({"@timestamp":"2024-01-02T03:04:05Z","level":"info","message":"{}","tags":["a"]})",
        R"({ "message": "shipped", "data": { "whatever": "{}\n" }, "n": 1.5 })",
        R"(2024-01-02T03:04:05.6Z stdout F {"msg":"{}"})", R"(web_1  | {"msg":"{}"})",
        R"({"message":"{\"log\":\"{}\\n\"}"})", R"({"_raw":"2024-01-02T03:04:05.6Z stdout F {}"})",
        "  {\n    \"timestamp\": 5,\n    \"textPayload\": \"{}\\n\",\n    \"id\": \"x\"\n  },",
        R"(time=5 level=info msg="{}" stream=stdout)"}) {
    CAPTURE(form);
    check_comes_out_clean([&](const LogLines& lines) { return LogLines{file_of(each_as(lines, form))}; });
  }
}

TEST_CASE("a JSON record may hold several lines, within the limit of a line") {
  const LogLines lines = recorded_lines("g1-jdk21");
  const std::string array = "[" + join(each_as(lines, R"({"message":"{}"})"), ",") + "]";
  CHECK(only_run_in({array}).pauses.size() == 25);
  CHECK(only_run_in({R"({"log":")" + join(lines, "\\n") + "\\n\"}"}).pauses.size() == 25);
  check_holds(input_error_of([&] { runs_in({array}, {.line_length = kib(8)}); }), "over the limit of 8 KiB");
}

TEST_CASE("a log is found in any column of a table") {
  const std::vector<std::pair<std::string, std::string>> tables{
      {"timestamp,message,host\n", R"(5,"{}",a)"},
      {"Export of today\n\n\"_raw\";\"note\"\n", "\"{}\n\";\"say \"\"hi\"\"; go\""},
      {"", "5\t{}\tstdout"},
      {"a,b,c\n", R"("x,y","{}",3)"},
      {"@timestamp,@message\n", R"(5,"{""log"":""{}\n""}")"}};
  for (const auto& table : tables) {
    CAPTURE(table.second);
    check_comes_out_clean(
        [&](const LogLines& lines) { return LogLines{table.first + file_of(each_as(lines, table.second))}; });
  }
}

TEST_CASE("the parts of a line are joined, whatever the other stream writes between them") {
  for (const std::string form : {"2024-01-02T03:04:05Z stdout P {}\n2024-01-02T03:04:05Z stderr F oh\n"
                                 "2024-01-02T03:04:05Z stdout F {}",
                                 R"({{"log":"\n"}})"
                                 "\n"
                                 R"({{"log":"{}"}})"
                                 "\n"
                                 R"({{"log":"{}\n"}})"}) {
    check_comes_out_clean([&](LogLines lines) {
      for (std::string& line : lines)
        line = fmt::format(fmt::runtime(form), line.substr(0, line.size() - 3), line.substr(line.size() - 3));
      return LogLines{file_of(lines)};
    });
  }
}

TEST_CASE("a log with its newest line first is read from the end") {
  check_comes_out_clean(
      [](const LogLines& lines) {
        return LogLines{file_of({lines.rbegin(), lines.rend()})};
      },
      "reversed");
  check_comes_out_clean(
      [](LogLines lines) {
        std::ranges::stable_sort(lines, std::greater(),
                                 [](const std::string& line) { return std::stod(line.substr(1)); });
        return LogLines{"time,message\n" + file_of(each_as(lines, R"(5,"{}")"))};
      },
      "reversed");
  LogLines many;  // more than is turned around in memory
  for (int id = 30'000; id-- > 0;)
    many.push_back(
        fmt::format("[{0}.5s][info][gc] GC({0}) Pause Full (System.gc()) 9M->2M(32M) 5.000ms", id));
  const GcLog log = only_run_in({file_of(many)});
  CHECK(log.pauses.size() == 30'000);
  CHECK(std::ranges::is_sorted(log.pauses, {}, &PauseRecord::id));
}

TEST_CASE("captures that overlap are counted once") {
  const std::string warning = "repeated with the same GC number and time";
  check_comes_out_clean(
      [](const LogLines& lines) { return LogLines{part_of(lines, 0, 70) + part_of(lines, 30, 100)}; },
      warning);
  check_comes_out_clean(
      [](const LogLines& lines) {
        return LogLines{part_of(lines, 50, 100), part_of(lines, 20, 40), part_of(lines, 0, 60)};
      },
      warning);
  check_comes_out_clean(
      [](const LogLines& lines) { return LogLines{file_of(shuffled_together(lines, lines))}; }, warning);
  const LogLines lines = recorded_lines("g1-jdk21");
  const GcLog newest_first = only_run_in({part_of(lines, 40, 100) + part_of(lines, 0, 70)});
  CHECK(newest_first.pauses.size() == 25);
  const std::vector<GcLog> twice = runs_in({part_of(lines, 0, 70) + file_of(lines)});
  check_holds(warnings_in(twice.at(longest_run(twice))), "run 2 repeats pauses of run 1");
}

TEST_CASE("safepoints in an overlap are counted once") {
  const std::string pause = "[1.000s][info][gc] GC(0) Pause Full (System.gc()) 9M->2M(32M) 1.000ms\n";
  const std::string safepoint =
      "[1.001s][info][safepoint] Safepoint \"G1CollectFull\", Time since last: 5 ns, Reaching safepoint: 10 "
      "ns, "
      "At safepoint: 1000000 ns, Total: 1000010 ns\n";
  CHECK(only_run_in({pause + safepoint + pause + safepoint}).safepoints.count == 1);
}

TEST_CASE("a wall clock that steps back does not end the run") {
  std::string text;
  for (int id = 0; id < 20; ++id) {
    const std::string stamp =
        fmt::format("[2024-01-02T{:02}:00:{:02}.000+0000][gc] ", id < 10 ? 3 : 2, 2 * id);
    if (id == 10) text += stamp + "GC(8) Pause Remark 9M->9M(32M) 1.000ms\n";
    text +=
        stamp + fmt::format("GC({}) Pause Young (Normal) (G1 Evacuation Pause) 9M->2M(32M) 5.000ms\n", id);
  }
  const GcLog log = only_run_in({text});
  CHECK(log.pauses.size() == 21);
  CHECK(to_seconds(log.elapsed()) == near(38, 0.01));
  check_holds(warnings_in(log), "the wall clock steps back once, by up to 3598.0 s");
}

TEST_CASE("two services in one stream are told apart by their labels") {
  const LogLines first = recorded_lines("g1-jdk21");
  const LogLines second = recorded_lines("g1-jdk25");
  const std::vector<std::pair<std::string, std::string>> forms{
      {"web_1  | {}", "db_1   | {}"},
      {"[pod/a/app] {}", "[pod/b/app] {}"},
      {"Jan 02 03:04:05 host java[812]: {}", "Jan 02 03:04:05 host java[813]: {}"},
      {"2024-01-02T03:04:05 ecs/web/1 {}", "2024-01-02T03:04:05 ecs/web/2 {}"},
      {"[7][9]{}", "[8][9]{}"},
      {"[7]{}", "[8]{}"},
      {R"({"host":{"name":"a"},"message":"{}"})", R"({"host":{"name":"b"},"message":"{}"})"},
      {R"(a,"{}")", R"(b,"{}")"}};
  for (const auto& form : forms) {
    CAPTURE(form.first);
    const std::vector<GcLog> runs =
        runs_in({"pod,message\n" +
                 file_of(shuffled_together(each_as(first, form.first), each_as(second, form.second)))});
    REQUIRE(runs.size() == 2);
    CHECK(essence_of(runs[0]) == essence_of(only_run_in({file_of(first)})));
    CHECK(essence_of(runs[1]) == essence_of(only_run_in({file_of(second)})));
    check_holds(warnings_in(runs[0]), "told apart by their labels");
  }
}

TEST_CASE("an application's own JSON lines do not split the run") {
  const LogLines lines = recorded_lines("g1-jdk21");
  const LogLines own(lines.size(), R"({"service":"shop","message":"[100ms] order taken"})");
  const GcLog log = only_run_in({file_of(shuffled_together(lines, own))});
  CHECK(log.pauses.size() == 25);
  CHECK(warnings_in(log).empty());
}

TEST_CASE("the short cuts split a line as the general way does") {
  LogLineSplitter splitter;
  LogLines lines{"[1.000s][info][gc] ",   "[1.000s][info][gc] [2.000s][info][gc,heap] GC(1) x",
                 "[1.0s][info][gc] a",    "[1.0s][info][gc] GC(3) b",
                 "[1.000s][info][gcx] c", "[1. 00s][info][gc] d"};
  for (const std::string form : {"{}", "[2024-01-02T03:04:05.000+0000]{} ", R"([a] b="{}" c)"})
    std::ranges::copy(each_as(recorded_lines("g1-jdk21"), form), std::back_inserter(lines));
  const auto parts = [](const LogLine& line) {
    return std::tuple(line.decorators, line.uptime, line.wall, line.level, line.tags, line.id, line.message);
  };
  for (const std::string& text : lines) {
    const bool same = parts(splitter.split(text)) == parts(split_log_line(text));
    CHECK_MESSAGE(same, text);
  }
}

TEST_CASE("a thread's number is not taken for another JVM") {
  check_comes_out_clean([](LogLines lines) {
    for (std::string& line : lines)
      line.insert(line.find(']') + 1,
                  fmt::format("[{}]", line.find("GC(") == std::string::npos ? 7 : line.size()));
    return LogLines{file_of(lines)};
  });
}

TEST_CASE("two services without labels draw a warning that says so") {
  for (const char* other : {"g1-jdk25", "broker-256m", "shenandoah-jdk21", "cache-serial"}) {
    CAPTURE(other);
    const std::vector<GcLog> runs =
        runs_in({file_of(shuffled_together(recorded_lines("g1-jdk21"), recorded_lines(other)))});
    check_holds(warnings_in(runs.at(longest_run(runs))), "several JVMs");
  }
}

TEST_CASE("lines that were wrapped are joined again") {
  const Sandbox sandbox;
  for (const std::string command :
       {"fold -w 72", "fold -s -w 110", "fold -s -w 60", "fold -s -w 72 | sed 's/ *$//; s/^/> /'",
        R"(sed 's/=/=3D/g; s/.\{75\}/&=\n/g')"}) {
    CAPTURE(command);
    for (const std::string name : {"g1-jdk21", "shenandoah-jdk21"}) {
      sandbox.write("gc.log", recorded_log_text(name));
      const GcLog log = only_run_in({"Hello,\n\nhere it is:\n" + sandbox.shell("<gc.log " + command).out});
      CHECK(essence_of(log) == essence_of(only_run_in({recorded_log_text(name)})));
      check_holds(warnings_in(log), "were wrapped at");
    }
  }
}

TEST_CASE("a gap in a rotated set is named, and left out of the allocation rate") {
  const auto cycle = [](int id) {
    return fmt::format(
        "[{1}.0s][info][gc] GC({0}) Pause Init Mark 0.100ms\n[{1}.0s][info][gc] GC({0}) Pause Final Mark "
        "0.100ms\n"
        "[{1}.0s][info][gc] GC({0}) Concurrent cleanup 644M->0M(1024M) 0.010ms\n",
        id, id + 1);
  };
  const GcLog log = only_run_in({cycle(0) + cycle(1), cycle(2) + cycle(3), cycle(6)});
  check_holds(warnings_in(log), "from GC(3) to GC(6), so 2 GC cycles are missing");
  CHECK(allocation_rate_in(log) == near(mib(644).real(), 0.001));
}

TEST_CASE("a ring of files that cat has joined by name is one run") {
  const LogLines lines = recorded_lines("g1-jdk21");
  const GcLog log = only_run_in({part_of(lines, 35, 70) + part_of(lines, 0, 35) + part_of(lines, 70, 100)});
  CHECK(log.pauses.size() == 25);
  CHECK(warnings_in(log).empty());
  const LogLines cycles = recorded_lines("shenandoah-jdk21");
  CHECK(only_run_in({part_of(cycles, 40, 50) + part_of(cycles, 0, 40) + part_of(cycles, 50, 100)})
            .pauses.size() == only_run_in({file_of(cycles)}).pauses.size());
}

TEST_CASE("a cycle that cat has split draws a warning, which the files themselves do not") {
  for (const std::string name : {"shenandoah-jdk21", "cache-zgc"}) {
    CAPTURE(name);
    const std::string text = recorded_log_text(name);
    const std::size_t cut = text.find('\n', text.find(" Pause ", text.find("GC(4) ") + 1)) + 1;
    check_holds(warnings_in(only_run_in({text.substr(cut) + text.substr(0, cut)})), "GC(4) is split");
    CHECK(warnings_in(only_run_in({text.substr(cut), text.substr(0, cut)})) ==
          warnings_in(only_run_in({text})));
  }
}

TEST_CASE("pauses that are missing, doubled or never closed draw a warning") {
  for (const std::string name : {"g1-jdk21", "shenandoah-jdk21", "parallel-jdk25", "cache-zgc"}) {
    CAPTURE(name);
    const LogLines lines = recorded_lines(name);
    check_holds(warnings_in(only_run_in({file_of(without_lines(lines, "GC(2) "))})), "1 GC cycle is missing");
    check_holds(warnings_in(only_run_in(
                    {file_of(without_lines(without_lines(lines, "GC(2) Pause"), "GC(2) y: Pause"))})),
                "GC(2)");
  }
  const LogLines lines = recorded_lines("g1-jdk21");
  const GcLog lost = only_run_in({file_of(without_lines(lines, "7.215ms"))});
  check_holds(warnings_in(lost), "1 pause is never closed and not counted, the first in GC(1)");
  CHECK(lost.gaps.size() == 1);
  const std::string text = file_of(lines);
  check_holds(warnings_in(only_run_in({text.substr(0, text.find("7.215ms"))})), "ends in a pause of GC(1)");
  const std::string pause = "[1.0s][info][gc] GC(0) Pause Full (System.gc()) 9M->2M(32M) ";
  check_holds(warnings_in(only_run_in({pause + "1.000ms\n" + pause + "2.000ms\n"})),
              "1 pause has the GC number of another");
}

TEST_CASE("messages that async logging dropped are added up") {
  const LogLines lines = recorded_lines("g1-jdk21");
  const std::string dropped =
      "[0.062s][warning][                 ]   1527 messages dropped due to async logging\n";
  const GcLog log = only_run_in({part_of(lines, 0, 30) + dropped + part_of(lines, 30, 100)});
  check_holds(warnings_in(log), "dropped 1,527 messages due to async logging");
}

}  // namespace heapcast::testing
