#include "tools/collectors/parts/fit/logged_flags.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "models/jvm/causes.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/metaspace.hpp"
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
          "the flags that you gave for {} disagree with the log, which shows {}; going by the log", name,
          words.back()));
    }
    launch_ = changed;
    taken_.push_back(words.back());
  } catch (const InputError& refusal) {
    warnings_.push_back(
        fmt::format("the log shows {} as {}, which is ignored: {}", name, value, refusal.what()));
  }
}

void LoggedFlags::guess(std::string_view name, const std::string& value) {
  const std::size_t before = taken_.size();
  take(name, name, value);
  if (taken_.size() > before) guessed_.push_back(taken_.back());
}

std::optional<Bytes> metaspace_size_shown(const GcLog& log, const Jvm& jvm) {
  Bytes reached;
  for (const PauseRecord& pause : log.pauses) {
    if (pause.metaspace) reached = std::max(reached, metaspace_volume(*pause.metaspace).before);
    // Any cycle moves the threshold, so only what comes before the first says what it was.
    if (pause.kind == PauseKind::concurrent_start || pause.kind == PauseKind::full) {
      if (pause.cause != cause::metadata) reached = reached * 1.5;
      break;
    }
  }
  if (!log.from_jvm_start || reached <= jvm.size("MetaspaceSize") * 1.6) return std::nullopt;
  return align_up(reached, mib(1)) + mib(1);
}

}  // namespace heapcast::fit
