#include "tools/collectors/parts/fit/logged_flags.hpp"

#include <fmt/format.h>

#include <cmath>

#include "models/jvm/flag_words.hpp"
#include "sim/core/input_error.hpp"
#include "tools/support/quantities.hpp"

namespace heapcast::fit {

void LoggedFlags::follow(std::string_view name, bool shown) {
  if (Jvm(launch_).enabled(name) != shown) take(name, name, shown ? "true" : "false");
}
void LoggedFlags::follow_text(std::string_view name, const std::string& shown) {
  if (Jvm(launch_).text(name) != shown) take(name, name, shown);
}
void LoggedFlags::follow_count(std::string_view name, std::int64_t shown) {
  if (Jvm(launch_).integer(name) != shown) take(name, name, std::to_string(shown));
}
void LoggedFlags::follow_size(std::string_view name, std::string_view spelling, Bytes shown) {
  constexpr double rounding = 0.01;  // a log rounds the memory that defaults are reckoned from
  if (std::abs(Jvm(launch_).size(name) / shown - 1) > rounding) take(name, spelling, format_size(shown));
}

void LoggedFlags::take(std::string_view name, std::string_view spelling, const std::string& value) {
  try {
    const std::vector<std::string> words = flag_word(spelling, value);
    JvmLaunch changed = launch_;
    changed.flags = add_flags(launch_.flags, words);
    const Jvm starts(changed);
    if (given_ && Jvm(launch_).given(name)) {
      warnings_.push_back(fmt::format(
          "the flags set {} otherwise than the log, which shows {}; going by the log", name, words.back()));
    }
    launch_ = changed;
    taken_.push_back(words.back());
  } catch (const InputError& refusal) {
    warnings_.push_back(
        fmt::format("the log shows {} as {}, which is left out: {}", name, value, refusal.what()));
  }
}

}  // namespace heapcast::fit
