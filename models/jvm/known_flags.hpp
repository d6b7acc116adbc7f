#pragma once

#include <optional>
#include <string>
#include <string_view>

// Which words real JVMs take, whether or not heapcast models them.
namespace heapcast {

bool is_flag_of_some_jdk(std::string_view name);
/// Whether a JVM may set this flag by itself, so that it shows in `jcmd VM.flags` without having been given.
bool is_set_by_ergonomics(std::string_view name);
/// Whether the word has the form of an option that some release of `java` takes.
bool is_java_option(std::string_view word);

/// What the command line has unlocked so far.
struct Unlocked {
  bool experimental = false;
  bool diagnostic = false;
};

/// Why this JDK would not start with an option that is not modelled; none if it would, or if that is not
/// known.
std::optional<std::string> why_jvm_stops_at(std::string_view word, int jdk, Unlocked unlocked);

}  // namespace heapcast
