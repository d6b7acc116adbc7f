#include "tools/cli/priors_option.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/core/input_error.hpp"
#include "tools/analysis/fit/parameters.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::cli {

namespace {

Belief belief_of(const std::string& name, const nlohmann::json& entry) {
  fit::parameter_index(name);
  const Belief belief{entry.at("factor"), entry.at("sigma"), entry.at("between_runs")};
  const auto is_sigma = [](double sigma) { return sigma >= 0 && sigma <= 2; };
  if (belief.factor < 0.001 || belief.factor > 1000 || !is_sigma(belief.sigma) ||
      !is_sigma(belief.between_runs))
    throw InputError(name + ": give a factor from 0.001 to 1000, and sigmas from 0 to 2");
  return belief;
}

}  // namespace

void add_priors_option(Options& options) {
  options.value("priors", "FILE",
                "replace the built-in priors (what the fit expects before it sees a log) with a JSON file "
                "like the `parameters` of --json");
}

Beliefs priors_of(const Arguments& arguments) {
  const std::optional<std::string> path = arguments.text("priors");
  if (!path) return {};
  const std::string text = read_text_file(*path, kib(64));
  Beliefs priors;
  try {
    for (const auto& [name, entry] : nlohmann::json::parse(text).get<nlohmann::json::object_t>())
      priors[name] = belief_of(name, entry);
  } catch (const nlohmann::json::exception& error) {
    throw InputError(
        fmt::format("{}: {}; write it as the `parameters` of calibrate --json", *path, error.what()));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", *path, error.what()));
  }
  return priors;
}

nlohmann::ordered_json beliefs_json(const Beliefs& beliefs) {
  nlohmann::ordered_json json = nlohmann::ordered_json::object();
  for (const auto& [name, belief] : beliefs)
    json[name] = {{"factor", belief.factor}, {"sigma", belief.sigma}, {"between_runs", belief.between_runs}};
  return json;
}

}  // namespace heapcast::cli
