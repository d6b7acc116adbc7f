#pragma once

#include <algorithm>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tools/formats/jfr/chunk.hpp"

namespace heapcast::jfr {

/// Gives the next bytes of a file, valid until the next call, and none at its end.
using Pieces = std::function<std::string_view()>;

/// Hands over each chunk of a Flight Recorder file in turn, and returns warnings. Throws InputError that
/// names the file and the byte, also for Damage that `read` meets.
std::vector<std::string> read_chunks(const std::string& name, const Pieces& pieces,
                                     const std::function<void(const Chunk&)>& read);

/// Dumps of one recording share chunks, whose events must count once.
class SeenChunks {
 public:
  /// The byte from which the chunk's events are new.
  std::size_t note(const Chunk& chunk) {
    std::size_t& seen = sizes_[{chunk.header().wall_start, chunk.header().start_ticks}];
    return std::exchange(seen, std::max(seen, chunk.size()));
  }

 private:
  std::map<std::pair<Duration, std::int64_t>, std::size_t> sizes_;
};

}  // namespace heapcast::jfr
