#include "tools/formats/profile/profile_file.hpp"

#include <doctest/doctest.h>

#include "sim/core/random.hpp"
#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/analysis/profile/simulated_profile.hpp"
#include "tools/formats/profile/collapsed.hpp"
#include "tools/formats/profile/pprof.hpp"

namespace heapcast::profile_file_test {
namespace {

using testing::check_holds;
using testing::input_error_of;
using testing::Sandbox;

Profile example(const ProfileSpec& spec = {}) {
  return simulated_profile({{.frames = {"a.B.main", "java.util.Arrays.copyOf"},
                             .allocated = {{gib(3), 1000}, {Bytes(4800), 100}},
                             .reachable = {mib(3), 1},
                             .uncollected = mib(90),
                             .copied = mib(7),
                             .promoted = mib(2),
                             .humongous = gib(3)},
                            {.frames = {"a.B.main"}, .allocated = {{Bytes(240'000'000), 10'000'000}}}},
                           spec, 1);
}

Profile read_text(const std::string& text, const ProfileHints& hints = {}) {
  const Sandbox sandbox;
  sandbox.write("p", text);
  return read_profile(sandbox.path("p"), hints);
}

TEST_CASE("a pprof file reads back as it was written") {
  for (const ProfileSpec& spec :
       {ProfileSpec(), {Bytes(1)}, {kib(64)}, {kib(64), SampleWeighting::unbiased}}) {
    const Profile written = example(spec);
    const Profile read = read_text(write_pprof(written));
    CHECK(read.functions() == written.functions());
    for (const auto& [stack, tallies] : written.stacks())
      CHECK(read.stacks().at(stack).values == tallies.values);
    CHECK(read.sampling.interval == spec.interval);
    CHECK(read.sampling.counts_samples == written.sampling.counts_samples);
    CHECK(read.notes.empty());
  }
}

TEST_CASE("collapsed stacks hold exact bytes") {
  const std::string text = write_collapsed(example());
  CHECK(text == "a.B.main 240000000\na.B.main;java.util.Arrays.copyOf 3221230272\n");
  CHECK_FALSE(read_text(text).sampling.sampled());
  CHECK(write_collapsed(read_text("\xEF\xBB\xBF"
                                  "a b;c 16\r\n\r\na b;c\t8\r\n")) == "a b;c 24\n");
}

TEST_CASE("async-profiler's stacks are told by their values, and lose the allocated class") {
  const Profile samples =
      read_text("A.run;java/util/Arrays.copyOf;java.lang.Object[]_[i] 30\nA.run;java.lang.Double_[i] 1\n");
  CHECK(write_collapsed(samples) == "A.run 524287\nA.run;java.util.Arrays.copyOf 15728610\n");
  CHECK(samples.total(Measure::allocated).count == 31);
  const Profile bytes = read_text("A.run;A.f;int[] 1048574\nA.run;byte[] 800000\n");
  CHECK(bytes.sampling.interval == default_sampling_interval);
  CHECK(write_collapsed(bytes) == "A.run 800000\nA.run;A.f 1048574\n");
  CHECK(write_collapsed(read_text("f 30\n", {ProfileHints::Values::samples, kib(1)})) == "f 30720\n");
}

TEST_CASE("a file that is no profile is refused with the reason") {
  const auto error = [](const std::string& text) { return input_error_of([&] { read_text(text); }); };
  check_holds(error(""), "holds no stacks");
  check_holds(error("a;b 8\nhello world\n"), "p:2: 'hello world' is not a collapsed stack");
  check_holds(error("a -8\n"), "negative");
  check_holds(error("a 9000000000000000000\n"), "limit");
  check_holds(error("a 1\nb 9000000000000000\n"), "limit");
  check_holds(error(std::string("FLR\0\0\2", 6)), "ends within the header");
  check_holds(error(write_pprof(example()).substr(0, 100)), "cut short");
  // One sample type, cpu/nanoseconds, and the string table.
  check_holds(error(std::string("\x0a\x04\x08\x01\x10\x02\x32\x00\x32\x03"
                                "cpu\x32\x0bnanoseconds",
                                26)),
              "holds 'cpu'");
  const Sandbox sandbox;
  check_holds(input_error_of([&] { read_profile(sandbox.path("")); }), "--outputs profile");
}

TEST_CASE("a damaged pprof message is read or refused, and nothing worse") {
  const Sandbox sandbox;
  sandbox.write("p.gz", write_pprof(example()));
  const std::string message = sandbox.shell("gzip -dc p.gz").out;
  REQUIRE(parse_pprof(message).stacks().size() == 2);
  Random random(1, "damage");
  int refused = 0;
  for (int i = 0; i < 2000; ++i) {
    std::string damaged = message;
    damaged[random.below(static_cast<int>(damaged.size()))] = static_cast<char>(random.below(256));
    refused += input_error_of([&] { parse_pprof(damaged); }) != "accepted" ? 1 : 0;
  }
  CHECK(refused > 300);
}

}  // namespace
}  // namespace heapcast::profile_file_test
