#include "models/jvm/flag_value.hpp"

#include <fmt/core.h>

#include <cctype>
#include <charconv>
#include <cmath>
#include <limits>

namespace heapcast {
namespace {

constexpr std::string_view flag_size_suffixes = "kmgt";
constexpr std::int64_t unlimited_flag_value = std::numeric_limits<std::int64_t>::max();

std::optional<double> parse_flag_real(std::string_view text) {
  double value = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end || !std::isfinite(value)) return std::nullopt;
  return value;
}

}  // namespace

std::optional<std::int64_t> parse_flag_number(std::string_view text) {
  const bool negative = text.starts_with('-');
  if (negative) text.remove_prefix(1);
  const bool hex = text.starts_with("0x") || text.starts_with("0X");
  if (hex) text.remove_prefix(2);

  std::uint64_t digits = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, digits, hex ? 16 : 10);
  if (error != std::errc() || end - stop > 1) return std::nullopt;
  std::size_t shift = 0;
  if (stop != end) {
    const auto suffix =
        flag_size_suffixes.find(static_cast<char>(std::tolower(static_cast<unsigned char>(*stop))));
    if (suffix == std::string_view::npos) return std::nullopt;
    shift = 10 * (suffix + 1);
  }
  const bool fits = digits <= static_cast<std::uint64_t>(unlimited_flag_value) >> shift;
  const auto value = fits ? static_cast<std::int64_t>(digits << shift) : unlimited_flag_value;
  return negative ? -value : value;
}

std::optional<Jvm::Value> parse_flag_value(FlagType type, std::string_view text) {
  if (type == FlagType::choice) return std::string(text);
  if (type == FlagType::real) return parse_flag_real(text);
  if (type != FlagType::boolean) return parse_flag_number(text);
  if (text != "true" && text != "false") return std::nullopt;
  return text == "true";
}

bool in_domain(const FlagDomain& domain, const Jvm::Value& value) {
  if (domain.type == FlagType::boolean) return true;
  if (const auto* choice = std::get_if<std::string>(&value)) {
    return choice->find(' ') == std::string::npos &&
           fmt::format(" {} ", domain.choices).find(' ' + *choice + ' ') != std::string::npos;
  }
  const auto* whole = std::get_if<std::int64_t>(&value);
  const double number = whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
  return number >= domain.min && number <= domain.max;
}

std::string flag_size_text(Bytes size) {
  std::int64_t count = size.count();
  std::string suffix;
  for (const char letter : flag_size_suffixes) {
    if (count == 0 || count % 1024 != 0) break;
    count /= 1024;
    suffix = std::string(1, letter);
  }
  return std::to_string(count) + suffix;
}

std::string flag_value_text(FlagType type, const Jvm::Value& value) {
  if (type == FlagType::choice) return std::get<std::string>(value);
  if (type == FlagType::boolean) return std::get<bool>(value) ? "true" : "false";
  if (type == FlagType::real) return fmt::format("{}", std::get<double>(value));
  const auto number = std::get<std::int64_t>(value);
  if (number == unlimited_flag_value) return "unlimited";
  return type == FlagType::size ? flag_size_text(Bytes(number)) : std::to_string(number);
}

std::string domain_text(const FlagDomain& domain) {
  if (domain.type == FlagType::boolean) return "true or false";
  if (domain.type == FlagType::choice) return fmt::format("one of: {}", domain.choices);
  const auto bound = [&](double limit) {
    return domain.type == FlagType::size ? flag_size_text(Bytes::truncated(limit)) : fmt::format("{}", limit);
  };
  return bound(domain.min) + (std::isinf(domain.max) ? " or more" : ".." + bound(domain.max));
}

}  // namespace heapcast
