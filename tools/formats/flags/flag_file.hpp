#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "models/jvm/jvm.hpp"

namespace heapcast {

/// The JVM that a file is read for.
struct FlagFileContext {
  JvmLaunch machine;             ///< its flags are not looked at
  bool memory_is_known = false;  ///< otherwise the file may tell it
  bool cpus_are_known = false;
  /// Lines, or words of names, that choose among the file's JVMs and branches.
  std::vector<std::string> picks;
};

struct FlagFile {
  std::vector<std::string> flags;
  /// Every word that looks like a JVM flag or a heap size and is not used, and all that was assumed. Each
  /// begins with its file and line.
  std::vector<std::string> warnings;
  std::optional<Bytes> memory;  ///< where the file shows it, and the context did not
  std::optional<double> cpu_limit;
  std::vector<std::string> program;  ///< the main class and its arguments, where flags are among those
};

/// The options of the one JVM that a file describes: an argument file, script, unit, list of keys and values,
/// YAML, JSON, XML, a line of `ps`, or a JVM's own list of its flags. Nothing is run, and only variables that
/// the file itself sets are expanded. Throws InputError, with file and line, for a bad flag or a file with
/// several JVMs. If no file has that path, it may end in ":PICK,PICK...".
FlagFile interpret_flag_file(const std::string& path, FlagFileContext context);
/// Likewise for text. `path` names it in messages, and the files that it names are looked for beside it.
FlagFile interpret_flag_text(std::string_view text, const std::string& path, const FlagFileContext& context);

/// The flags alone, with the program behind them, without the warnings.
std::vector<std::string> read_flag_file(const std::string& path, int jdk);
std::vector<std::string> read_flag_text(std::string_view text, const std::string& path, int jdk);

}  // namespace heapcast
