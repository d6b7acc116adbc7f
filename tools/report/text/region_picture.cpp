#include "tools/report/text/region_picture.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <span>

#include "tools/support/quantities.hpp"

namespace heapcast {
namespace {

struct RegionGlyph {
  char sign;
  int color;  ///< of the 256 of a terminal
};

/// In the order of `RegionKind`.
constexpr std::array<RegionGlyph, region_kind_count> region_glyphs{{{'_', 240},
                                                                    {'.', 244},
                                                                    {'t', 34},
                                                                    {'g', 135},
                                                                    {'p', 130},
                                                                    {'s', 33},
                                                                    {'m', 37},
                                                                    {'h', 208},
                                                                    {'=', 208},
                                                                    {'c', 178},
                                                                    {'x', 244},
                                                                    {'!', 196},
                                                                    {'#', 196},
                                                                    {'@', 196}}};

std::string glyph_text(std::size_t kind, bool old, const PictureStyle& style) {
  const RegionGlyph glyph = region_glyphs.at(kind);
  const char sign = old ? static_cast<char>(std::toupper(glyph.sign)) : glyph.sign;
  return style.color ? fmt::format("\033[38;5;{}m{}\033[0m", glyph.color, sign) : std::string(1, sign);
}

/// One sign for each `step` regions: that of the commonest kind, and in a tie, the later one.
std::string heap_strip(std::span<const RegionSample> regions, std::size_t step, const PictureStyle& style) {
  std::string text;
  for (std::size_t first = 0; first < regions.size(); first += step) {
    std::array<int, region_kind_count * 2> votes{};
    for (const RegionSample& region : regions.subspan(first, std::min(step, regions.size() - first)))
      ++votes.at(static_cast<std::size_t>(kind_of(region)) * 2 +
                 (region.generation == Generation::old ? 1 : 0));
    const std::size_t winner = votes.rend() - std::max_element(votes.rbegin(), votes.rend()) - 1;
    text += glyph_text(winner / 2, winner % 2 == 1, style);
  }
  return text;
}

std::size_t regions_per_sign(std::size_t regions, std::size_t signs) {
  return (regions + signs - 1) / signs;
}

std::string scale_text(std::size_t step) {
  return step == 1 ? "each character is one region"
                   : fmt::format("each character shows the commonest kind among {} regions", step);
}

/// Rows are even in time, but the first few Full or degenerated collections get rows of their own.
std::vector<const RegionFrame*> frames_for_rows(const std::vector<RegionFrame>& frames, int rows) {
  const Duration width = (frames.back().time - frames.front().time) / rows + Duration(1);
  std::vector<const RegionFrame*> chosen;
  std::int64_t last_row = -1;
  int extra_rows = 3;
  bool was_trouble = false;
  for (const RegionFrame& frame : frames) {
    const std::int64_t row = (frame.time - frames.front().time).count() / width.count();
    const bool trouble = frame.activity.full || frame.activity.degenerated;
    if (row != last_row || std::ssize(frames) <= rows || (trouble && !was_trouble && extra_rows-- > 0))
      chosen.push_back(&frame);
    last_row = row;
    was_trouble = trouble;
  }
  return chosen;
}

std::string heap_over_time(const RegionTrace& trace, const PictureStyle& style) {
  const std::size_t regions = trace.chosen.regions.size();
  const std::size_t step = regions_per_sign(regions, style.columns);
  const auto rows = frames_for_rows(trace.frames, style.rows);
  std::string text = fmt::format("The heap over time, in {} snapshots; {}\n", rows.size(), scale_text(step));
  text += fmt::format("{:>10}  {:{}}  {:>9}  Phase\n", "Time", "", regions_per_sign(regions, step), "Used");
  for (const RegionFrame* frame : rows) {
    text += fmt::format("{:>9.3f}s  {}  {:>9}  {}\n", to_seconds(frame->time),
                        heap_strip(frame->regions, step, style), human_size(totals_of(*frame).used),
                        describe_activity(frame->activity));
  }
  return text;
}

std::string heap_at_one_time(const RegionFrame& frame, const PictureStyle& style) {
  constexpr std::size_t most_rows = 64;
  const std::span<const RegionSample> regions = frame.regions;
  const std::size_t step = regions_per_sign(regions.size(), style.columns * most_rows);
  const FrameTotals totals = totals_of(frame);
  std::string text = fmt::format("At {:.3f}s, {}: {} used, {} marked live; {}\n", to_seconds(frame.time),
                                 describe_activity(frame.activity), human_size(totals.used),
                                 human_size(totals.live), scale_text(step));
  const std::size_t per_row = step * style.columns;
  for (std::size_t first = 0; first < regions.size(); first += per_row) {
    text += fmt::format(
        "{:>10}  {}\n", first,
        heap_strip(regions.subspan(first, std::min(per_row, regions.size() - first)), step, style));
  }
  return text;
}

std::string region_legend(const FrameTotals& totals, const PictureStyle& style) {
  const auto entry = [&](std::size_t kind) {
    return fmt::format("  {}  {:<30}{:>7}", glyph_text(kind, false, style), region_kind_names()[kind].label,
                       human_count(totals.regions.at(kind)));
  };
  std::string text =
      "Legend, with the number of regions at that time; a capital letter is in the old generation\n";
  constexpr std::size_t rows = region_kind_count / 2;
  static_assert(rows * 2 == region_kind_count);
  for (std::size_t row = 0; row < rows; ++row) text += entry(row) + "  " + entry(row + rows) + "\n";
  return text;
}

}  // namespace

std::string region_picture(const RegionTrace& trace, const PictureStyle& style) {
  const RegionFrame& chosen = trace.chosen;
  return fmt::format("{} regions of {} ({}); {} snapshots from {:.3f}s to {:.3f}s\n\n{}\n{}\n{}",
                     human_count(std::ssize(chosen.regions)), human_size(chosen.region_size),
                     human_size(chosen.region_size * chosen.regions.size()),
                     human_count(std::ssize(trace.totals)), to_seconds(trace.totals.front().time),
                     to_seconds(trace.totals.back().time), heap_over_time(trace, style),
                     heap_at_one_time(chosen, style), region_legend(totals_of(chosen), style));
}

}  // namespace heapcast
