#include "tools/support/line_reader.hpp"

#include <algorithm>
#include <utility>

#include "tools/support/input_files.hpp"

namespace heapcast {

LineReader::LineReader(const std::string& path, Bytes file_limit, Bytes line_limit)
    : LineReader(open_input_file(path, file_limit), line_limit) {}

LineReader::LineReader(InputFile file, Bytes line_limit)
    : source_(std::move(file)), line_limit_(static_cast<std::size_t>(line_limit.count())) {}

std::optional<std::string_view> LineReader::next() {
  constexpr auto none = std::string_view::npos;
  if (!unfinished_) ++number_;
  joined_.clear();
  overlong_ = false;
  while (!rest_.empty() || refill()) {
    const std::size_t end =
        rest_has_nul_ ? rest_.find_first_of(std::string_view("\n\0", 2)) : rest_.find('\n');
    const std::string_view part = rest_.substr(0, end);
    if (end == none) {
      keep(part);
      rest_ = {};
      continue;
    }
    unfinished_ = rest_[end] == '\0';
    rest_.remove_prefix(unfinished_ ? std::min(rest_.find_first_not_of('\0', end), rest_.size()) : end + 1);
    if (joined_.empty() && part.empty() && unfinished_) continue;
    if (joined_.empty() && part.size() <= line_limit_) return part;
    keep(part);
    return joined_;
  }
  unfinished_ = true;
  if (joined_.empty()) return std::nullopt;
  return joined_;
}

bool LineReader::refill() {
  rest_ = source_.next();
  rest_has_nul_ = rest_.find('\0') != std::string_view::npos;
  return !rest_.empty();
}

void LineReader::keep(std::string_view part) {
  const std::size_t room = line_limit_ - joined_.size();
  overlong_ = overlong_ || part.size() > room;
  joined_ += part.substr(0, room);
}

}  // namespace heapcast
