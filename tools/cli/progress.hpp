#pragma once

#include <chrono>
#include <string>

#include "sim/observer.hpp"

namespace heapcast::cli {

/// Shows on standard error how far long work has come, seldom unless that is a terminal, and stops on Ctrl-C.
/// Outside a simulation, call `on_progress` yourself, from one thread at a time.
class Progress : public Observer {
 public:
  explicit Progress(std::string label);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() override;

  void on_progress(double share) override;
  /// Wipes the line, so that results can follow.
  void clear() const;

 private:
  using Clock = std::chrono::steady_clock;

  std::string label_;
  bool terminal_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_update_;
};

}  // namespace heapcast::cli
