#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <functional>
#include <random>

#include "tools/report/html/page_data.hpp"

namespace heapcast::html {
namespace {

std::vector<int> items_of(const Thinner<int>& thinner) {
  std::vector<int> items;
  for (const auto& entry : thinner.entries()) items.push_back(entry.item);
  return items;
}

TEST_CASE("a thinner keeps everything up to its limit, even items of one moment") {
  Thinner<int> thinner(4);
  for (const int item : {3, 1, 2, 2}) thinner.offer({seconds(1)}, [&] { return item; });
  CHECK(items_of(thinner) == std::vector{3, 1, 2, 2});
  CHECK_FALSE(thinner.interval().positive());
}

TEST_CASE("a thinned curve keeps its highest and lowest point, and covers the whole run evenly") {
  Thinner<int> thinner(100);
  for (int i = 0; i < 20'000; ++i) {
    const int value = i == 7 ? -500 : i == 12'345 ? 500 : i % 17;
    thinner.offer_extremes(milliseconds(i), value, value);
    REQUIRE(thinner.entries().size() <= 100);
  }
  const std::vector<int> items = items_of(thinner);
  CHECK(items.size() >= 40);
  CHECK(*std::min_element(items.begin(), items.end()) == -500);
  CHECK(*std::max_element(items.begin(), items.end()) == 500);
  for (std::size_t i = 1; i < items.size(); ++i)
    CHECK(thinner.entries()[i].place.time - thinner.entries()[i - 1].place.time < thinner.interval() * 2);
}

TEST_CASE("a long run keeps its hundred longest pauses and every Full GC, however they bunch") {
  RunTrace trace;
  std::mt19937 random(1);
  std::vector<double> lengths;
  for (int id = 0; id < 20'000; ++id) {
    const bool full = id >= 5000 && id < 5300;
    const bool slow = id >= 9000 && id < 9200;
    const Duration length = microseconds((slow ? 50'000 : 1000) + static_cast<double>(random() % 9000));
    trace.pauses.on_pause({.id = id,
                           .kind = full ? PauseKind::full : PauseKind::young,
                           .start = seconds(id),
                           .duration = length});
    lengths.push_back(ms_json(length));
  }
  const Json json = trace_json(trace, {}, seconds(20'000));
  CHECK(json["thinned"] == true);
  CHECK(json["pause_count"] == 20'000);
  CHECK(json["pauses"].size() <= 2700);

  std::vector<double> kept;
  std::size_t full_gcs = json["other_full_gcs"].size();
  for (const Json& pause : json["pauses"]) {
    kept.push_back(pause["ms"]);
    full_gcs += pause["kind"] == "full" ? 1 : 0;
  }
  CHECK(full_gcs == 300);
  for (auto* list : {&lengths, &kept}) std::sort(list->begin(), list->end(), std::greater());
  CHECK(std::equal(lengths.begin(), lengths.begin() + 100, kept.begin()));
}

TEST_CASE("frames that hardly pack are thinned until they fit") {
  std::mt19937 random(1);
  const auto level = [&] { return static_cast<std::uint8_t>(random() % 100); };
  std::vector<RegionFrame> frames;
  for (int i = 0; i < 200; ++i) {
    RegionFrame& frame = frames.emplace_back(RegionFrame{.time = seconds(i), .region_size = mib(1)});
    for (int region = 0; region < 2048; ++region)
      frame.regions.push_back(
          {RegionState::regular, Generation::old, 0, level(), level(), level(), level(), level(), level()});
  }
  const Json film = film_json(frames, frames.size(), true);
  CHECK(film["thinned"] == true);
  CHECK(film["frames"].size() >= 50);
  CHECK(film.dump().size() < 2'900'000);
}

TEST_CASE("the parts of one stall are drawn as one span") {
  PhaseTrace trace;
  trace.on_stall(milliseconds(10), milliseconds(1));
  trace.on_stall(milliseconds(11), milliseconds(2));
  trace.on_stall(milliseconds(20), milliseconds(1));
  trace.on_end({});
  REQUIRE(trace.spans().entries().size() == 2);
  CHECK(trace.spans().entries()[0].item == milliseconds(3));
  CHECK(trace.spans().entries()[1].place.time == milliseconds(21));
}

TEST_CASE("a flame tree merges stacks, and drops its narrowest frames first") {
  Profile profile;
  const auto add = [&](const char* callee, int bytes) {
    profile.at({profile.function_of("Main.run"), profile.function_of(callee)})[Measure::allocated].bytes =
        Bytes(bytes);
  };
  add("Z.wide", 70);
  add("A.middling", 29);
  add("B.narrow", 1);
  FlameTree tree(1);
  tree.add(profile, Measure::allocated, 0);
  std::vector<std::string> seen;
  for (const auto& [depth, name, totals] : tree.frames(4))
    seen.push_back(std::to_string(depth) + " " + name + " " + std::to_string(static_cast<int>(totals[0])));
  CHECK(seen == std::vector<std::string>{"0 all 100", "1 Main.run 100", "2 A.middling 29", "2 Z.wide 70"});
}

}  // namespace
}  // namespace heapcast::html
