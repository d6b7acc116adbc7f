#pragma once

#include <cstdint>
#include <string>

// A file's name does not show that it is heapcast's: gc.log may be a real JVM's.
namespace heapcast {

enum class Authorship : std::uint8_t {
  stamped,     ///< heapcast wrote it, and nobody has changed it since
  recognised,  ///< it reads like heapcast's, and has no stamp: a copy, or on a file system without stamps
  changed,     ///< heapcast wrote it, and something else has written to it since
  foreign,
};

/// Records the file's size and time in an extended attribute, where the file system has those.
void stamp_authorship(int descriptor);
Authorship authorship_of(const std::string& path);

/// The first 4 KiB of a regular file; empty for anything else.
std::string start_of_file(const std::string& path);

}  // namespace heapcast
