#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// Splits at white space, with a shell's quotes and backslashes but no expansion. Throws InputError for an
/// open quote.
std::vector<std::string> split_flags(std::string_view text);
/// One line that `split_flags` and a shell both turn back into `words`.
std::string join_flags(const std::vector<std::string>& words);

/// `base` with `added` winning over it. Flags that `added` overrides are dropped, a collector replaces the
/// old one, and a heap bound of `base` that would contradict an added one moves to meet it.
[[nodiscard]] std::vector<std::string> add_flags(const std::vector<std::string>& base,
                                                 const std::vector<std::string>& added);

/// Whether `flag_word` takes this name: a modelled flag, or Xmx, Xms or Xmn.
bool is_flag_axis(std::string_view name);
/// The words that set a flag, such as {"MaxGCPauseMillis", "50"}, {"Xmx", "4g"} or {"G1UseAdaptiveIHOP",
/// "false"}, after the unlock flag if one is needed. Throws InputError for an unknown name or an impossible
/// value.
std::vector<std::string> flag_word(std::string_view name, std::string_view value);

/// "UseG1GC" for "-XX:+UseG1GC", "NewRatio" for "-XX:NewRatio=3", "Xmx" for "-Xmx4g"; empty for other words.
std::string_view flag_name_of(std::string_view word);
/// Whether the word is meant as a flag, even "Xmx4g", "-XX+UseG1GC" or one behind a typographic dash.
bool resembles_jvm_flag(std::string_view word);
/// Whether the word is a shell's or batch file's variable, which may stand for any flags.
bool is_unexpanded_variable(std::string_view word);
/// Whether the launcher takes the next word as this option's value, as with `-cp`.
bool takes_next_word(std::string_view option);
/// Whether the word is `java` or a path to it.
bool is_java_launcher(std::string_view word);
/// Where the JVM's options end and the main class, jar or module begins.
std::size_t end_of_jvm_options(const std::vector<std::string>& words);

}  // namespace heapcast
