#pragma once

#include <string>
#include <utility>

#include "tools/formats/jfr/recording_file.hpp"
#include "tools/support/input_files.hpp"

namespace heapcast::testing {

/// `name` is such as "churn-g1". The same run's log has that name too.
inline std::string recording_path(const std::string& name) {
  return HEAPCAST_SOURCE_DIR "/tests/recorded/" + name + ".jfr.gz";
}

inline std::string recording_bytes(const std::string& name) {
  const InputFile file = open_input_file(recording_path(name), mib(64));
  std::string bytes;
  for (std::string_view piece; !(piece = file.bytes->next()).empty();) bytes += piece;
  return bytes;
}

inline jfr::Pieces in_one_piece(std::string_view bytes) {
  return [bytes]() mutable { return std::exchange(bytes, {}); };
}

}  // namespace heapcast::testing
