#include "tools/analysis/sweep/requirement.hpp"

#include <fmt/core.h>

#include <array>
#include <cmath>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/support/quantities.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

/// A bare number will do where the name ends in its unit, as in pause_p99_ms<50.
double parse_figure_limit(std::string_view text, const Figure& figure, std::string_view typed_name) {
  const bool bare = text.find_first_not_of("0123456789.") == std::string_view::npos;
  if (bare && typed_name == figure.key && figure.unit != MetricUnit::share) return parse_number(text);
  switch (figure.unit) {
    case MetricUnit::milliseconds:
      return to_ms(parse_duration(text));
    case MetricUnit::seconds:
      return to_seconds(parse_duration(text));
    case MetricUnit::bytes:
      return parse_size(text).real();
    case MetricUnit::bytes_per_second:
      return parse_rate(text).per_second;
    case MetricUnit::share:
      return parse_share(text);
    case MetricUnit::count:
      break;
  }
  return parse_number(text);
}

}  // namespace

bool Requirement::met_by(std::optional<double> value) const {
  if (!value) return false;
  if (*value == limit) return relation != Relation::below && relation != Relation::above;
  return *value < limit ? relation < Relation::equal : relation > Relation::equal;
}

double Requirement::miss(std::optional<double> value) const {
  if (met_by(value)) return 0;
  constexpr double hair = 1e-6;  // so that a value on a strict limit misses it
  return value ? hair + std::abs(log_scale(figure, *value) - log_scale(figure, limit)) : 1;
}

Requirement parse_requirement(std::string_view text) {
  using enum Requirement::Relation;
  constexpr auto signs = std::to_array<std::pair<std::string_view, Requirement::Relation>>(
      {{"<=", at_most}, {">=", at_least}, {"==", equal}, {"<", below}, {">", above}, {"=", equal}});
  const std::size_t at = std::min(text.find_first_of("<>="), text.size());
  for (const auto& [sign, relation] : signs) {
    if (!text.substr(at).starts_with(sign)) continue;
    const std::string_view name = trim(text.substr(0, at));
    const std::string_view limit = trim(text.substr(at + sign.size()));
    Requirement requirement{fmt::format("{}{}{}", name, sign, limit), find_figure(name), relation};
    requirement.limit = parse_figure_limit(limit, all_figures()[requirement.figure], name);
    if (requirement.limit < 0 || (requirement.limit == 0 && relation == below)) {
      throw InputError(fmt::format("no figure is below 0; for none at all, write {}=0", name));
    }
    return requirement;
  }
  throw InputError(fmt::format(
      "{} has no bound; write it like 'pause_p99<50ms', in quotes, or the shell takes the < for its own",
      quote(text)));
}

std::string requirements_text(const Goal& goal) {
  std::vector<std::string> texts;
  texts.reserve(goal.requirements.size());
  for (const Requirement& requirement : goal.requirements) texts.push_back(requirement.text);
  return join(texts, " and ");
}

}  // namespace heapcast
