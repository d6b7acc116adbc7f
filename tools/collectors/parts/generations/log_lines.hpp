#pragma once

#include <optional>
#include <string_view>

#include "tools/collectors/parts/logs/log_format.hpp"

namespace heapcast::generations {

// For the rules, after the name of a generation.
void read_young_generation(Scanner& in, PauseRecord& pause);
void read_old_generation(Scanner& in, PauseRecord& pause);
void read_cause(std::string_view remarks, PauseRecord& pause, LogHeader& header);

/// JDK 8 and 11 do not tell eden from the survivors, so all was taken for eden. `last` has spaces, or is
/// null.
void split_young(PauseRecord& pause, const PauseRecord* last);

/// What a generation holds at the exit, if the message is about one of these names.
std::optional<Bytes> used_at_exit(std::string_view message, std::initializer_list<std::string_view> names);

/// Gives every pause its own figures, which some JDKs spread over a young pause and the Full GC after it.
class GenerationsReader : public CollectorLogReader {
 public:
  Reading read(const LogLine& line, GcLog& log) override;
  void add(PauseRecord& pause, GcLog& log) override;

 private:
  bool promotion_failed_ = false;  ///< in the pause that has yet to end
};

}  // namespace heapcast::generations
