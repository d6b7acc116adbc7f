#include "tools/support/quantities.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <span>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

struct TypedUnit {
  std::string_view exact;      ///< as written to files
  std::string_view human;      ///< as shown
  std::string_view spellings;  ///< in lower case, with a space on both sides of each
  std::int64_t scale;
};

constexpr std::array<TypedUnit, 6> typed_size_units{{
    {"b", "B", " b byte bytes ", 1},
    {"k", "KiB", " k kb ki kib ", kib(1).count()},
    {"m", "MiB", " m mb mi mib ", mib(1).count()},
    {"g", "GiB", " g gb gi gib ", gib(1).count()},
    {"t", "TiB", " t tb ti tib ", gib(1024).count()},
    {"p", "PiB", " p pb pi pib ", gib(1024 * 1024).count()},
}};

constexpr std::array<TypedUnit, 7> typed_time_units{{
    {"ns", "ns", " ns nanosecond nanoseconds ", 1},
    {"us", "us", " us \u00b5s \u03bcs microsecond microseconds ", microseconds(1).count()},
    {"ms", "ms", " ms msec millis millisecond milliseconds ", milliseconds(1).count()},
    {"s", "s", " s sec secs second seconds ", seconds(1).count()},
    {"min", "min", " min mins minute minutes ", seconds(60).count()},
    {"h", "h", " h hr hrs hour hours ", seconds(3600).count()},
    {"d", "d", " d day days ", seconds(86400).count()},
}};

using TypedUnits = std::span<const TypedUnit>;

const TypedUnit* find_typed_unit(TypedUnits units, std::string_view name) {
  if (name.empty() || name.find(' ') != std::string_view::npos) return nullptr;
  const std::string spelling = " " + to_lower(name) + " ";
  for (const TypedUnit& unit : units) {
    if (unit.spellings.find(spelling) != std::string_view::npos) return &unit;
  }
  return nullptr;
}

/// A number, and whatever follows it.
struct TypedAmount {
  double value = 0;
  std::optional<std::int64_t> whole;  ///< keeps digits that a double would lose
  std::string unit;
};

/// Drops a plus sign and the underscores between digits, and makes no-break spaces plain.
std::string plain_amount_text(std::string_view text) {
  std::string plain(trim(with_plain_spaces(text)));
  const auto digit_at = [&](std::size_t i) { return i < plain.size() && plain[i] >= '0' && plain[i] <= '9'; };
  if (plain.starts_with('+') && digit_at(1)) plain.erase(0, 1);
  for (std::size_t i = 1; i < plain.size(); ++i) {
    if (plain[i] == '_' && digit_at(i - 1) && digit_at(i + 1)) plain.erase(i, 1);
  }
  return plain;
}

std::optional<TypedAmount> read_typed_amount(std::string_view text) {
  constexpr std::size_t longest = 400;
  if (text.size() > longest) return std::nullopt;
  const std::string plain = plain_amount_text(text);
  const char* const end = plain.data() + plain.size();
  TypedAmount amount;
  const auto real = std::from_chars(plain.data(), end, amount.value);
  if (real.ec == std::errc::result_out_of_range) throw InputError(quote(text) + " is out of range");
  if (real.ec != std::errc() || !std::isfinite(amount.value)) return std::nullopt;
  if (real.ptr != end && *real.ptr == ',') {
    throw InputError(quote(text) +
                     " has a comma; write fractions with a point, and thousands without a mark");
  }
  std::int64_t whole = 0;
  const auto integer = std::from_chars(plain.data(), end, whole);
  if (integer.ec == std::errc() && integer.ptr == real.ptr) amount.whole = whole;
  amount.unit = trim(std::string_view(real.ptr, end));
  return amount;
}

TypedAmount read_measure(std::string_view text, std::string_view what, std::string_view examples) {
  const auto amount = read_typed_amount(text);
  if (!amount) throw InputError(fmt::format("{} is not a {}; write it like {}", quote(text), what, examples));
  if (amount->value < 0)
    throw InputError(fmt::format("{} is negative, which a {} cannot be", quote(text), what));
  if (amount->unit.empty() && amount->value != 0) {
    throw InputError(fmt::format("{} needs a unit; write it like {}", quote(text), examples));
  }
  return *amount;
}

std::int64_t parse_measure(std::string_view text, TypedUnits units, std::string_view what,
                           std::string_view examples) {
  const TypedAmount amount = read_measure(text, what, examples);
  if (amount.unit.empty()) return 0;
  const TypedUnit* unit = find_typed_unit(units, amount.unit);
  if (unit == nullptr) {
    const bool minutes = to_lower(amount.unit) == "m";
    throw InputError(fmt::format("{} is not a {}{}; write it like {}", quote(text), what,
                                 minutes ? " (m means MiB, and minutes are min)" : "", examples));
  }
  const double scaled = amount.value * static_cast<double>(unit->scale);
  if (scaled > Bytes::unlimited().real()) throw InputError(quote(text) + " is too large");
  return amount.whole ? *amount.whole * unit->scale : Bytes::rounded(scaled).count();
}

std::string without_trailing_zeros(std::string digits) {
  if (digits.find('.') == std::string::npos) return digits;
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.back() == '.') digits.pop_back();
  return digits;
}

