#include "tools/collectors/parts/logs/jdk8/readers.hpp"

#include <fmt/core.h>

#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/logs/log_file.hpp"
#include "tools/collectors/parts/logs/other_collectors.hpp"
#include "tools/collectors/parts/logs/unwrapping/line_origin.hpp"

namespace heapcast::jdk8 {
namespace {

bool may_open_log(std::string_view text) {
  return is_jdk8_line(text) || contains(text, " JRE ") || contains(text, " page, physical ") ||
         contains(text, "GC log file created ") || contains(text, "CommandLine flags: ");
}

}  // namespace

void Readers::read(const LogLine& line, const LogFile& file) {
  if (line.id || !line.tags.empty() || (senders_.empty() && !may_open_log(line.message))) return;
  LineOrigin origin;
  file.find_origin_of(line, origin);
  if (!origin.certain) origin.label.clear();
  if (!senders_.contains(origin.label) && !may_open_log(line.message)) return;
  Sender& sender = senders_.try_emplace(origin.label, limits_, records_).first->second;
  if (senders_.size() > limits_.runs)
    throw InputError(
        fmt::format("{}: the logs hold more than the limit of {} JVM runs", file.place(), limits_.runs));
  if (!std::exchange(sender.in_file, true))
    sender.reader.begin_file(file.name(), [&file] { return file.place(); });
  sender.reader.read(line.message);
}

bool Readers::end_file() {
  bool found = false;
  for (auto& [label, sender] : senders_) {
    if (std::exchange(sender.in_file, false)) found |= sender.reader.end_file();
  }
  return found;
}

void Readers::finish(std::vector<GcLog>& runs) {
  for (auto& [label, sender] : senders_) sender.reader.finish(runs);
}

}  // namespace heapcast::jdk8
