#pragma once

#include <map>
#include <optional>
#include <string>

#include "tools/formats/flags/ledger.hpp"

namespace heapcast::flag_file {

/// Whether the word is `java`, a path to it, or a variable that is named as if it held that.
bool is_launcher_word(std::string_view word);
/// Whether all words of the text are spelt as in a .hotspotrc: +UseG1GC, MaxHeapSize=1g.
bool is_settings_file(std::string_view text);

struct JavaCommand {
  TracedWords options;
  TracedWords program;  ///< the jar, module or main class, and its arguments
};

/// The rules by which `java` and the JVM read their options, with the files that those name.
class Launcher {
 public:
  Launcher(Ledger& ledger, int jdk) : ledger_(ledger), jdk_(jdk) {}

  /// The words after `java`.
  JavaCommand read_command(const TracedWords& words);
  /// The JVM's options in a list that some other program passes on, which may hold that program's own too.
  TracedWords read_list(const TracedWords& words);
  /// The same for a variable, which may be one of the three that the JVM reads by itself.
  TracedWords read_variable(const std::string& name, const TracedWords& words);

  /// Splits as for `java @file`, and also takes the version prefixes of an options file.
  TracedWords argument_file_words(const Traced& text);
  /// Splits as for -XX:Flags=file, and gives each word its "-XX:".
  TracedWords settings_file_words(const Traced& text);
  /// Takes "8:", "8-13:" or "14-:" off the line. Nothing is left if it is meant for other JDKs.
  Traced without_version_prefix(const Traced& line);

 private:
  const TracedWords* file_named_by(const Traced& word);
  TracedWords with_files_read(const TracedWords& words, bool for_launcher);
  void pass_over_arguments(const TracedWords& program);

  Ledger& ledger_;
  int jdk_;
  std::map<std::string, TracedWords> files_;
  std::size_t letters_from_files_ = 0;
};

/// JAVA_TOOL_OPTIONS is 1 and JDK_JAVA_OPTIONS 2, which come before the command line's 3; _JAVA_OPTIONS is 4.
int rank_of_variable(std::string_view name);
constexpr int command_line_rank = 3;

}  // namespace heapcast::flag_file
