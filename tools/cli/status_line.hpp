#pragma once

#include <string_view>
#include <thread>

// The last line of a terminal, which says what is going on and gives way to anything else that is written.
namespace heapcast::cli {

bool has_status_line();
/// Safe on any thread. Does nothing unless standard error is a terminal.
void show_status(std::string_view text);
/// Wipes the line, and keeps it away for a moment so that results can be written.
void clear_status();

/// While one of these lives, work that takes over two seconds and shows nothing gets a line that counts them.
class Heartbeat {
 public:
  Heartbeat();

 private:
  std::jthread thread_;
};

}  // namespace heapcast::cli
