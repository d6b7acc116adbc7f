#pragma once

#include <deque>
#include <optional>
#include <vector>

#include "sim/observer.hpp"
#include "sim/requests/delay_histogram.hpp"

namespace heapcast {

struct RequestSettings {
  double per_second = 0;
  Duration cpu_time;      ///< of one request
  Duration waiting_time;  ///< the rest of its service, for which it holds a thread and no CPU
  int threads = 1;
  double cpus = 1;
  std::optional<double> quota;  ///< in CPUs
  Duration warm_up;             ///< no request arrives before this
};

/// What the collector does to a program that runs.
struct Hindrance {
  double slowdown = 1;  ///< of its CPU time, by barriers
  double collector_threads = 0;

  bool operator==(const Hindrance&) const = default;
};

/// Requests that arrive at random, whatever the program is doing, and are served in order.
///
/// No request is simulated. A latency is the sum of two independent parts. The first is the backlog that
/// halts and slow stretches leave; it changes linearly between events, and so is followed exactly as a fluid.
/// The second is what chance does to a queue in its steady state, which has a closed form.
class RequestQueue {
 public:
  /// What it takes to work off the requests that wait.
  struct Backlog {
    Duration lasts = Duration::unlimited();
    double busy_cpus = 0;
    double runnable_threads = 0;
    /// Where the program makes up for a stall: its own time per unit of elapsed time. Otherwise 0.
    double speed = 0;
  };

  explicit RequestQueue(const RequestSettings& settings)
      : settings_(settings), warm_up_left_(settings.warm_up) {}

  /// The program runs for this long.
  void serve(Duration time, const Hindrance& hindrance);
  /// It stands still in a pause.
  void halt(Duration time);
  /// It is held back, by the collector or a quota. It then allocates as fast as it can serve until the
  /// backlog is gone, and so may well be held back again. After a pause it does not, because allocation rates
  /// are those between pauses, and so include the catching up.
  void stall(Duration time);
  Backlog backlog(const Hindrance& hindrance);
  /// Serves what is left. Empty if the run ended before any request came.
  std::optional<RequestLatency> finish();

 private:
  // Times are in seconds from here on.

  /// All the time under one hindrance.
  struct Regime {
    Hindrance hindrance;
    double service_time = 0;      ///< of a request that is alone
    double capacity = 0;          ///< requests a second, with every thread at work
    double runnable_threads = 0;  ///< then
    double time = 0;
    double spells = 0;
    DelayHistogram delays;
  };

  /// Requests that were taken up at an even pace, and whose service a halt may yet interrupt.
  struct InService {
    std::size_t regime = 0;
    double first_end = 0;  ///< on the running clock
    double last_end = 0;
    double first_wait = 0;
    double last_wait = 0;
    double requests = 0;
    double halted_before = 0;
  };

  Regime& enter(const Hindrance& hindrance);
  double past_warm_up(Duration time);
  void take_up(double time, double per_second, double wait_at_end);
  void count_ended(bool also_in_part);
  void count(const InService& ended);
  RequestLatency percentiles() const;

  RequestSettings settings_;
  Duration warm_up_left_;
  std::vector<Regime> regimes_;
  std::size_t regime_ = 0;
  std::deque<InService> in_service_;
  double wait_ = 0;  ///< of the oldest request in the backlog
  bool making_up_ = false;
  double running_ = 0;  ///< a clock that stops in halts
  double halted_ = 0;
  double servable_ = 0;  ///< requests that the running time had room for
};

}  // namespace heapcast
