#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace heapcast {

/// The JVM options in an argument file, an options file with version prefixes ("14-:-XX:+UseG1GC", which
/// `jdk` selects among), a start script, an environment file or a line of `ps`. Nothing is run, and only
/// variables that the file itself sets are expanded. Throws InputError, with file and line, for a bad flag or
/// an ambiguous file.
std::vector<std::string> read_flag_file(const std::string& path, int jdk);

/// Likewise for text. `path` names it in messages, and `@files` are looked for beside it.
std::vector<std::string> read_flag_text(std::string_view text, const std::string& path, int jdk);

}  // namespace heapcast
