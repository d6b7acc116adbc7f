#include "tools/formats/jfr/allocation_samples.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "tools/formats/jfr/limits.hpp"

namespace heapcast::jfr {
namespace {

/// A virtual thread's samples weigh what its carrier allocated, and do not say which carrier that is.
constexpr std::int64_t any_carrier = -1;

std::int64_t thread_of(const Value& thread) {
  return thread["virtual"].integer() != 0 ? any_carrier : thread["javaThreadId"].integer();
}

}  // namespace

void AllocationSamples::listen(Listeners& listeners) {
  listeners.emplace("jdk.ObjectAllocationSample",
                    [this](const Value& event) { add(event, event["weight"], samples_); });
  listeners.emplace("jdk.ObjectAllocationInNewTLAB",
                    [this](const Value& event) { add(event, event["tlabSize"], buffer_samples_); });
  listeners.emplace("jdk.ObjectAllocationOutsideTLAB",
                    [this](const Value& event) { add(event, event["allocationSize"], buffer_samples_); });
  listeners.emplace("jdk.ThreadAllocationStatistics", [this](const Value& event) { note_thread(event); });
  listeners.emplace("jdk.OldObjectSample", [this](const Value& event) {
    if (const Value trace = event["stackTrace"]; trace.present())
      survivors_[event["allocationTime"].time()] = stack_of(trace);
  });
}

void AllocationSamples::begin_chunk() {
  known_stacks_.clear();
  known_methods_.clear();
}

void AllocationSamples::add(const Value& event, const Value& weight, std::vector<Sample>& samples) {
  if (samples.size() >= most_samples)
    throw Damage(event.position(), "it has more allocation samples than the limit of 50 million");
  samples.push_back({event["startTime"].time(), weight.bytes(), thread_of(event["eventThread"]),
                     stack_of(event["stackTrace"])});
}

void AllocationSamples::note_thread(const Value& event) {
  const Value thread = event["thread"];
  const ThreadTotal total{event["startTime"].time(), event["allocated"].bytes(),
                          thread["group"]["name"].text() == "CarrierThreads"};
  ThreadTotal& first = threads_.try_emplace(thread_of(thread), total).first->second;
  if (total.time < first.time) first = total;
}

const Profile::Stack* AllocationSamples::stack_of(const Value& trace) {
  const Profile::Stack*& known = known_stacks_[trace.position()];
  if (known != nullptr) return known;
  Profile::Stack stack;
  for (const Value& frame : trace["frames"].items()) {
    const Value method = frame["method"];
    const auto [function, is_new] = known_methods_.try_emplace(method.position());
    if (is_new) {
      const std::string type = method["type"]["name"].text();
      function->second = names_.function_of((type.empty() ? "" : type + ".") + method["name"].text());
    }
    stack.push_back(function->second);
  }
  if (stack.empty()) stack.push_back(names_.function_of(""));
  std::ranges::reverse(stack);
  const auto [stored, is_new] = stacks_.insert(std::move(stack));
  if (is_new) frames_ += stored->size();
  if (frames_ > most_frames)
    throw Damage(trace.position(), "its stacks pass the limit of 200 million frames");
  return known = &*stored;
}

void AllocationSamples::finish() {
  std::ranges::stable_sort(samples_, {}, &Sample::time);
  leave_out_earlier_allocation();
  if (!samples_.empty()) return;
  samples_ = std::move(buffer_samples_);
  std::ranges::stable_sort(samples_, {}, &Sample::time);
}

/// A thread's first sample weighs all that it ever allocated, even hours before the recording began.
void AllocationSamples::leave_out_earlier_allocation() {
  constexpr Duration one_listing = milliseconds(500);
  Duration listed = Duration::unlimited();
  for (const auto& entry : threads_) listed = std::min(listed, entry.second.time);
  std::multiset<Bytes> carriers;
  for (const auto& [id, total] : threads_) {
    if (total.is_carrier && total.time < listed + one_listing) carriers.insert(total.allocated);
  }
  std::set<std::int64_t> sampled;
  for (Sample& sample : samples_) {
    if (sample.thread == any_carrier) {
      auto carrier = carriers.upper_bound(sample.weight);
      if (carrier == carriers.begin()) continue;
      sample.weight -= *--carrier;
      carriers.erase(carrier);
    } else if (sampled.insert(sample.thread).second) {
      const auto total = threads_.find(sample.thread);
      if (threads_.empty()) sample.weight = {};
      if (total != threads_.end() && total->second.time < listed + one_listing)
        sample.weight = std::max(sample.weight - total->second.allocated, Bytes());
    }
  }
}

AllocationCurve AllocationSamples::curve() const {
  std::vector<AllocationCurve::Spell> spells;
  std::map<std::int64_t, Duration> last_times;
  // A thread's first sample is spread over the time since the last of any thread.
  Duration last_of_any = samples_.empty() ? Duration() : samples_.front().time;
  for (const Sample& sample : samples_) {
    Duration& last = last_times.try_emplace(sample.thread, last_of_any).first->second;
    spells.push_back({last, sample.time, sample.weight});
    last = last_of_any = sample.time;
  }
  return AllocationCurve(spells);
}

Profile AllocationSamples::profile() const {
  std::map<const Profile::Stack*, Tally> tallies;
  double total = 0;
  double squares = 0;
  for (const Sample& sample : samples_) {
    if (!sample.weight.positive() || total > Bytes::unlimited().real() / 4) continue;
    tallies[sample.stack] += {sample.weight, 1};
    total += sample.weight.real();
    squares += std::pow(sample.weight.real(), 2);
  }
  Profile profile = names_;
  for (const auto& [stack, tally] : tallies) profile.at(*stack)[Measure::allocated] = tally;
  profile.has[Measure::allocated] = true;
  // The weights are uneven. Even ones of this size would give a sum the same variance.
  profile.sampling = {.interval = Bytes::rounded(std::max(1.0, squares / std::max(total, 1.0))),
                      .counts_samples = true,
                      .by_flight_recorder = true};
  return profile;
}

void AllocationSamples::add_survivors(Duration time, Profile& profile) const {
  for (const auto& [birth, stack] : survivors_) {
    if (birth < time) ++profile.at(*stack)[Measure::retained].count;
  }
}

}  // namespace heapcast::jfr
