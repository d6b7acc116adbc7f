#pragma once

#include "models/scenario.hpp"
#include "tools/cli/options.hpp"

// Options that describe the service: its requests, and its measured size.
namespace heapcast::cli {

void add_service_options(Options& options);
/// Call before other options change the scenario, because --logged-rss holds for it as it stands.
void apply_logged_rss(const Arguments& arguments, Scenario& scenario);
void apply_request_options(const Arguments& arguments, Scenario& scenario);
/// Both, for the scenario that a change is compared with. Requests that it has already stay as they are.
void describe_logged_service(const Arguments& arguments, Scenario& scenario);
/// For the fit: the CPUs that the requests keep busy. Empty unless the options give a rate and a service
/// time.
std::optional<double> busy_cpus_of_request_options(const Arguments& arguments);
/// Throws InputError if the requests that the options give cannot have been served on the logged machine.
void check_logged_requests(const Arguments& arguments, int cpus);

/// Reads an option such as --cpus, if it was given.
void apply_cpus_option(const Arguments& arguments, const std::string& name, JvmLaunch& launch);

}  // namespace heapcast::cli
