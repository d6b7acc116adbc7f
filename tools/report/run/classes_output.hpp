#pragma once

#include <nlohmann/json_fwd.hpp>

#include "models/jvm/class_table.hpp"
#include "tools/report/run/output.hpp"

namespace heapcast {

/// classes.csv: the classes that are reachable at the end of the run, and their totals.
std::unique_ptr<Observer> make_classes_output(const OutputContext& context);

nlohmann::ordered_json vtable_stats_json(const VtableStats& stats);
/// Two lines for a terminal.
std::string vtable_stats_text(const VtableStats& stats);

}  // namespace heapcast
