#include "tools/formats/flags/launcher.hpp"

#include <fmt/core.h>

#include <utility>

#include "models/jvm/flag_table.hpp"
#include "models/jvm/flag_value.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/known_flags.hpp"
#include "sim/core/input_error.hpp"
#include "tools/formats/flags/limits.hpp"
#include "tools/formats/flags/script_text.hpp"
#include "tools/formats/flags/setting_names.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::flag_file {
namespace {

bool looks_like_program(std::string_view word) {
  if (word.starts_with('-') || word.find('=') != std::string_view::npos || resembles_jvm_flag(word))
    return false;
  if (word.ends_with(".jar") || word.ends_with(".war") || word.ends_with(".java")) return true;
  const std::string_view last = word.substr(word.rfind('.') + 1);
  return !last.empty() && last[0] >= 'A' && last[0] <= 'Z' && variable_name_length(last) == last.size();
}

/// "+UseG1GC", "-UseG1GC" or "MaxHeapSize=1g"
bool is_bare_setting(std::string_view word) {
  const bool has_sign = word.starts_with('+') || word.starts_with('-');
  const std::size_t equals = word.find('=');
  return has_sign == (equals == std::string_view::npos) &&
         is_flag_of_some_jdk(word.substr(0, equals).substr(has_sign ? 1 : 0));
}

/// `ps` shows -XX:OnOutOfMemoryError="kill -9 %p" without its quotes; this makes it one word again.
TracedWords with_error_hooks_joined(const TracedWords& words) {
  TracedWords whole;
  bool in_hook = false;
  for (const Traced& word : words) {
    in_hook = in_hook && !is_java_option(word.text) && !looks_like_program(word.text);
    if (in_hook) {
      whole.back() += word.behind(" ");
    } else {
      whole.push_back(word);
      in_hook = word.text.starts_with("-XX:On") && word.text.find("Error=") != std::string::npos &&
                word.text.find(' ') == std::string::npos;
    }
  }
  return whole;
}

/// Reads the quoted text that begins at `place`, and returns the place of its last letter.
std::size_t read_launcher_quote(const Traced& text, std::size_t place, Traced& word, Ledger& ledger) {
  const std::size_t open = place;
  for (++place; place < text.size() && text.text[place] != '\n'; ++place) {
    char letter = text.text[place];
    if (letter == text.text[open]) return place;
    if (letter == '\\' && place + 1 < text.size()) {
      letter = text.text[++place];
      if (letter == '\n') {
        while (place + 1 < text.size() && is_blank(text.text[place + 1])) ++place;
        continue;
      }
    }
    word.push(letter, text.origins[place]);
  }
  ledger.note(text.origins[open],
              fmt::format("a {} is never closed; as for java, it ends with its line", text.text[open]));
  return place - 1;
}

}  // namespace

bool is_launcher_word(std::string_view word) {
  if (is_java_launcher(word))
    return word.find_first_of("=\n") == std::string_view::npos && !word.starts_with('-');
  if (!is_unexpanded_variable(word) || word.size() > longest_name) return false;
  static const NameWords of_launcher{"bin",  "binary",  "cmd",     "command", "exe",  "exec",
                                     "java", "javacmd", "runjava", "v",       "which"};
  const NameWords words = words_of_name(word);
  return to_lower(word).find("java") != std::string::npos && is_within(words, of_launcher);
}

bool is_settings_file(std::string_view text) {
  bool any = false;
  for (const std::string& line : split(text, '\n')) {
    for (const std::string& piece : split(line.substr(0, line.find('#')), ' ')) {
      const std::string_view word = trim(piece);
      if (word.empty()) continue;
      if (!is_bare_setting(word) && !word.starts_with('+')) return false;
      any = any || is_bare_setting(word);
    }
  }
  return any;
}

int rank_of_variable(std::string_view name) {
  if (name == "JAVA_TOOL_OPTIONS") return 1;
  if (name == "JDK_JAVA_OPTIONS") return 2;
  return name == "_JAVA_OPTIONS" ? command_line_rank + 1 : command_line_rank;
}

