#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "models/collectors/collector_model.hpp"

namespace heapcast {

/// In the order of registry.inc.
std::span<const CollectorModel* const> all_collectors();
const CollectorModel& model_of(CollectorKind collector);
inline const CollectorModel& model_of(const Jvm& jvm) {
  return model_of(jvm.collector());
}
/// The one that a JVM picks unless told otherwise.
inline const CollectorModel& default_collector() {
  return *all_collectors().front();
}

/// Null if no modelled collector is chosen by a flag of this name.
const CollectorModel* collector_selected_by(std::string_view flag_name);
std::vector<std::string> collector_names();

/// For messages, of the collectors that are meant for production: "G1 and Shenandoah".
std::string collector_titles();
/// Likewise: "-XX:+UseG1GC or -XX:+UseShenandoahGC".
std::string collector_switches(const CollectorModel* except = nullptr);

/// If the JVM would run a collector that is only replayed, throws InputError that says what to ask instead.
void require_simulated(const JvmLaunch& launch);

/// Of the phase that has this name in some collector's log.
Roles roles_of_phase(std::string_view name);
/// Also for a record that only has its name.
inline Roles roles_of(const PhaseRecord& phase) {
  return phase.roles.empty() ? roles_of_phase(phase.name) : phase.roles;
}

/// The shared costs, then those of each collector.
std::vector<CostSpec> all_costs();
/// Makes all collector work take `factor` times as long, as on another machine.
void scale_all_costs(Scenario& scenario, double factor);

}  // namespace heapcast
