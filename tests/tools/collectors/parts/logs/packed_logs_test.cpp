#include "support/gc_logs.hpp"
#include "support/messages.hpp"

namespace heapcast::testing {
namespace {

/// A folder with a log as gc.log, and as the rotated set logs/gc.aa to logs/gc.ac.
class PackedLogs {
 public:
  PackedLogs() {
    sandbox_.write("gc.log", recorded_log_text("g1-jdk21"));
    sandbox_.shell("mkdir logs; split -n l/3 gc.log logs/gc.");
  }

  /// `commands` leave their result in `in`.
  std::string make(const std::string& commands) const {
    const ProgramResult result = sandbox_.shell("set -e; rm -rf in; " + commands);
    REQUIRE_MESSAGE(result.status == 0, result.err);
    return sandbox_.path("in");
  }
  GcLog read(const std::string& commands, const LogLimits& limits = {}) const {
    return read_gc_logs({make(commands)}, limits);
  }
  std::string refusal(const std::string& commands, const LogLimits& limits = {}) const {
    return input_error_of([&] { read(commands, limits); });
  }

 private:
  Sandbox sandbox_;
};

}  // namespace

TEST_CASE("a log is read however it is packed") {
  const PackedLogs logs;
  const std::string clean = essence_of(logs.read("cp gc.log in"));
  for (const std::string commands :
       {"xz <gc.log >in", "bzip2 -1 <gc.log >in", "zstd <gc.log >in", "gzip <gc.log | xz | gzip >in",
        "zip -qr in.zip logs; mv in.zip in", "zip -q - - <gc.log | cat >in", "tar cf in logs",
        "tar czf in logs", "tar cJf in logs", "cp -r logs in",
        "cp -r logs in; gzip in/gc.aa; zstd -q --rm in/gc.ac",
        "cp -r logs x; gzip x/*; zip -qr y.zip x; tar cjf in y.zip",
        "for f in logs/*; do tar cf - $f; done >in", "(cat logs/gc.aa; gzip <logs/gc.ab; cat logs/gc.ac) >in",
        "(gzip <logs/gc.aa; gzip <logs/gc.ab; cat logs/gc.ac) >in",
        "(cat logs/gc.aa; gzip <logs/gc.ab; xz <logs/gc.ac) >in", "for f in logs/*; do bzip2 <$f; done >in",
        "(head -c 65535 /dev/zero | tr '\\0' '\\n'; gzip <gc.log) >in"}) {
    CAPTURE(commands);
    const GcLog log = logs.read(commands);
    CHECK(essence_of(log) == clean);
    CHECK(join(log.warnings, "\n") == "");
  }
}

TEST_CASE("what is no log is passed over in a folder or an archive") {
  const PackedLogs logs;
  const GcLog log = logs.read(
      "echo hello >logs/notes; printf '\\1\\2GC(1)' >logs/dump; cp gc.log logs/.hidden; tar czf in logs");
  CHECK(log.pauses.size() == 25);
  CHECK(log.files.front().ends_with("in/logs/gc.aa"));
  REQUIRE(log.warnings.size() == 1);
  check_holds(log.warnings.front(), "skipped 2 files without GC lines");
  check_holds(join(logs.read(R"(mkdir in; cp gc.log in; printf 'FLR\0\0\2' >in/a)").warnings, "\n"),
              "skipped 1 Flight Recorder file");
  check_holds(logs.refusal("mkdir in"), "holds no GC log");
  check_holds(logs.refusal("tar cf in logs/notes"), "holds no GC log");
}

TEST_CASE("packed data is read whole, or refused") {
  const PackedLogs logs;
  for (const std::string packer : {"xz", "bzip2", "zstd"}) {
    CAPTURE(packer);
    check_holds(logs.refusal(packer + " <gc.log | head -c -50 >in"), "cut short");
    CHECK(logs.refusal("(" + packer + " <logs/gc.aa; cat logs/gc.ab) >in") != "accepted");
  }
  check_holds(logs.refusal("tar cz logs | head -c -50 >in"), "cut short");
  check_holds(logs.refusal("(cat gc.log; zip -q - gc.log) | cat >in"), "one by one");
  check_holds(logs.refusal("(zip -q - logs/gc.aa; zip -q - logs/gc.ab) | cat >in"), "one by one");
  check_holds(logs.refusal("zip -q0 - gc.log | sed s/7.215ms/8.215ms/ >in"), "damaged");
  check_holds(logs.refusal("zip -qP secret - gc.log >in"), "encrypted");
  check_holds(logs.refusal("(gzip <gc.log | head -c -8; printf 12345678) >in"), "gzip data is damaged");
  check_holds(logs.refusal(R"(printf '7z\274\257\047\034' >in)"), "7-Zip");
  const GcLog cut = logs.read("gzip <gc.log | head -c -300 >in");
  CHECK(cut.pauses.size() > 15);
  check_holds(join(cut.warnings, "\n"), "stops before its end");
}

TEST_CASE("the limits hold for all that an archive unpacks to") {
  const PackedLogs logs;
  check_holds(logs.refusal("zip -qr - logs >in", {.file_size = kib(20)}), "larger than the limit");
  check_holds(logs.refusal("tar cf in logs", {.files = 2}), "limit of 2 files");
  check_holds(logs.refusal("gzip <gc.log | gzip | gzip | gzip | gzip | gzip | gzip >in"), "layers");
  for (const std::string bomb :
       {"head -c 20M /dev/zero | zstd >in", "truncate -s 60G .big; echo >>.big; tar cSf in .big",
        "head -c 1M /dev/zero | zstd >z; for i in $(seq 30); do cp z z$i; done; tar c z?* | zstd >in",
        "(seq 900000; head -c 80M /dev/zero) | zstd -1 >z; tar c gc.log z >in"}) {
    CAPTURE(bomb);
    check_holds(logs.refusal(bomb), "over 500 times");
  }
}

TEST_CASE("any other input may be the only file of an archive") {
  const PackedLogs logs;
  CHECK(read_text_file(logs.make("echo a >a; zip -q - a >in"), kib(1)) == "a\n");
  check_holds(input_error_of([&] { read_text_file(logs.make("tar cf in logs"), mib(1)); }), "only one file");
}

}  // namespace heapcast::testing