Traced Launcher::without_version_prefix(const Traced& line) {
  const std::string_view text = line.text;
  const std::size_t colon = text.find_first_not_of("0123456789-");
  if (colon == std::string_view::npos || !is_digits(text.substr(0, 1)) ||
      !text.substr(colon).starts_with(":-"))
    return line;
  const std::string_view range = text.substr(0, colon);
  const std::size_t dash = range.find('-');
  const auto first = parse_flag_number(range.substr(0, dash));
  const auto last = dash == std::string_view::npos ? first : parse_flag_number(range.substr(dash + 1));
  if (jdk_ >= first.value_or(0) && jdk_ <= last.value_or(jdk_)) return line.substr(colon + 1);
  ledger_.pass_over(line, fmt::format("the line is for other JDKs than {}", jdk_));
  return {};
}

TracedWords Launcher::argument_file_words(const Traced& text) {
  TracedWords words;
  Traced word;
  const auto skip_line = [&](std::size_t& place) {
    const std::size_t start = std::exchange(place, std::min(text.text.find('\n', place), text.size()));
    return text.substr(start, place - start);
  };
  for (std::size_t place = 0; place <= text.size(); ++place) {
    const char letter = place < text.size() ? text.text[place] : '\n';
    if (letter == '#') {
      ledger_.pass_over(word, "java drops a word that is followed by a # without a space");
      word = {};
      ledger_.ignore(skip_line(place));
    } else if (is_quote(letter)) {
      place = read_launcher_quote(text, place, word, ledger_);
    } else if (!is_blank(letter)) {
      word.push(letter, text.origins[place]);
    } else if (!word.empty()) {
      words.push_back(without_version_prefix(std::exchange(word, {})));
      if (!words.back().empty()) continue;
      words.pop_back();
      ledger_.pass_over(skip_line(place), fmt::format("the line is for other JDKs than {}", jdk_));
    }
  }
  return words;
}

TracedWords Launcher::settings_file_words(const Traced& text) {
  TracedWords words = argument_file_words(text);
  for (Traced& word : words) word = word.behind("-XX:");
  return words;
}

/// Null if it names none, or one of the JVM's own that is not at hand, which `Jvm` warns of.
const TracedWords* Launcher::file_named_by(const Traced& word) {
  const bool for_launcher = word.text.starts_with('@');
  const bool for_jvm = word.text.starts_with("-XX:Flags=") || word.text.starts_with("-XX:VMOptionsFile=");
  if (!for_jvm && (!for_launcher || word.size() == 1 || word.text[1] == '@' || word.text[1] == '{'))
    return nullptr;
  if (const auto read = files_.find(word.text); read != files_.end()) return &read->second;
  const std::string name = word.text.substr(for_launcher ? 1 : word.text.find('=') + 1);
  const std::string& from = ledger_.path_of(word.origin());
  const std::string path =
      name.starts_with('/') ? name : from.substr(0, from.rfind('/') + 1) + (name == "-" ? "./-" : name);
  if (for_jvm && !file_exists(path)) return nullptr;
  if (files_.size() == most_named_files)
    ledger_.refuse(word.origin(), fmt::format("more than {} argument files", most_named_files));
  if (for_launcher && jdk_ == jdk_before_unified_logs)
    ledger_.note(
        word.origin(),
        fmt::format("JDK 8 would not start with {:.80}: its java reads no argument files", word.text));
  std::string content;
  try {
    content = read_text_file(path, largest_file);
  } catch (const InputError& error) {
    ledger_.refuse(word.origin(), error.what());
  }
  const Traced text = ledger_.add_file(path, content);
  return &(files_[word.text] =
               word.text.starts_with("-XX:Flags=") ? settings_file_words(text) : argument_file_words(text));
}

/// One pass reads the launcher's @files, and the next the JVM's own.
TracedWords Launcher::with_files_read(const TracedWords& words, bool for_launcher) {
  TracedWords all;
  TracedWords settings;  // these come first, wherever their file is named
  bool at_program = false;
  for (const Traced& word : words) {
    const TracedWords* file =
        !at_program && word.text.starts_with('@') == for_launcher ? file_named_by(word) : nullptr;
    if (file == nullptr) {
      at_program =
          at_program || (looks_like_program(word.text) && !all.empty() && !takes_next_word(all.back().text));
      all.push_back(word);
      continue;
    }
    ledger_.use(word);
    for (const Traced& inner : *file) {
      if ((letters_from_files_ += inner.size()) > most_expanded_letters)
        ledger_.refuse(word.origin(), "its argument files expand too far");
      if (inner.text.starts_with('@'))
        ledger_.refuse(inner.origin(), "an argument file cannot name another, as with " + quote(inner.text));
      (word.text.starts_with("-XX:Flags=") ? settings : all).push_back(inner);
    }
  }
  all.insert(all.begin(), settings.begin(), settings.end());
  return all;
}

