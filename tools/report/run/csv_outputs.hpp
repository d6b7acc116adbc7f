#pragma once

#include "tools/report/run/output.hpp"

namespace heapcast {

/// pauses.csv: one row per pause.
std::unique_ptr<Observer> make_pauses_output(const OutputContext& context);
/// survival.csv: one row per pause, group and region age.
std::unique_ptr<Observer> make_survival_output(const OutputContext& context);
/// workers.csv: one row per pause and worker.
std::unique_ptr<Observer> make_workers_output(const OutputContext& context);

}  // namespace heapcast
