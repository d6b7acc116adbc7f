#include "tools/formats/regions/region_log_reader.hpp"

#include <fmt/core.h>

#include <charconv>
#include <optional>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/formats/gclog/log_line.hpp"
#include "tools/formats/gclog/scanner.hpp"
#include "tools/support/line_reader.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr std::string_view how_to_record_regions =
    "`heapcast run` writes one, as does JDK 25 with -XX:+UseShenandoahGC -XX:+UnlockExperimentalVMOptions "
    "-XX:+ShenandoahRegionSampling -Xlog:gc+region=trace:file=regions.log::filecount=0";

constexpr std::int64_t most_lines_before_snapshots = 1'000'000;

/// A snapshot is two lines of numbers: a header, then one word for each region.
class RegionLogReader {
 public:
  RegionLogReader(const std::string& path, const RegionLogLimits& limits)
      : limits_(limits), lines_(path, limits.file_size, Bytes(limits.regions * 21) + kib(1)) {}

  std::vector<std::string> read(const FrameCallback& on_frame) {
    while (const std::optional<std::string_view> text = lines_.next()) {
      if (frames_ == 0 && lines_.number() > most_lines_before_snapshots) break;
      if (!read_numbers(split_log_line(*text))) continue;
      if (!has_header_) {
        read_header();
      } else if (read_regions()) {
        if (++frames_ > limits_.frames)
          fail(fmt::format("more than the limit of {} snapshots; view a part of the file", limits_.frames));
        on_frame(frame_);
      }
    }
    const std::string& name = lines_.source().name();
    if (frames_ == 0)
      throw InputError(fmt::format("{}: is not a region log, or holds no whole snapshot; {}", name,
                                   how_to_record_regions));
    std::vector<std::string> warnings;
    if (cut_start_) warnings.push_back(name + ": begins inside a snapshot, which was left out");
    if (cut_end_ || has_header_ || lines_.source().cut_short())
      warnings.push_back(name + ": is cut short; the snapshots before the cut were read");
    return warnings;
  }

 private:
  [[noreturn]] void fail(std::string_view problem) const {
    throw InputError(fmt::format("{}:{}: {}", lines_.source().name(), lines_.number(), problem));
  }

  /// A JVM that is still running, or was killed, leaves a last line that is not whole.
  bool fail_unless_cut(std::string_view problem) {
    if (!lines_.unfinished()) fail(problem);
    cut_end_ = true;
    return false;
  }

  /// False for a line that is about something else, as when the JVM logs more tags to the file.
  bool read_numbers(const LogLine& line) {
    std::string_view rest = trim(line.message);
    if (rest.starts_with("G1HR") && frames_ == 0)
      fail(fmt::format("these are G1's region events, not the snapshots of a region log; {}",
                       how_to_record_regions));
    if (rest.empty() || !is_digit(rest.front()) || !(line.tags.empty() || line.tags == "gc,region"))
      return false;
    numbers_.clear();
    while (!rest.empty()) {
      std::uint64_t number = 0;
      const auto [end, error] = std::from_chars(rest.data(), rest.data() + rest.size(), number);
      const std::string_view after = rest.substr(end - rest.data());
      if (error != std::errc() || !(after.empty() || after.front() == ' ' || after.front() == '\t')) {
        if (line.tags.empty() && !has_header_) return false;
        fail(fmt::format("{} is not a whole number of 64 bits", quote(rest.substr(0, rest.find(' ')))));
      }
      numbers_.push_back(number);
      rest = trim(after);
    }
    if (lines_.overlong())
      fail(fmt::format("the line is longer than the limit of {} regions allows", limits_.regions));
    return true;
  }

  void read_header() {
    const bool first_line = !std::exchange(has_numbers_, true);
    if (numbers_.size() > 5 && first_line) {
      cut_start_ = true;
    } else if (numbers_.size() < 4 || numbers_.size() > 5) {
      fail_unless_cut(fmt::format(
          "a snapshot begins with five numbers (time, status, regions, region size and version), not {}",
          numbers_.size()));
    } else if (lines_.unfinished()) {
      cut_end_ = true;
    } else {
      read_status();
      read_time(numbers_[0]);
      read_layout(numbers_[2], numbers_[3]);
      has_header_ = true;
    }
  }

  void read_status() {
    if (numbers_.size() == 5) {
      if (numbers_[4] != 1 && numbers_[4] != 2)
        fail(fmt::format("protocol version {} is unknown; heapcast reads 1 and 2", numbers_[4]));
      version_ = static_cast<int>(numbers_[4]);
    }
    const std::optional<Activity> activity = decode_status(numbers_[1], version_);
    if (!activity) fail(fmt::format("{} is not a status of protocol version {}", numbers_[1], version_));
    frame_.activity = *activity;
  }

  void read_time(std::uint64_t count) {
    constexpr Duration latest = seconds(50.0 * 365 * 24 * 3600);
    if (count > static_cast<std::uint64_t>(latest.count()))
      fail(fmt::format("{} is not a time in nanoseconds since the JVM started", count));
    const Duration time(static_cast<std::int64_t>(count));
    if (time < frame_.time)
      fail("time runs backwards here; if the file holds two runs, split it at this line");
    frame_.time = time;
  }

  void read_layout(std::uint64_t regions, std::uint64_t size_in_kib) {
    constexpr std::uint64_t largest_in_kib = 4 << 20;
    if (regions < 1 || regions > static_cast<std::uint64_t>(limits_.regions))
      fail(fmt::format("{} regions are outside the limits of 1 to {}", regions, limits_.regions));
    if (size_in_kib < 1 || size_in_kib > largest_in_kib)
      fail(fmt::format("a region size of {} KiB is outside the limits of 1 to {}", size_in_kib,
                       largest_in_kib));
    const Bytes size = kib(1) * size_in_kib;
    if (frames_ > 0 && (regions != frame_.regions.size() || size != frame_.region_size))
      fail(
          "the number or size of the regions changes here; if the file holds two runs, split it at this "
          "line");
    frame_.region_size = size;
    frame_.regions.resize(regions);
  }

  bool read_regions() {
    has_header_ = false;
    if (numbers_.size() != frame_.regions.size()) {
      return fail_unless_cut(fmt::format("the header announces {} regions, but the line holds {}",
                                         frame_.regions.size(), numbers_.size()));
    }
    for (std::size_t i = 0; i < numbers_.size(); ++i) {
      const std::optional<RegionSample> region = decode_region(numbers_[i]);
      if (!region)
        return fail_unless_cut(
            fmt::format("region {}: {} is not a region word of the protocol", i, numbers_[i]));
      frame_.regions[i] = *region;
    }
    // A word that has lost digits has lost its state.
    const bool stateless =
        numbers_.back() != 0 && frame_.regions.back().state == RegionState::empty_uncommitted;
    if (stateless && lines_.unfinished()) return fail_unless_cut({});
    return true;
  }

  RegionLogLimits limits_;
  LineReader lines_;
  std::vector<std::uint64_t> numbers_;
  RegionFrame frame_;
  std::int64_t frames_ = 0;
  int version_ = 2;
  bool has_numbers_ = false;
  bool has_header_ = false;  ///< of a snapshot whose regions are still to come
  bool cut_start_ = false;
  bool cut_end_ = false;
};

}  // namespace

std::vector<std::string> read_region_log(const std::string& path, const FrameCallback& on_frame,
                                         const RegionLogLimits& limits) {
  return RegionLogReader(path, limits).read(on_frame);
}

}  // namespace heapcast