void Launcher::pass_over_arguments(const TracedWords& program) {
  for (const Traced& word : program) {
    ledger_.pass_over(word, fmt::format("it comes after {}, so it goes to the program and not to the JVM",
                                        quote(program.front().text)));
  }
}

JavaCommand Launcher::read_command(const TracedWords& words) {
  const TracedWords all = with_error_hooks_joined(with_files_read(words, true));
  const auto program = all.begin() + static_cast<std::ptrdiff_t>(end_of_jvm_options(texts_of(all)));
  JavaCommand command{with_files_read({all.begin(), program}, false), {program, all.end()}};
  std::erase_if(command.options, [](const Traced& word) { return word.text == "-jar"; });
  for (const Traced& word : command.options) {
    if (!word.text.starts_with("-X") || word.text.starts_with("-XX:On") ||
        word.text.find(" -") == std::string::npos)
      continue;
    ledger_.refuse(
        word.origin(),
        fmt::format(
            "java would not start: {} reaches it as one word; take the quotes off it, or off its variable",
            quote(word.text)));
  }
  if (program != all.end() && resembles_jvm_flag(program->text))
    command.options.push_back(*program);  // to be refused
  pass_over_arguments(command.program);
  return command;
}

TracedWords Launcher::read_list(const TracedWords& words) {
  TracedWords plain;
  for (const Traced& word : words) {
    // Launchers that take options of their own strip -J from those for the JVM.
    plain.push_back(word.text.starts_with("-J-") ? word.substr(2)
                    : is_bare_setting(word.text) ? word.behind("-XX:")
                                                 : word);
  }
  const TracedWords all = with_error_hooks_joined(with_files_read(plain, true));
  TracedWords options;
  for (auto word = all.begin(); word != all.end(); ++word) {
    const std::string& text = word->text;
    const bool after_other =
        word != all.begin() && word[-1].text.starts_with('-') && !is_java_option(word[-1].text);
    const bool ends = is_one_of(text, "-m", "--module") || (looks_like_program(text) && !after_other);
    if (ends && (!options.empty() || (word != all.begin() && word[-1].text == "-jar"))) {
      pass_over_arguments({word, all.end()});
      break;
    }
    if (takes_next_word(text)) {
      if (++word == all.end()) break;
      // An option whose value is on another line goes, as that value does.
      if (ledger_.line_of(word[-1].origin()) == ledger_.line_of(word->origin()))
        options.insert(options.end(), word - 1, word + 1);
    } else if (resembles_jvm_flag(text) || is_unexpanded_variable(text) ||
               (is_java_option(text) && text != "-jar")) {
      options.push_back(*word);
    } else if (!text.empty() && flag_begins_at(text, 0)) {
      ledger_.pass_over(*word, "it is not an option of java");
    } else if (text.starts_with('-') && text.size() > 2 && text != "-jar") {
      ledger_.note(word->origin(), fmt::format("{} is not an option of java, and is ignored", quote(text)));
    }
  }
  return with_files_read(options, false);
}

TracedWords Launcher::read_variable(const std::string& name, const TracedWords& words) {
  const int rank = rank_of_variable(name);
  if (rank == rank_of_variable("JDK_JAVA_OPTIONS") && jdk_ == jdk_before_unified_logs) {
    for (const Traced& word : words) ledger_.pass_over(word, "JDK 8 does not read JDK_JAVA_OPTIONS");
    return {};
  }
  for (const Traced& word : words) {
    const std::string& text = word.text;
    const bool launchers_own = is_one_of(text, "-server", "-client", "-cp", "-classpath") ||
                               text.starts_with('@') || text.starts_with("-mx") || text.starts_with("-ms");
    if (rank != command_line_rank && (text == "-jar" || (launchers_own && name != "JDK_JAVA_OPTIONS")))
      ledger_.note(word.origin(),
                   fmt::format("the JVM would not start with {} in {}; it belongs on the command line",
                               quote(text), name));
  }
  return read_list(words);
}

}  // namespace heapcast::flag_file
