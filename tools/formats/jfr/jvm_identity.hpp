#pragma once

#include <cstdint>
#include <optional>

#include "tools/formats/jfr/chunk.hpp"

namespace heapcast::jfr {

/// Which JVM wrote a chunk, and how the chunk's clock lies to that JVM's uptime.
class JvmIdentity {
 public:
  explicit JvmIdentity(const Chunk& chunk);

  bool same_as(const JvmIdentity& other) const;
  /// When it started, since 1970.
  Duration birth() const { return initialized_.value_or(clock_origin_); }
  /// To add to the times of its events.
  Duration to_uptime() const;
  /// The uptime at which it was ready to run the program.
  Duration ready() const;

 private:
  std::optional<Duration> initialized_;  ///< since 1970, as is the next
  Duration clock_origin_;
  Duration chunk_start_;
  std::int64_t process_ = 0;
};

}  // namespace heapcast::jfr
