#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "models/collectors/plug_ins.hpp"
#include "models/scenario.hpp"

namespace heapcast {

class SurvivorPredictor;
namespace g1 {
class CollectionSetChooser;
class HeapSizing;
class MarkingTrigger;
class TenuringRule;
class YoungSizing;
}  // namespace g1
namespace shenandoah {
class CycleTrigger;
}

/// What a heuristic is built from: the JVM's flags and its own parameters.
class HeuristicSetup {
 public:
  HeuristicSetup(const Jvm& jvm, std::string_view key, const HeuristicChoice& choice)
      : jvm_(jvm), key_(key), choice_(choice) {}

  const Jvm& jvm() const { return jvm_; }
  /// Throws InputError if the scenario's value lies outside [least, most].
  double parameter(const std::string& name, double fallback, double least, double most);

  /// Each throws InputError.
  void refuse_unread_parameters() const;
  [[noreturn]] void refuse_name(const std::vector<std::string>& known) const;

 private:
  const Jvm& jvm_;
  std::string_view key_;
  const HeuristicChoice& choice_;
  std::vector<std::string> read_;
};

/// The heuristics for one decision, by name.
template <class Interface>
class Catalog {
 public:
  using Factory = std::function<std::unique_ptr<Interface>(HeuristicSetup&)>;
  struct Entry {
    std::string help;
    Factory make;
  };

  /// `key` is the decision's name under `heuristics:` in a scenario.
  explicit Catalog(std::string_view key) : key_(key) {}

  void add(const std::string& name, std::string help, Factory make) {
    entries_[name] = {std::move(help), std::move(make)};
  }
  std::string_view key() const { return key_; }
  const std::map<std::string, Entry>& entries() const { return entries_; }

  /// Throws InputError for an unknown name or parameter.
  std::unique_ptr<Interface> make(const HeuristicChoice& choice, const Jvm& jvm) const {
    HeuristicSetup setup(jvm, key_, choice);
    const auto found = entries_.find(choice.name);
    if (found == entries_.end()) {
      std::vector<std::string> known;
      for (const auto& [name, entry] : entries_) known.push_back(name);
      setup.refuse_name(known);
    }
    std::unique_ptr<Interface> heuristic = found->second.make(setup);
    setup.refuse_unread_parameters();
    return heuristic;
  }

 private:
  std::string_view key_;
  std::map<std::string, Entry> entries_;
};

/// Every heuristic that a scenario can name. Copy the built-in one to add your own.
class Registry {
 public:
  static const Registry& built_in();

  Catalog<SurvivorPredictor> survivor_predictors{"survivor_predictor"};
  Catalog<g1::YoungSizing> young_sizings{"young_sizing"};
  Catalog<g1::TenuringRule> tenuring_rules{"tenuring"};
  Catalog<g1::MarkingTrigger> marking_triggers{"marking_trigger"};
  Catalog<g1::CollectionSetChooser> collection_set_choosers{"collection_set"};
  Catalog<g1::HeapSizing> heap_sizings{"heap_sizing"};
  Catalog<shenandoah::CycleTrigger> shenandoah_triggers{"shenandoah_trigger"};
  PlugIns plug_ins;  ///< the catalogs of further collectors
};

}  // namespace heapcast
