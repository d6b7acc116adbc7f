#include "tools/formats/flags/flag_file.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "models/jvm/flag_others.hpp"
#include "models/jvm/flag_set.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "tools/formats/flags/script_text.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast {
namespace flag_file {

using Words = std::vector<std::string>;

constexpr Bytes largest_file = mib(1);
constexpr std::size_t most_words = 10000;
constexpr int most_argument_files = 16;

/// Options that stand together in the file.
struct Source {
  int line = 0;
  Words words;
  std::string variable;  ///< that holds them, if any
  int branch = 0;        ///< how many `else`s came before
};

template <class... Names>
bool is_one_of(std::string_view word, Names... names) {
  return ((word == names) || ...);
}

bool holds_flags(const Words& words) {
  return std::any_of(words.begin(), words.end(), resembles_jvm_flag);
}

/// Takes "8:", "8-13:" or "14-:" off the line, and says whether the line is meant for this JDK.
bool take_version_prefix(std::string_view& line, int jdk) {
  const auto colon = line.find_first_not_of("0123456789-");
  if (colon == 0 || colon == std::string_view::npos || line[0] == '-' ||
      !line.substr(colon).starts_with(":-"))
    return true;
  const auto range = line.substr(0, colon);
  line.remove_prefix(colon + 1);
  const auto dash = range.find('-');
  const auto first = parse_flag_number(range.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : parse_flag_number(range.substr(dash + 1));
  return jdk >= first.value_or(0) && jdk <= last.value_or(jdk);
}

/// Also splits the lists of a Dockerfile or of YAML: ["java", "-Xmx1g"].
Words words_of(std::string_view statement) {
  Words words = split_flags(statement);
  if (statement.find("[\"") == std::string_view::npos) return words;
  std::string plain;
  for (std::size_t i = 0; i < statement.size(); ++i) {
    const bool after_item = i > 0 && statement[i - 1] == '"' && (statement[i] == ',' || statement[i] == ']');
    plain += after_item || statement.substr(i).starts_with("[\"") ? ' ' : statement[i];
  }
  return split_flags(plain);
}

/// `ps` shows -XX:OnOutOfMemoryError="kill -9 %p" without its quotes; this makes it one word again.
Words with_error_hooks_joined(const Words& words) {
  Words joined;
  bool in_hook = false;
  for (const auto& word : words) {
    in_hook = in_hook && !word.starts_with("-X") && !word.starts_with("-D");
    if (in_hook) {
      joined.back() += ' ' + word;
    } else {
      joined.push_back(word);
      in_hook = word.starts_with("-XX:On") && word.find(' ') == std::string::npos;
    }
  }
  return joined;
}

class Reader {
 public:
  Reader(std::string path, int jdk, bool nested) : path_(std::move(path)), jdk_(jdk), nested_(nested) {}

  Words read(std::string_view text) {
    const auto lines = script_lines(text);
    for (const auto& line : lines) at_line(line.number, [&] { read_statement(line.text); });
    if (!lines.empty() && !understood_) {
      throw InputError(
          fmt::format("{}: found no JVM flags; expected words such as -Xmx4g or a java command", path_));
    }
    const auto sources = chosen_sources();
    Words words;
    for (const auto& source : sources) words.insert(words.end(), source.words.begin(), source.words.end());
    if (words.size() > most_words) throw InputError(fmt::format("{}: more than {} flags", path_, most_words));
    const bool lenient = std::count(words.begin(), words.end(), "-XX:+IgnoreUnrecognizedVMOptions") > 0;
    for (const auto& source : sources) at_line(source.line, [&] { check(source.words, lenient); });
    words.insert(words.end(), misplaced_.begin(), misplaced_.end());
    return words;
  }

 private:
  template <class Step>
  void at_line(int number, const Step& step) {
    line_ = number;
    try {
      step();
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}:{}: {}", path_, number, error.what()));
    }
  }

  /// What is wrong with a word by itself, whatever flags may be added later.
  void check(const Words& words, bool lenient) const {
    Words launch{std::string(unlock_word(FlagKind::experimental)),
                 std::string(unlock_word(FlagKind::diagnostic)),
                 lenient ? "-XX:+IgnoreUnrecognizedVMOptions" : ""};
    for (const auto& word : words) {
      const auto name = flag_name_of(word);
      const bool replaceable = !other_collector(name).empty() || word.find('$') != std::string::npos;
      if (resembles_jvm_flag(word) && !replaceable) launch.push_back(word);
    }
    if (launch.size() > 3) read_flags(jdk_, launch);
  }

  void read_statement(std::string_view statement) {
    statement = trim(statement);
    if (!take_version_prefix(statement, jdk_)) {
      understood_ = true;
      return;
    }
    used_.clear();
    const std::string expanded = variables_.expand(statement, used_);
    if ((expanded_bytes_ += std::ssize(expanded)) > 8 * largest_file.count())
      throw InputError("its variables expand too far");
    Words words = words_of(expanded);
    if (words.empty()) return;
    if (is_one_of(words[0], "else", "elif") || statement.ends_with(';')) ++branch_;
    if (is_one_of(words[0], "if", "elif", "[", "[[", "while", "case")) return;
    const auto is_preamble = [](const std::string& word) {
      return is_one_of(to_lower(word), "then", "else", "export", "set", "env", "local", "readonly", "declare",
                       "-");
    };
    words.erase(words.begin(), std::find_if_not(words.begin(), words.end(), is_preamble));
    if (words.empty() || words[0] == "echo") return;

    if (!read_command(words) && !read_assignment(words)) read_loose_words(words);
  }

  bool read_command(Words words) {
    const auto is_launcher = [](std::string_view word) {
      return is_java_launcher(word) ||
             is_one_of(word, "$JAVA", "${JAVA}", "$JAVACMD", "%JAVA%", "ExecStart=java");
    };
    const auto launcher = std::find_if(words.begin(), words.end(), is_launcher);
    if (words[0].starts_with('-') || launcher == words.end() || launcher + 1 == words.end()) return false;
    for (auto word = words.begin(); word != launcher; ++word) read_assignment({*word});

    Words rest;
    for (auto word = launcher + 1; word != words.end(); ++word) {
      // A quoted variable arrives as one word.
      const bool several = word->starts_with('-') && word->find(" -X") != std::string::npos;
      const Words pieces = word->starts_with('@') ? argument_file(word->substr(1))
                           : several              ? split_flags(*word)
                                                  : Words{*word};
      rest.insert(rest.end(), pieces.begin(), pieces.end());
    }
    understood_ = true;
    if (!holds_flags(rest)) return true;  // such as `java -version`
    rest = with_error_hooks_joined(rest);
    const auto program = rest.begin() + static_cast<std::ptrdiff_t>(end_of_jvm_options(rest));
    misplaced_ = holds_flags({program, rest.end()}) ? Words(program, rest.end()) : Words();
    rest.erase(program, rest.end());
    std::erase(rest, "-jar");
    if (command_ && command_->words != rest) {
      throw InputError(fmt::format(
          "a second java command, with other flags than that of line {}; keep only one", command_->line));
    }
    command_ = Source{line_, rest};
    forget_used_variables();
    return true;
  }

  Words argument_file(const std::string& name) {
    if (++argument_files_ > most_argument_files)
      throw InputError(fmt::format("more than {} argument files", most_argument_files));
    if (nested_) throw InputError("an argument file cannot name another, as with @" + name);
    const std::string path = name.starts_with('/') ? name : path_.substr(0, path_.rfind('/') + 1) + name;
    return Reader(path, jdk_, true).read(read_text_file(path, largest_file));
  }

  bool read_assignment(Words words) {
    if (words[0].starts_with("Environment=")) words[0].erase(0, words[0].find('=') + 1);
    const std::string name = words[0].substr(0, variable_name_length(words[0]));
    const bool appends = words[0].substr(name.size()).starts_with("+=");
    if (name.empty() || (!appends && !words[0].substr(name.size()).starts_with('='))) return false;
    if (find_flag(name) != nullptr) {  // the form of a .hotspotrc
      read_loose_words({"-XX:" + words[0]});
      return true;
    }
    words[0].erase(0, words[0].find('=') + 1);
    if (appends) words.insert(words.begin(), variables_.expand('$' + name, used_));
    std::string value = join(words, " ");
    if (const auto own = value.find_first_not_of(' '); own != std::string::npos && value[own] == '(') {
      value = value.substr(own + 1, value.rfind(')') - own - 1);  // an array
    }
    variables_.set(name, value);

    Words options = value.find('-') == std::string::npos ? Words() : split_flags(value);
    // In X="$X -Xmx1g" the earlier value is the caller's to supply.
    std::erase_if(options, [&](const auto& word) { return word == '$' + name || word == "${" + name + "}"; });
    const auto earlier =
        std::find_if(loose_.begin(), loose_.end(), [&](const auto& old) { return old.variable == name; });
    if (earlier != loose_.end() && earlier->branch != branch_ && earlier->words != options) {
      throw InputError(
          fmt::format("{} is also set in another branch, on line {}; keep the one that applies, or pass "
                      "the running JVM's line from `ps`",
                      name, earlier->line));
    }
    if (earlier != loose_.end()) loose_.erase(earlier);
    if (!holds_flags(options) || read_command(options)) return true;
    forget_used_variables();
    variables_.set(name, join_flags(options) == join(options, " ") ? join(options, " ") : value);
    add_loose({line_, options_among(options), name, branch_});
    return true;
  }

  /// A list of options, perhaps behind a label, as in "Picked up JAVA_TOOL_OPTIONS: ..." or a line of `jps
  /// -v`.
  void read_loose_words(Words words) {
    if (words[0].starts_with('+') && find_flag(words[0].substr(1)) != nullptr) words[0].insert(0, "-XX:");
    if (words[0].starts_with('-') && find_flag(words[0].substr(1)) != nullptr) words[0].insert(0, "-XX:");
    if (words[0].starts_with('@') && words.size() == 1) words = argument_file(words[0].substr(1));
    if (words.empty()) return;
    if (!words[0].starts_with('-') || words[0].find(" -X") != std::string::npos) {
      if (words.back().find(" -X") != std::string::npos) words = split_flags(words.back());
      if (!holds_flags(words)) return;
    }
    forget_used_variables();
    add_loose({line_, options_among(words)});
  }

  /// An option whose value is on another line goes, as that value does.
  static Words options_among(const Words& all) {
    const Words words = with_error_hooks_joined(all);
    Words options;
    for (std::size_t i = 0; i < words.size() && words[i] != "-m"; ++i) {
      if (takes_next_word(words[i])) {
        if (++i < words.size()) options.insert(options.end(), {words[i - 1], words[i]});
      } else if (resembles_jvm_flag(words[i]) || is_unexpanded_variable(words[i]) ||
                 (words[i].starts_with('-') && words[i] != "-jar")) {
        options.push_back(words[i]);
      }
    }
    return options;
  }

  void add_loose(Source source) {
    if (loose_.size() == most_words) throw InputError(fmt::format("more than {} flags", most_words));
    understood_ = true;
    loose_.push_back(std::move(source));
  }

  /// Their flags now stand where they were used.
  void forget_used_variables() {
    for (const auto& name : used_)
      std::erase_if(loose_, [&](const Source& source) { return source.variable == name; });
  }

  /// Beside a command, only the variables that the JVM reads by itself count, in the order in which it reads
  /// them.
  std::vector<Source> chosen_sources() const {
    std::vector<Source> sources;
    const auto add_if = [&](const auto& wanted) {
      std::copy_if(loose_.begin(), loose_.end(), std::back_inserter(sources),
                   [&](const auto& s) { return wanted(s.variable); });
    };
    add_if([](const auto& name) { return name == "JAVA_TOOL_OPTIONS"; });
    add_if([](const auto& name) { return name == "JDK_JAVA_OPTIONS"; });
    add_if([&](const auto& name) {
      return name.empty() ||
             (!command_ && !is_one_of(name, "JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
    });
    if (command_) sources.push_back(*command_);
    add_if([](const auto& name) { return name == "_JAVA_OPTIONS"; });
    return sources;
  }

  std::string path_;
  int jdk_;
  bool nested_;
  int line_ = 0;
  int branch_ = 0;
  int argument_files_ = 0;
  bool understood_ = false;
  std::int64_t expanded_bytes_ = 0;
  ScriptVariables variables_;
  Words used_;  ///< the variables in the current statement
  std::vector<Source> loose_;
  std::optional<Source> command_;
  Words misplaced_;  ///< the program and its arguments, kept if flags are among them, so that `Jvm` warns of
                     ///< those
};

}  // namespace flag_file

std::vector<std::string> read_flag_file(const std::string& path, int jdk) {
  return read_flag_text(read_text_file(path, flag_file::largest_file), path, jdk);
}

std::vector<std::string> read_flag_text(std::string_view text, const std::string& path, int jdk) {
  if (trim(text).empty()) throw InputError(path + ": the file is empty; for no flags, pass --jvm-flags=\"\"");
  return flag_file::Reader(path, jdk, false).read(text);
}

}  // namespace heapcast
