#include <fmt/core.h>

#include "sim/core/input_error.hpp"
#include "tools/cli/options.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

template <class Parse>
auto parsed_option(const Arguments& arguments, const std::string& name, Parse parse)
    -> std::optional<decltype(parse(""))> {
  const auto text = arguments.text(name);
  if (!text) return std::nullopt;
  try {
    return parse(*text);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--{}: {}", name, error.what()));
  }
}

template <class Number>
Number within_option_range(Number value, Number min, Number max) {
  if (value < min || value > max) throw InputError(fmt::format("{} is not from {} to {}", value, min, max));
  return value;
}

}  // namespace

std::optional<std::string> Arguments::text(const std::string& name) const {
  const Words values = all(name);
  return values.empty() ? std::nullopt : std::optional(values.back());
}

Words Arguments::all(const std::string& name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? Words() : found->second;
}

Words Arguments::list(const std::string& name) const {
  Words items;
  for (const std::string& value : all(name)) {
    for (const std::string& item : split(value, ',')) {
      if (!trim(item).empty()) items.emplace_back(trim(item));
    }
  }
  if (has(name) && items.empty()) throw InputError(fmt::format("--{} needs at least one value", name));
  return items;
}

std::optional<std::int64_t> Arguments::integer(const std::string& name, std::int64_t min,
                                               std::int64_t max) const {
  return parsed_option(
      *this, name, [&](std::string_view text) { return within_option_range(parse_integer(text), min, max); });
}

std::optional<double> Arguments::number(const std::string& name, double min, double max) const {
  return parsed_option(
      *this, name, [&](std::string_view text) { return within_option_range(parse_number(text), min, max); });
}

std::optional<Bytes> Arguments::size(const std::string& name) const {
  return parsed_option(*this, name, parse_size);
}

std::optional<Duration> Arguments::duration(const std::string& name) const {
  return parsed_option(*this, name, parse_duration);
}

}  // namespace heapcast::cli
