#pragma once

#include <map>
#include <set>
#include <vector>

#include "tools/formats/jfr/allocation_curve.hpp"
#include "tools/formats/jfr/chunk.hpp"
#include "tools/formats/profile/profile.hpp"

namespace heapcast::jfr {

/// Where and when the program of one JVM allocated, as its recording sampled it.
class AllocationSamples {
 public:
  void listen(Listeners& listeners);
  /// Before the events of each chunk.
  void begin_chunk();
  /// After the last chunk, and before the functions below.
  void finish();

  AllocationCurve curve() const;
  /// Of allocated bytes. It has no stacks if the recording has no samples.
  Profile profile() const;
  /// How many of the objects that the leak detector still tracks, and that were born before `time`, each
  /// stack made, as counts of `Measure::retained`. Only the `profile` settings record their stacks.
  void add_survivors(Duration time, Profile& profile) const;

 private:
  struct Sample {
    Duration time;
    Bytes weight;  ///< what its thread allocated since its last sample
    std::int64_t thread = 0;
    const Profile::Stack* stack = nullptr;
  };
  /// The first that the recording says of a thread's total.
  struct ThreadTotal {
    Duration time;
    Bytes allocated;
    bool is_carrier = false;
  };

  void add(const Value& event, const Value& weight, std::vector<Sample>& samples);
  void note_thread(const Value& event);
  const Profile::Stack* stack_of(const Value& trace);
  void leave_out_earlier_allocation();

  Profile names_;
  std::set<Profile::Stack> stacks_;
  std::size_t frames_ = 0;
  // By their place in the chunk in hand.
  std::map<std::size_t, const Profile::Stack*> known_stacks_;
  std::map<std::size_t, int> known_methods_;

  std::vector<Sample> samples_;
  std::vector<Sample>
      buffer_samples_;  ///< one for each new allocation buffer: older JDKs, and async-profiler
  std::map<Duration, const Profile::Stack*> survivors_;  ///< by birth, since each dump repeats them
  std::map<std::int64_t, ThreadTotal> threads_;
};

}  // namespace heapcast::jfr
