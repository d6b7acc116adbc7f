#pragma once
// --require and --check: bounds on the figures, and an exit status for a build to act on.

#include <functional>
#include <stdexcept>

#include "tools/analysis/sweep/requirement.hpp"
#include "tools/cli/options.hpp"

namespace heapcast::cli {

/// Ends a command under --check, once all its output is written.
struct RequirementUnmet : std::runtime_error {
  using std::runtime_error::runtime_error;
};

void add_require_option(Options& options);
void add_check_option(Options& options);
std::vector<Requirement> requirements_of(const Arguments& arguments);
/// Throws RequirementUnmet under --check, unless `met`.
void check_goal(const Arguments& arguments, bool met, const std::string& failure);

/// Holds one run against the requirements.
class Gate {
 public:
  /// Both options.
  static void add_options(Options& options);
  /// Throws InputError, so make it before any long work.
  explicit Gate(const Arguments& arguments);

  /// A run that ends out of memory meets none.
  void judge(Outcome outcome, std::optional<Bytes> heap,
             const std::function<std::optional<double>(const Metric&)>& value_of);
  void judge(const Summary& summary, std::optional<Bytes> heap);
  /// Prints the command's text or JSON, as --json asks, with the requirements added.
  void print_with(const std::function<std::string()>& text, const std::function<std::string()>& json) const;
  void close() const;

 private:
  struct Result {
    Requirement requirement;
    std::optional<double> value;
    bool met = false;
  };

  const Arguments& arguments_;
  std::vector<Result> results_;
  bool out_of_memory_ = false;
};

}  // namespace heapcast::cli