std::string format_measure(std::int64_t count, TypedUnits units) {
  if (count == 0) return "0";
  std::string best = fmt::format("{}{}", count, units.front().exact);
  for (const TypedUnit& unit : units.subspan(1)) {
    if (unit.scale > count) break;
    const double value = static_cast<double>(count) / static_cast<double>(unit.scale);
    // Nobody reads 1.05min as 63 seconds, so only decimal and binary units take fractions.
    const bool sexagesimal = unit.scale % seconds(60).count() == 0;
    for (int decimals = 0; decimals <= (sexagesimal ? 0 : 3); ++decimals) {
      const std::string text = fmt::format("{:.{}f}{}", value, decimals, unit.exact);
      if (text.size() > best.size() + 2 || parse_measure(text, units, "", "") != count) continue;
      best = text;
      break;
    }
  }
  return best;
}

std::string human_measure(double count, TypedUnits units) {
  const TypedUnit* chosen = units.data();
  for (const TypedUnit& unit : units) {
    // Up to 120 s and 120 min, the smaller unit reads better.
    const double from = unit.scale % seconds(60).count() == 0 ? 2 : 0.9995;
    if (std::abs(count) >= from * static_cast<double>(unit.scale)) chosen = &unit;
  }
  return fmt::format("{} {}", human_number(count / static_cast<double>(chosen->scale)), chosen->human);
}

}  // namespace

double parse_number(std::string_view text) {
  const auto amount = read_typed_amount(text);
  if (!amount || !amount->unit.empty()) throw InputError(quote(text) + " is not a number");
  return amount->value;
}

std::int64_t parse_integer(std::string_view text) {
  const auto amount = read_typed_amount(text);
  if (!amount || !amount->unit.empty() || amount->value != std::floor(amount->value)) {
    throw InputError(quote(text) + " is not a whole number");
  }
  if (amount->whole) return *amount->whole;
  if (std::abs(amount->value) > 0x1p53) throw InputError(quote(text) + " is too large");
  return static_cast<std::int64_t>(amount->value);
}

Bytes parse_size(std::string_view text) {
  return Bytes(parse_measure(text, typed_size_units, "size", "48b, 512k, 256m or 4g"));
}

Duration parse_duration(std::string_view text) {
  return Duration(parse_measure(text, typed_time_units, "duration", "200ms, 1.5s, 10min or 2h"));
}

ByteRate parse_rate(std::string_view text) {
  constexpr std::string_view examples = "200m/s or 1.5g/min";
  const TypedAmount amount = read_measure(text, "rate", examples);
  if (amount.unit.empty()) return {};
  const std::vector<std::string> parts = split(amount.unit, '/');
  const TypedUnit* size = find_typed_unit(typed_size_units, trim(parts.front()));
  const TypedUnit* time = find_typed_unit(typed_time_units, trim(parts.back()));
  if (parts.size() != 2 || size == nullptr || time == nullptr) {
    throw InputError(fmt::format("{} is not a rate; write it like {}", quote(text), examples));
  }
  const double per_second =
      amount.value * static_cast<double>(size->scale) / to_seconds(Duration(time->scale));
  if (per_second > Bytes::unlimited().real()) throw InputError(quote(text) + " is too large");
  return {per_second};
}

double parse_share(std::string_view text) {
  const auto amount = read_typed_amount(text);
  if (amount && (amount->unit.empty() || amount->unit == "%")) {
    const double share = amount->unit.empty() ? amount->value : amount->value / 100;
    if (share >= 0 && share <= 1) return share;
  }
  throw InputError(quote(text) + " is not a share from 0 to 1; write it like 0.25 or 25%");
}

bool has_size_unit(std::string_view text) {
  const auto amount = read_typed_amount(text);
  return amount && find_typed_unit(typed_size_units, amount->unit) != nullptr;
}

std::string format_number(double value) {
  return fmt::format("{}", value);
}

std::string format_size(Bytes size) {
  return format_measure(size.count(), typed_size_units);
}

std::string format_duration(Duration time) {
  return format_measure(time.count(), typed_time_units);
}

std::string format_rate(ByteRate rate) {
  if (rate.per_second == 0) return "0";
  std::string best = fmt::format("{}b/s", rate.per_second);
  for (const TypedUnit& unit : typed_size_units) {
    const double value = rate.per_second / static_cast<double>(unit.scale);  // exact: a power of two
    const std::string text = fmt::format("{}{}/s", value, unit.exact);
    if (value >= 1 && text.size() <= best.size()) best = text;
  }
  return best;
}

std::string human_number(double value) {
  if (value == 0 || !std::isfinite(value)) return fmt::format("{}", value);
  const int decimals = std::clamp(2 - static_cast<int>(std::floor(std::log10(std::abs(value)))), 0, 6);
  return without_trailing_zeros(fmt::format("{:.{}f}", value, decimals));
}

std::string human_count(std::int64_t count) {
  std::string digits = std::to_string(count);
  const std::ptrdiff_t sign = count < 0 ? 1 : 0;
  for (auto at = std::ssize(digits) - 3; at > sign; at -= 3) digits.insert(at, ",");
  return digits;
}

std::string counted(std::int64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", human_count(count), noun, count == 1 ? "" : "s");
}

std::string human_size(Bytes size) {
  return human_measure(size.real(), typed_size_units);
}

std::string human_duration(Duration time) {
  return time == Duration() ? "0 ms" : human_measure(time.real(), typed_time_units);
}

std::string human_rate(ByteRate rate) {
  return human_measure(rate.per_second, typed_size_units) + "/s";
}

std::string human_share(double share) {
  const double percent = share * 100;
  return (std::abs(percent) < 10 ? without_trailing_zeros(fmt::format("{:.2f}", percent))
                                 : human_number(percent)) +
         "%";
}

}  // namespace heapcast
