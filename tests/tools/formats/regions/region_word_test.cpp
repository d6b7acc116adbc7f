#include <random>

#include "support/messages.hpp"
#include "tools/formats/regions/region_kinds.hpp"
#include "tools/formats/regions/region_log_writer.hpp"

namespace heapcast::testing {

TEST_CASE("encoding and then decoding a region gives it back") {
  std::mt19937_64 random(1);
  const auto below = [&](int limit) { return static_cast<std::uint8_t>(random() % limit); };
  int wrong = 0;
  for (int i = 0; i < 10 * 3 * 16 * 101; ++i) {
    const RegionSample region{static_cast<RegionState>(i % 10),
                              static_cast<Generation>(i / 10 % 3),
                              static_cast<std::uint8_t>(i / 30 % 16),
                              static_cast<std::uint8_t>(i / 480),
                              below(101),
                              below(101),
                              below(101),
                              below(101),
                              below(101)};
    if (decode_region(encode_region(region)) != region) ++wrong;
  }
  CHECK(wrong == 0);
}

TEST_CASE("region words have the JVM's layout") {
  using enum RegionState;
  using enum Generation;
  CHECK(encode_region({}) == 0);
  CHECK(encode_region({empty_committed}) == 288230376151711744U);
  CHECK(encode_region({regular, young, 0, 100, 0, 100}) == 648518346342989924U);
  CHECK(encode_region({humongous_start, young, 1, 100, 100, 0, 0, 0, 100}) == 939000549150306916U);
  CHECK(encode_region({collection_set, young, 0, 100, 20, 100}) == 1513209474798127716U);
  CHECK(encode_region({regular, old, 0, 20, 0, 0, 0, 20}) == 720576627574046740U);
  CHECK(encode_region({.gclab = 1}) == 1U << 21);
  for (const std::uint64_t word : {10ULL << 58, 3ULL << 56, 1ULL << 45, 1ULL << 55, 1ULL << 63})
    CHECK_FALSE(decode_region(word));
}

TEST_CASE("status words have the JVM's layout") {
  for (int word = 0; word < 256; ++word)
    CHECK(encode_status(decode_status(word).value_or(Activity())) == word);
  const auto meaning = [](int word, int version) {
    const std::optional<Activity> activity = decode_status(word, version);
    return activity ? describe_activity(*activity) : "unknown";
  };
  CHECK(meaning(0, 2) == "idle");
  CHECK(meaning(3, 2) == "updating references");
  CHECK(meaning(36, 2) == "young evacuating, old marking");
  CHECK(meaning(66, 2) == "degenerated, evacuating");
  CHECK(meaning(129, 2) == "full, marking");
  CHECK(meaning(256, 2) == "unknown");
  CHECK(meaning(4, 1) == "updating references");
  CHECK(meaning(3, 1) == "unknown");
}

TEST_CASE("a snapshot becomes two lines, with levels rounded down") {
  const std::vector<Region> regions{
      {.state = RegionState::regular, .generation = Generation::old, .used = kib(53), .plab = kib(53)},
      {},
      {}};
  const RegionFrame frame =
      frame_of({milliseconds(50), {.young = Activity::Phase::evacuating}, kib(256), regions});
  CHECK(frame_text(frame) == "50000000 32 3 256 2\n720576627574046740 0 0\n");
  CHECK(frame_text(frame_of({Duration(), {}, mib(4), regions})).starts_with("1000000 0 3 4096 2\n"));
}

TEST_CASE("a regular region goes by where most of its bytes came from") {
  CHECK(kind_of({.state = RegionState::regular, .tlab = 70, .shared = 30}) == RegionKind::tlab);
  CHECK(kind_of({.state = RegionState::regular, .gclab = 5}) == RegionKind::gclab);
  CHECK(kind_of({.state = RegionState::regular, .tlab = 50, .gclab = 50}) == RegionKind::mixed);
  CHECK(kind_of({.state = RegionState::trash, .tlab = 100}) == RegionKind::trash);
  CHECK(kind_of({.state = RegionState::pinned}) == RegionKind::pinned);
}

}  // namespace heapcast::testing
