#include "tools/formats/regions/region_log_writer.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <ostream>

#include "sim/core/input_error.hpp"
#include "tools/formats/regions/frame_thinner.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

class WholeRegionLog : public Observer {
 public:
  WholeRegionLog(std::ostream& out, Duration interval, const RegionLogLimits& limits)
      : out_(out), interval_(interval), limits_(limits) {}

  Interests interests() const override { return {.heap = true, .heap_interval = interval_}; }

  void on_heap(const HeapSnapshot& snapshot) override {
    const std::string text = frame_text(frame_of(snapshot));
    written_ += Bytes(std::ssize(text));
    if (++frames_ > limits_.frames || written_ > limits_.file_size) {
      throw InputError(fmt::format(
          "regions.log passes the limit of {} snapshots or {} after {} of the run; "
          "lengthen --region-interval, or leave it out to have the trace thinned",
          human_count(limits_.frames), human_size(limits_.file_size), human_duration(snapshot.time)));
    }
    out_ << text;
  }

 private:
  std::ostream& out_;
  Duration interval_;
  RegionLogLimits limits_;
  std::int64_t frames_ = 0;
  Bytes written_;
};

class ThinnedRegionLog : public Observer {
 public:
  explicit ThinnedRegionLog(std::ostream& out) : out_(out) {}

  Interests interests() const override { return {.heap = true, .heap_interval = default_region_interval}; }

  void on_start(const RunStart& start) override {
    constexpr int most_words = 500'000;  // of up to 20 bytes each
    thinner_ = FrameThinner(std::clamp(most_words / std::max(start.regions, 1), fewest_frames, most_frames));
  }
  void on_heap(const HeapSnapshot& snapshot) override { thinner_.offer(snapshot); }
  void on_end(const RunEnd& /*end*/) override {
    for (const RegionFrame& frame : thinner_.frames()) out_ << frame_text(frame);
  }

 private:
  static constexpr int fewest_frames = 100;
  static constexpr int most_frames = 2000;

  std::ostream& out_;
  FrameThinner thinner_{most_frames};
};

}  // namespace

std::string frame_text(const RegionFrame& frame) {
  // The Shenandoah Visualizer does not start to play a log that begins earlier.
  const Duration time = std::max(frame.time, milliseconds(1));
  std::string text = fmt::format("{} {} {} {} 2\n", time.count(), encode_status(frame.activity),
                                 frame.regions.size(), floor_div(frame.region_size, kib(1)));
  // Every word is copied at its greatest length, which needs no call, and the next one overwrites the excess.
  std::array<char, 24> word{};
  std::size_t word_length = 0;
  std::size_t length = text.size();
  text.resize(length + word.size() * frame.regions.size());
  const RegionSample* previous = nullptr;
  for (const RegionSample& region : frame.regions) {
    if (previous == nullptr || region != *previous) {
      word_length = std::to_chars(word.data(), &word.back(), encode_region(region)).ptr + 1 - word.data();
      word[word_length - 1] = ' ';
    }
    std::memcpy(&text[length], word.data(), word.size());
    length += word_length;
    previous = &region;
  }
  text.resize(length);
  text.back() = '\n';
  return text;
}

std::unique_ptr<Observer> make_region_log_writer(std::ostream& out, std::optional<Duration> interval,
                                                 const RegionLogLimits& limits) {
  if (interval) return std::make_unique<WholeRegionLog>(out, *interval, limits);
  return std::make_unique<ThinnedRegionLog>(out);
}

}  // namespace heapcast
