#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "tools/collectors/parts/logs/jdk8/record.hpp"

namespace heapcast::jdk8 {

/// Joins the lines of each pause, and takes out what other threads wrote into them. It looks at each
/// character a fixed number of times, and holds a bounded amount of text.
class Assembler {
 public:
  class Listener {
   public:
    virtual ~Listener() = default;
    virtual void on_record(const Record& record) = 0;
    /// A bracket of a concurrent thread, such as "GC concurrent-mark-end, 0.31 secs".
    virtual void on_step(const Stamps& stamps, std::string_view text) = 0;
    /// A pause whose brackets never closed.
    virtual void on_broken(std::string_view text) = 0;
  };

  explicit Assembler(Listener& listener) : listener_(listener) {}

  void read(std::string_view line);
  /// Before a header, and at the end of a file.
  void flush();

 private:
  struct Draft {
    Record record;
    std::vector<std::string> open;  ///< the text of each bracket so far, outermost first
    bool closed = false;            ///< and waiting for its details
    int lines_since = 0;
  };

  bool read_tenuring(std::string_view line);
  /// Returns what is left of `rest`, which follows a '['.
  std::string_view open(std::string_view before, std::string_view rest);
  void begin_record(const Stamps& stamps);
  void close();
  void append(std::string_view text);
  void end_draft();

  Listener& listener_;
  std::optional<Draft> draft_;
  std::optional<Draft> outer_;  ///< a remark, while the young pause inside it is read
};

}  // namespace heapcast::jdk8
