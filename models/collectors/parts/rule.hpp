#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "models/registry.hpp"

namespace heapcast {

/// One decision. It sees only what a real collector could measure.
template <class Inputs, class Answer>
using Rule = std::function<Answer(const Inputs&)>;

/// The rule of a catalog that the scenario chooses.
template <class AnyRule>
AnyRule chosen_rule(const Catalog<AnyRule>& catalog, const HeuristicChoice& choice, const Jvm& jvm) {
  return std::move(*catalog.make(choice, jvm));
}

/// Adds a rule that is built from the JVM's flags, under the name that scenarios choose by default.
template <class Implementation, class AnyRule>
void add_hotspot_rule(Catalog<AnyRule>& catalog, std::string help) {
  catalog.add("hotspot", std::move(help),
              [](HeuristicSetup& setup) { return std::make_unique<AnyRule>(Implementation(setup.jvm())); });
}

}  // namespace heapcast
