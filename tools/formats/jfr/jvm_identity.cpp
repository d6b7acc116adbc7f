#include "tools/formats/jfr/jvm_identity.hpp"

#include <algorithm>

#include "tools/formats/jfr/limits.hpp"

namespace heapcast::jfr {

JvmIdentity::JvmIdentity(const Chunk& chunk) : chunk_start_(chunk.time_of(chunk.header().start_ticks)) {
  clock_origin_ = chunk.header().wall_start - chunk_start_;
  chunk.read_events({{"jdk.JVMInformation", [this](const Value& event) {
                        initialized_ = milliseconds(std::max(event["jvmStartTime"].real(), 0.0));
                        process_ = event["pid"].integer();
                      }}});
}

bool JvmIdentity::same_as(const JvmIdentity& other) const {
  if (initialized_ && other.initialized_)
    return initialized_ == other.initialized_ && process_ == other.process_;
  // The wall clock drifts against the ticks.
  const Duration slack = milliseconds(200) + std::max(chunk_start_, other.chunk_start_) / 1000;
  return std::max(clock_origin_, other.clock_origin_) - std::min(clock_origin_, other.clock_origin_) < slack;
}

// HotSpot counts ticks from its own start. The processor's counter may run from the machine's.
Duration JvmIdentity::to_uptime() const {
  constexpr Duration longest_start = seconds(60);  // which pre-touching a large heap can take
  const Duration lead = std::clamp(birth() - clock_origin_, -longest_time, longest_time);
  return lead >= -seconds(1) && lead < longest_start ? Duration() : -lead;
}

Duration JvmIdentity::ready() const {
  return std::clamp(birth() - clock_origin_ + to_uptime(), Duration(), longest_time);
}

}  // namespace heapcast::jfr
