#pragma once

#include <memory>

#include "tools/report/run/output.hpp"

namespace heapcast::html {

/// report.html, gathered in memory that does not grow with the run.
std::unique_ptr<Observer> make_report_output(const OutputContext& context);

}  // namespace heapcast::html
