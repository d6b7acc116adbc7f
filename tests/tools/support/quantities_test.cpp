#include "tools/support/quantities.hpp"

#include <random>

#include "support/messages.hpp"
#include "support/near.hpp"

namespace heapcast::testing {

TEST_CASE("amounts are read as people type them") {
  for (const char* text : {"4g", "4G", "4 GiB", "4GB", " 4096m ", "4\u00a0g", "+4g", "4_194_304k"})
    CHECK(parse_size(text) == gib(4));
  for (const char* text : {"1.5s", "1500ms", "1500 MS", "1.5 seconds", "1.5e6us", "0.025min"})
    CHECK(parse_duration(text) == milliseconds(1500));
  CHECK(parse_size("0") == Bytes());
  CHECK(parse_rate("200m/s").per_second == mib(200).real());
  CHECK(parse_rate("6 GiB / min").per_second == near(gib(0.1).real()));
  CHECK(parse_share("25%") == 0.25);
  CHECK(parse_integer("1e6") == 1'000'000);
  CHECK(parse_integer("9007199254740993") == 9'007'199'254'740'993);
}

TEST_CASE("ambiguous and impossible amounts are refused with the mend") {
  check_holds(input_error_of([] { parse_size("4096"); }), "needs a unit");
  check_holds(input_error_of([] { parse_duration("10m"); }), "minutes are min");
  check_holds(input_error_of([] { parse_duration("1,5s"); }), "comma");
  check_holds(input_error_of([] { parse_size("-1g"); }), "negative");
  check_holds(input_error_of([] { parse_size("9999999999999g"); }), "too large");
  check_holds(input_error_of([] { parse_rate("200m"); }), "200m/s");
  check_holds(input_error_of([] { parse_share("25"); }), "25%");
  for (const char* text : {"nan", ".nan", "inf", "1e999", "", "0x10", "1 2"})
    CHECK_THROWS_AS(parse_number(text), InputError);
  for (const char* text : {"1.5", "99999999999999999999"}) CHECK_THROWS_AS(parse_integer(text), InputError);
}

TEST_CASE("exact amounts are short and parse back") {
  CHECK(format_size(mib(384)) == "384m");
  CHECK(format_size(mib(2.37)) == "2.37m");
  CHECK(format_duration(milliseconds(1500)) == "1.5s");
  CHECK(format_duration(seconds(600)) == "10min");
  CHECK(format_duration(seconds(63)) == "63s");
  CHECK(format_rate({mib(200).real()}) == "200m/s");
  std::mt19937_64 random(1);
  for (int i = 0; i < 2000; ++i) {
    const auto count = static_cast<std::int64_t>(random() >> (2 + i % 60));
    const ByteRate rate{static_cast<double>(count) / 7};
    CHECK(parse_size(format_size(Bytes(count))) == Bytes(count));
    CHECK(parse_duration(format_duration(Duration(count))) == Duration(count));
    CHECK(parse_rate(format_rate(rate)) == rate);
  }
}

TEST_CASE("amounts for reading keep three digits") {
  CHECK(human_size(Bytes(10'358'800'000)) == "9.65 GiB");
  CHECK(human_duration(microseconds(12'345)) == "12.3 ms");
  CHECK(human_duration(seconds(90)) == "90 s");
  CHECK(counted(1, "CPU") == "1 CPU");
  CHECK(counted(12'345, "pause") == "12,345 pauses");
  CHECK(human_count(-1'234'567) == "-1,234,567");
  CHECK(human_share(0.0251) == "2.51%");
}

}  // namespace heapcast::testing
