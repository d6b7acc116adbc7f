#include "tools/analysis/forecast/refused_flags.hpp"

#include <fmt/core.h>

#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_words.hpp"

namespace heapcast {

std::vector<std::string> newly_refused_flags(const JvmLaunch& before, const JvmLaunch& after) {
  std::vector<std::string> refused;
  for (const std::string& word : after.flags) {
    if (word == "-XX:+IgnoreUnrecognizedVMOptions") return {};
    const std::string_view name = flag_name_of(word);
    const int since =
        word.starts_with("-XX:") && find_flag(name) == nullptr ? other_flag(name).refused_from : 0;
    if (since > before.jdk && since <= after.jdk) refused.push_back(word);
  }
  return refused;
}

std::string describe_refusals(const std::vector<std::string>& refused, int jdk) {
  return fmt::format("JDK {} does not start with these flags, so remove them: {}", jdk, join_flags(refused));
}

}  // namespace heapcast
