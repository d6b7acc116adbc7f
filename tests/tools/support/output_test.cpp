#include <sys/syscall.h>
#include <unistd.h>

#include <functional>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/support/csv_writer.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text_table.hpp"

namespace {
std::function<void()> on_each_sync;
}

/// Stands in front of the C library's, so that a test can see what the folder holds at each sync.
extern "C" int fsync(int descriptor) {
  if (on_each_sync) on_each_sync();
  return static_cast<int>(syscall(SYS_fsync, descriptor));
}

namespace heapcast::testing {

TEST_CASE("text in CSV stays text") {
  std::ostringstream out;
  CsvWriter csv(out, {"a", "b", "c"});
  csv.text("=1+1").text("say \"hi\", twice").number(-1.5).end_row();
  csv.text(" -Xmx1g").number(100).end_row();
  CHECK(out.str() == "a,b,c\n'=1+1,\"say \"\"hi\"\", twice\",-1.5\n' -Xmx1g,100,\n");
}

TEST_CASE("numbers in CSV round as their exact decimal value does") {
  std::ostringstream out;
  CsvWriter csv(out, {"a", "b", "c", "d", "e", "f", "g", "h"});
  csv.number(0.0).number(0.0000004).number(0.9999996).number(1200, 0).number(0.000012).number(1e13 + 0.25);
  csv.number(1.005, 2).number(0.375, 2).end_row();
  CHECK(out.str().ends_with("\n0,0,1,1200,0.000012,10000000000000.25,1,0.38\n"));
}

TEST_CASE("table columns line up by characters, not bytes") {
  TextTable table;
  table.add_row({"\u00b5s", "1"});
  table.add_row({"long", "200"});
  CHECK(table.render() == "\u00b5s      1\nlong  200\n");
}

TEST_CASE("staged files appear only on commit") {
  const Sandbox box;
  box.write("a", "old");
  for (const bool commit : {false, true}) {
    {
      StagedOutput output(box.path(""));
      output.write("a", std::string(100'000, 'x'));
      CHECK(box.read("a") == "old");
      if (commit) output.commit();
    }
    CHECK(box.read("a").size() == (commit ? 100'000 : 3));
    CHECK(box.list("") == std::vector<std::string>{"a"});
  }
}

TEST_CASE("a file is synced before its rename, and its folder after") {
  const Sandbox box;
  box.write("a", "old");
  std::vector<std::string> seen;
  on_each_sync = [&] { seen.push_back(box.read("a")); };
  write_file(box.path("a"), "new");
  on_each_sync = nullptr;
  CHECK(seen == std::vector<std::string>{"old", "new"});
}

TEST_CASE("a replaced file keeps its mode, and a link stays a link") {
  const Sandbox box;
  box.shell("echo old >a; chmod 440 a; ln -s later link");
  write_file(box.path("a"), "new");
  write_file(box.path("a"), "newer", {.any = false, .known = {box.path("a")}});
  write_file(box.path("link"), "text");
  CHECK(box.shell("stat -c %a a; readlink link; cat a later").out == "440\nlater\nnewertext");
}

TEST_CASE("the .part files of a killed run are removed, and those of a running one stay") {
  const Sandbox box;
  StagedOutput running(box.path(""));
  running.write("a", "text");
  box.shell(
      "touch .heapcast-$$-0.part .heapcast-1-0.part mine.part; touch -d '2 days ago' .heapcast-1-1.part");
  write_file(box.path("b"), "text");
  running.commit();
  CHECK(box.list("") == std::vector<std::string>{".heapcast-1-0.part", "a", "b", "mine.part"});
}

TEST_CASE("a file that appears during the work is not replaced") {
  const Sandbox box;
  StagedOutput output(box.path(""), {.any = false});
  output.write("a", "ours");
  box.write("a", "theirs");
  CHECK_THROWS_WITH(output.commit(), doctest::Contains("heapcast did not write"));
  CHECK(box.read("a") == "theirs");
}

TEST_CASE("an abandoned output leaves no folder behind") {
  const Sandbox box;
  StagedOutput(box.path("new/inner")).write("a", "text");
  CHECK(box.list("").empty());
}

TEST_CASE("a stale file is removed or reported, and a user's file is never removed") {
  const Sandbox box;
  write_file(box.path("ours"), "old");
  write_file(box.path("edited"), "old");
  box.write("edited", "by hand");
  box.write("theirs", "real");
  StagedOutput output(box.path(""));
  for (const char* name : {"edited", "theirs", "absent", "ours"}) output.replaces(name);
  std::vector<std::string> left = output.commit();
  std::sort(left.begin(), left.end());
  CHECK(left == box.list(""));
  CHECK(box.read("edited") == "by hand");
  CHECK(box.read("theirs") == "real");
}

}  // namespace heapcast::testing
