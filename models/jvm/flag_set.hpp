#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "models/jvm/jvm.hpp"
#include "sim/core/input_error.hpp"

namespace heapcast {

/// A JVM's settings while it starts: flags are read into it, then ergonomics works on it.
struct FlagSet {
  int jdk = 0;
  std::map<std::string, Jvm::Setting, std::less<>> settings;
  std::vector<std::string> warnings;
  int release = 0;  ///< older than `jdk` where that one's flags stand in for its own

  Jvm::Setting& at(std::string_view flag) {
    const auto found = settings.find(flag);
    if (found == settings.end()) throw std::logic_error("no JVM flag named " + std::string(flag));
    return found->second;
  }
  bool given(std::string_view flag) { return settings.contains(flag) && at(flag).given; }
  bool enabled(std::string_view flag) { return std::get<bool>(at(flag).value); }
  std::int64_t integer(std::string_view flag) { return std::get<std::int64_t>(at(flag).value); }
  Bytes size(std::string_view flag) { return Bytes(integer(flag)); }
  double real(std::string_view flag) { return std::get<double>(at(flag).value); }
  const std::string& text(std::string_view flag) { return std::get<std::string>(at(flag).value); }

  void give(std::string_view flag, Jvm::Value value) { at(flag) = {std::move(value), true}; }
  void set(std::string_view flag, Jvm::Value value) { at(flag).value = std::move(value); }
  void set(std::string_view flag, Bytes value) { set(flag, value.count()); }
  /// Leaves alone what the user gave.
  void suggest(std::string_view flag, Jvm::Value value) {
    if (!given(flag)) set(flag, std::move(value));
  }

  template <class... Args>
  void warn(fmt::format_string<Args...> message, Args&&... args) {
    warnings.push_back(fmt::format(message, std::forward<Args>(args)...));
  }
  void warn_if_defeated(std::string_view loser, bool defeated, std::string_view winner) {
    if (defeated && given(loser)) warn("{} has no effect with {}", loser, winner);
  }
  template <class... Args>
  [[noreturn]] void refuse(fmt::format_string<Args...> reason, Args&&... args) const {
    throw InputError(fmt::format("JDK {} would not start: {}", release != 0 ? release : jdk,
                                 fmt::format(reason, std::forward<Args>(args)...)));
  }
};

/// The JDK's defaults, overwritten by the words of a command line. Throws InputError for a word that the JVM
/// refuses.
FlagSet read_flags(int jdk, const std::vector<std::string>& words);

/// Warns of given flags that have no effect, or take away another's.
void warn_of_conflicts(FlagSet& flags, CollectorKind collector);

}  // namespace heapcast
