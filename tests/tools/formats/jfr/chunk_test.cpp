#include <doctest/doctest.h>
#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

#include "support/messages.hpp"
#include "support/near.hpp"
#include "support/recordings.hpp"
#include "tools/formats/profile/profile_file.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::testing {
namespace {

/// Compares every field with what `jfr print --json` made of it.
class PrintedComparison {
 public:
  explicit PrintedComparison(const jfr::Chunk& chunk)
      : origin_(chunk.header().wall_start - chunk.time_of(chunk.header().start_ticks)) {}

  int values = 0;
  std::string differences;

  void compare_fields(const jfr::Value& record, const nlohmann::json& printed) {
    for (const jfr::Field& field : record.type().fields) {
      const jfr::Value value = record[field.name];
      const nlohmann::json& theirs = printed.at(field.name);
      if (!field.is_array) {
        compare(value, field, theirs);
        continue;
      }
      const std::vector<jfr::Value> items = value.items();
      note(items.size() == theirs.size(), field, theirs);
      for (std::size_t i = 0; i < std::min(items.size(), theirs.size()); ++i)
        compare(items[i], field, theirs[i]);
    }
  }

 private:
  void note(bool same, const jfr::Field& field, const nlohmann::json& printed) {
    ++values;
    if (!same && differences.size() < 1000) differences += field.name + ": " + printed.dump() + "\n";
  }

  void compare(const jfr::Value& value, const jfr::Field& field, const nlohmann::json& printed) {
    if (printed.is_object() && value.present()) return compare_fields(value, printed);
    const bool is_time = printed.is_string() && value.present() && value.type().kind == jfr::Kind::int64;
    note(is_time                     ? same_time(value, field, printed)
         : printed.is_string()       ? value.text() == printed.get<std::string>()
         : printed.is_boolean()      ? (value.integer() != 0) == printed.get<bool>()
         : printed.is_number_float() ? value.real() == near(printed.get<double>())
         : printed.is_number()       ? value.present() && value.integer() == printed.get<std::int64_t>()
                                     : printed.is_null() && value.text().empty(),
         field, printed);
  }

  /// Spans are as "PT0.2S", and times as "2026-01-01T10:00:01.5Z", of which the seconds are compared.
  bool same_time(const jfr::Value& value, const jfr::Field& field, const std::string& printed) const {
    if (printed.starts_with("PT-")) return value.span() == Duration();
    if (printed.starts_with("PT") && printed.find_first_of("HM") != std::string::npos)
      return value.span() >= seconds(60);
    if (printed.starts_with("PT"))
      return std::abs(to_seconds(value.span()) - std::stod(printed.substr(2))) < 1e-6;
    const Duration wall = field.nanoseconds_each == 0 ? origin_ + value.time() : milliseconds(value.real());
    const double second = to_seconds(Duration(wall.count() % seconds(60).count()));
    return std::abs(std::remainder(second - std::stod(printed.substr(17)), 60)) < 1e-6;
  }

  Duration origin_;
};

std::string reading_error(const std::string& bytes) {
  return input_error_of([&] { jfr::read_chunks("a.jfr", in_one_piece(bytes), [](const jfr::Chunk&) {}); });
}

/// A chunk whose one type, number 2, has two fields of the type `inner`, and which holds one constant of it.
std::string chunk_with_fields_of(const std::string& inner) {
  std::string table = "\13";
  for (const std::string& word : std::vector<std::string>{"root", "metadata", "class", "field", "name", "id",
                                                          "2", "3", "a", inner, "b"})
    table += std::string{'\3', static_cast<char>(word.size())} + word;
  const std::string field{3, 2, 4, 8, 2, 9, 0};
  const std::string tree =
      std::string{0, 0, 1, 1, 0, 2, 2, 2, 4, 8, 5, 6, 2} + field + field + std::string{2, 2, 4, 10, 5, 7, 0};
  const auto event = [](const std::string& body) { return static_cast<char>(body.size() + 1) + body; };
  const std::string events = event(std::string(4, '\0') + table + tree) + event({1, 0, 0, 0, 0, 1, 2, 1, 9});
  std::string header = recording_bytes("churn-zgc").substr(0, jfr::ChunkHeader::length);
  header.replace(8, 8, std::string(7, '\0') + static_cast<char>(header.size() + events.size()));
  return header + events;
}

}  // namespace

