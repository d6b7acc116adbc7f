#include "tools/formats/profile/collapsed.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "sim/core/input_error.hpp"
#include "tools/formats/profile/profile_file.hpp"
#include "tools/support/line_reader.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr Bytes longest_collapsed_line = mib(4);

class CollapsedParser {
 public:
  void add_line(std::string_view line) {
    const auto space = line.find_last_of(" \t");
    const std::string_view number = space == std::string_view::npos ? "" : line.substr(space + 1);
    std::int64_t value = 0;
    const auto [end, error] = std::from_chars(number.data(), number.data() + number.size(), value);
    if (error != std::errc() || end != number.data() + number.size()) {
      throw InputError(quote(line) +
                       " is not a collapsed stack; write frames and a whole number, like `a;b;c 42`");
    }
    budget_.spend_value(value);
    Profile::Stack stack;
    for (std::string& frame : split(line.substr(0, space), ';')) {
      const auto [known, added] = functions_.try_emplace(std::move(frame));
      if (added) known->second = profile.function_of(known->first);
      stack.push_back(known->second);
    }
    budget_.spend_frames(stack.size());
    profile.at(stack)[Measure::allocated].bytes += Bytes(value);
  }

  Profile profile;

 private:
  std::unordered_map<std::string, int> functions_;  ///< by the frame as it was written
  ProfileBudget budget_;
};

}  // namespace

std::string write_collapsed(const Profile& profile) {
  std::vector<std::string> lines;
  for (const auto& [stack, tallies] : profile.stacks()) {
    const Bytes bytes = tallies[Measure::allocated].bytes;
    if (!bytes.positive()) continue;
    std::vector<std::string> frames;
    for (const int function : stack) frames.push_back(profile.functions()[function]);
    lines.push_back(fmt::format("{} {}\n", join(frames, ";"), bytes.count()));
  }
  std::sort(lines.begin(), lines.end());
  return join(lines, "");
}

Profile read_collapsed(const std::string& path) {
  CollapsedParser parser;
  LineReader reader(path, largest_profile_file, longest_collapsed_line);
  while (const auto line = reader.next()) {
    const std::string_view text = trim(*line);
    if (text.empty() || text.starts_with("# ")) continue;
    try {
      if (reader.overlong()) throw InputError("the line is longer than the limit of 4 MB");
      parser.add_line(text);
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", path, reader.number(), error.what()));
    }
  }
  if (reader.source().cut_short())
    throw InputError(path + ": the gzip data is cut short; copy the file again");
  if (parser.profile.stacks().empty()) throw InputError(path + ": holds no stacks");
  parser.profile.has[Measure::allocated] = true;
  return std::move(parser.profile);
}

}  // namespace heapcast
