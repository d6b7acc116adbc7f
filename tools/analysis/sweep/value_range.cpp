#include "tools/analysis/sweep/value_range.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <cstdint>

#include "models/jvm/flag_value.hpp"
#include "sim/core/input_error.hpp"
#include "tools/analysis/sweep/limits.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

enum class RangeUnit : std::uint8_t { number, share, size, duration, rate };

RangeUnit range_unit_of(std::string_view end) {
  if (end.find('/') != std::string_view::npos) return RangeUnit::rate;
  if (end.ends_with('%')) return RangeUnit::share;
  if (has_size_unit(end)) return RangeUnit::size;
  const bool bare = end.empty() || std::isdigit(static_cast<unsigned char>(end.back())) != 0;
  return bare ? RangeUnit::number : RangeUnit::duration;
}

double parse_range_amount(RangeUnit unit, std::string_view text) {
  switch (unit) {
    case RangeUnit::share:
      return parse_share(text);
    case RangeUnit::size:
      return parse_size(text).real();
    case RangeUnit::duration:
      return parse_duration(text).real();
    case RangeUnit::rate:
      return parse_rate(text).per_second;
    case RangeUnit::number:
      break;
  }
  return parse_number(text);
}

/// To a grain that is small beside `gap`, the distance to the next value, so that it reads well.
std::string range_amount_text(RangeUnit unit, double value, double gap, bool whole) {
  const auto rounded = [&](double grain) { return std::round(value / grain) * grain; };
  const auto grain_for = [&](double base) {
    double grain = 1;
    for (int i = 0; i < 2 && grain * base <= std::min(gap, value / 16); ++i) grain *= base;
    return grain;
  };
  switch (unit) {
    case RangeUnit::share:
      return fmt::format("{:.6g}%", value * 100);
    case RangeUnit::size:
      if (std::string text = flag_size_text(Bytes::rounded(rounded(grain_for(1024)))); has_size_unit(text)) {
        return text;
      }
      return format_size(Bytes::rounded(value));
    case RangeUnit::duration:
      return format_duration(nanoseconds(rounded(grain_for(1000))));
    case RangeUnit::rate:
      return format_rate({rounded(grain_for(1024))});
    case RangeUnit::number:
      break;
  }
  return whole ? fmt::format("{:.0f}", value) : fmt::format("{:.6g}", value);
}

/// Evenly spaced values, or evenly spaced logarithms.
struct RangeSpacing {
  bool logarithmic = false;
  double count = 0;
  double stride = 0;
  bool exact = false;  ///< the user chose the stride, so values are not rounded
};

RangeSpacing parse_range_spacing(std::vector<std::string> options, RangeUnit unit, double from, double to) {
  RangeSpacing spacing;
  spacing.logarithmic = std::erase(options, "log") > 0;
  if (options.empty() && unit == RangeUnit::number && to - from >= 1 && !spacing.logarithmic) {
    options = {"step=1"};
  }
  const std::vector<std::string> option = split(options.size() == 1 ? options.front() : "", '=');
  const std::string rule = option.size() == 2 ? option.front() : "";
  if (rule != "count" && rule != "factor" && (rule != "step" || spacing.logarithmic)) {
    throw InputError("end it with one of :step=X, :factor=F, :count=N and :count=N:log");
  }
  spacing.logarithmic = spacing.logarithmic || rule == "factor";
  if (spacing.logarithmic && from <= 0) throw InputError("a logarithmic series must begin above 0");
  const double length = spacing.logarithmic ? std::log(to / from) : to - from;

  if (rule == "count") {
    spacing.count = static_cast<double>(parse_integer(option[1]));
    if (spacing.count < 2) throw InputError("the count must be at least 2");
    spacing.stride = length / (spacing.count - 1);
    return spacing;
  }
  spacing.exact = rule == "step";
  spacing.stride = spacing.exact ? parse_range_amount(unit, option[1]) : std::log(parse_number(option[1]));
  if (!(spacing.stride > 0)) throw InputError("a step must be above 0, and a factor above 1");
  constexpr double rounding_slack = 1e-9;
  spacing.count = std::floor(length / spacing.stride + rounding_slack) + 1;
  return spacing;
}

std::vector<std::string> values_of_range(std::string_view text, bool whole) {
  std::vector<std::string> parts = split(text, ':');
  for (std::string& part : parts) part = std::string(trim(part));
  const std::string_view ends = parts.front();
  const std::string_view first = trim(ends.substr(0, ends.find("..")));
  const std::string_view last = trim(ends.substr(ends.find("..") + 2));
  const RangeUnit unit = std::max(range_unit_of(first), range_unit_of(last));
  if (last.starts_with('.') && !first.ends_with('.')) throw InputError("write FROM..TO, with two points");
  const double from = parse_range_amount(unit, first);
  const double to = parse_range_amount(unit, last);
  if (to <= from) throw InputError("put the smaller end first");

  const RangeSpacing spacing = parse_range_spacing({parts.begin() + 1, parts.end()}, unit, from, to);
  if (spacing.count > most_axis_values) {
    throw InputError(
        fmt::format("it has {:.0f} values, and the limit is {}", spacing.count, most_axis_values));
  }
  const auto value_at = [&](int i) {
    return spacing.logarithmic ? from * std::exp(i * spacing.stride) : from + i * spacing.stride;
  };
  std::vector<std::string> values;
  for (int i = 0; i < spacing.count; ++i) {
    const bool is_end = i == 0 || std::abs(value_at(i) - to) < (to - from) * 1e-9;
    const double gap = spacing.exact || is_end ? 0 : value_at(i) - value_at(i - 1);
    values.push_back(range_amount_text(unit, value_at(i), gap, whole));
  }
  values.erase(std::unique(values.begin(), values.end()), values.end());
  return values;
}

}  // namespace

bool is_value_range(std::string_view text) {
  const std::string_view ends = text.substr(0, text.find(':'));
  return ends.find_first_of("0123456789.") == 0 && ends.find("..") != std::string_view::npos;
}

std::vector<std::string> expand_value_range(std::string_view text, bool whole) {
  try {
    return values_of_range(text, whole);
  } catch (const InputError& error) {
    throw InputError(fmt::format("the series {}: {}", quote(text), error.what()));
  }
}

}  // namespace heapcast