TEST_CASE("a recording reads as jfr print --json shows it") {
  const auto printed =
      nlohmann::json::parse(read_text_file(HEAPCAST_SOURCE_DIR "/tests/recorded/churn-zgc.json.gz", mib(64)));
  std::map<std::string, std::vector<const nlohmann::json*>> by_type;
  for (const auto& event : printed["recording"]["events"]) by_type[event["type"]].push_back(&event["values"]);
  const std::string bytes = recording_bytes("churn-zgc");
  const jfr::Chunk chunk(bytes);
  PrintedComparison comparison(chunk);
  for (const auto& entry : by_type) {
    std::vector<jfr::Value> events;
    chunk.read_events({{entry.first, [&](const jfr::Value& event) { events.push_back(event); }}});
    std::ranges::stable_sort(events, {}, [](const jfr::Value& event) {
      return event["startTime"].integer() + event["duration"].integer();  // as jfr does
    });
    REQUIRE(events.size() == entry.second.size());
    for (std::size_t i = 0; i < events.size(); ++i) comparison.compare_fields(events[i], *entry.second[i]);
  }
  CHECK(comparison.differences == "");
  CHECK(comparison.values > 5000);
}

TEST_CASE("a recording's numbers and strings are decoded in each of their forms") {
  CHECK(jfr::Cursor("\xAC\x02", 0).number() == 300);
  CHECK(jfr::Cursor(std::string(9, '\xFF'), 0).number() == -1);
  CHECK(jfr::Cursor("\5\2a\xE9", 0).string().to_utf8() == "aé");
  CHECK(jfr::Cursor("\3\3a\xC3\xA9", 0).string().to_utf8() == "aé");
  CHECK(jfr::Cursor("\4\3a\xBD\xB0\x03\x80\xBC\x03", 0).string().to_utf8() == "a\U0001F600");
  CHECK_THROWS_AS(jfr::Cursor("\3\5abc", 0).string(), jfr::Damage);
}

TEST_CASE("a damaged recording is refused with the byte and the reason") {
  const std::string good = recording_bytes("churn-zgc");
  const auto with = [&](std::size_t at, const std::string& bytes) {
    return reading_error(std::string(good).replace(at, bytes.size(), bytes));
  };
  CHECK(reading_error(good) == "accepted");
  check_holds(with(5, "\1"), "a.jfr: byte 8 of the recording: its format is 1.1");
  check_holds(with(11, "\1"), "larger than the limit of 1 GiB");
  check_holds(with(8, std::string(8, '\0')), "has not yet written the size");
  check_holds(with(56, std::string(8, '\0')), "no frequency");
  check_holds(with(68, "\xFF\xFF\xFF\x7F"), "byte 68 of the recording: an event runs past its chunk");
  check_holds(with(68, std::string(1, '\0')), "runs past the end");
  check_holds(reading_error(good.substr(0, 30)), "ends within the header");
  check_holds(reading_error(good.substr(0, 300)), "cut short before its metadata");
  check_holds(reading_error(good + "some text"), "no chunk of a recording begins here");
  CHECK(reading_error(chunk_with_fields_of("3")) == "accepted");
  check_holds(reading_error(chunk_with_fields_of("2")), "nested deeper than the limit");
  check_holds(reading_error(chunk_with_fields_of("4")), "a type that it lacks");
}

TEST_CASE("a recording's profile gives each method what it allocated") {
  // Churn's steps take 1,016 bytes in entry() and 3,016 in scratch(), and each 10,000th 1.5 MB in table().
  for (const auto& run : {std::pair("churn-g1", 200'000), std::pair("churn-zgc", 300'000)}) {
    const Profile profile = read_profile(recording_path(run.first));
    CHECK(profile.total(Measure::allocated).bytes.real() == near(run.second * (1016.0 + 3016 + 150), 0.15));
    const std::vector<FunctionTally> tallies = function_tallies(profile, Measure::allocated);
    const auto largest =
        std::ranges::max_element(tallies, {}, [](const auto& each) { return each.self.bytes; });
    CHECK(profile.functions()[largest - tallies.begin()] == "Churn.scratch");
  }
}

}  // namespace heapcast::testing
