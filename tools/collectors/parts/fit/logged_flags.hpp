#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "tools/collectors/parts/fit/calibration.hpp"

namespace heapcast::fit {

/// Brings the flags of a calibration's JVM in line with what its log shows.
class LoggedFlags {
 public:
  LoggedFlags(const CalibrationOptions& options, Calibration& calibration)
      : given_(options.flags.has_value()),
        launch_(calibration.scenario.jvm),
        warnings_(calibration.warnings),
        guessed_(calibration.scenario.fit.guessed_flags) {}

  /// Whether the user said how the JVM was run.
  bool given() const { return given_; }
  JvmLaunch& launch() { return launch_; }
  /// The words that were added.
  const std::vector<std::string>& taken() const { return taken_; }

  /// Each sets the flag if the JVM would choose otherwise. A `spelling` is a name that `flag_word` takes.
  void follow(std::string_view name, bool shown);
  void follow_text(std::string_view name, const std::string& shown);
  void follow_count(std::string_view name, std::int64_t shown);
  void follow_size(std::string_view name, std::string_view spelling, Bytes shown);
  /// Warns if that overrules the user, or if the JVM would refuse it.
  void take(std::string_view name, std::string_view spelling, const std::string& value);
  /// Likewise for a flag that the log only suggests.
  void guess(std::string_view name, const std::string& value);

 private:
  bool given_;
  JvmLaunch& launch_;
  std::vector<std::string>& warnings_;
  std::vector<std::string>& guessed_;
  std::vector<std::string> taken_;
};

/// A `MetaspaceSize` that the classes did not reach, if they went far beyond this JVM's without a collection.
std::optional<Bytes> metaspace_size_shown(const GcLog& log, const Jvm& jvm);

}  // namespace heapcast::fit
