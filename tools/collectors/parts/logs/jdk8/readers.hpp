#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "tools/collectors/parts/logs/jdk8/reader.hpp"

namespace heapcast {
class LogFile;
struct LogLine;
}  // namespace heapcast

namespace heapcast::jdk8 {

/// A reader for each JVM whose lines a stream labels as its own.
class Readers {
 public:
  explicit Readers(const LogLimits& limits) : limits_(limits) {}

  /// `line` is the one that `file` gave last.
  void read(const LogLine& line, const LogFile& file);
  /// Returns whether the file had a header or a pause in this format.
  bool end_file();
  /// Appends the runs, and leaves the readers spent.
  void finish(std::vector<GcLog>& runs);

 private:
  struct Sender {
    Sender(const LogLimits& limits, std::size_t& records) : reader(limits, records) {}
    Reader reader;
    bool in_file = false;
  };

  LogLimits limits_;
  std::size_t records_ = 0;
  std::map<std::string, Sender> senders_;
};

}  // namespace heapcast::jdk8
