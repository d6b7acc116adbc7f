#include "tools/formats/flags/script_words.hpp"

#include <algorithm>
#include <iterator>

#include "models/jvm/flag_table.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/known_flags.hpp"
#include "tools/formats/flags/launcher.hpp"
#include "tools/formats/flags/ledger.hpp"
#include "tools/formats/flags/script_text.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {

std::size_t assigned_name_length(std::string_view word) {
  const std::size_t length = variable_name_length(word);
  return word.substr(length).starts_with('=') ? length : 0;
}

bool is_option_word(std::string_view word) {
  // -p and -m are far more often some other program's.
  return (is_java_option(word) && word.size() > 2) || word.starts_with("-J-") || resembles_jvm_flag(word);
}

bool take_own_name(Traced& value, const std::string& name) {
  const std::size_t start = value.text.starts_with('"') ? 1 : 0;
  for (const std::string& use : {'$' + name + ' ', "${" + name + "} ", '%' + name + "% "}) {
    if (value.text.compare(start, use.size(), use) != 0) continue;
    value = value.substr(0, start) += value.substr(start + use.size() - 1);
    return true;
  }
  return false;
}

TracedWords::const_iterator find_launcher(const TracedWords& words) {
  const auto launcher = std::ranges::find_if(words, [](const Traced& word) {
    return is_launcher_word(word.text) || (holds_flags(word.text) && assigned_name_length(word.text) == 0);
  });
  if (launcher == words.end() || !is_launcher_word(launcher->text) || launcher + 1 == words.end())
    return words.end();
  const auto only_names_it = [](const Traced& word) {
    return is_one_of(word.text, "grep", "pgrep", "pkill", "killall", "which", "type", "command", "install",
                     "ln", "cd");
  };
  const std::string& next = launcher[1].text;
  const bool is_started = is_option_word(next) || is_unexpanded_variable(next) || next.starts_with('@') ||
                          launcher == words.begin() || launcher[-1].text == "exec";
  return is_started && std::none_of(words.begin(), launcher, only_names_it) ? launcher : words.end();
}

bool is_one_unquoted_value(const TracedWords& words) {
  return is_launcher_word(words[0].text) || words[1].text.starts_with('-') ||
         (find_flag(words[1].text.substr(0, words[1].text.find('='))) != nullptr);
}

std::vector<Statement> with_launching_functions_last(const std::vector<Statement>& statements) {
  std::vector<Statement> others;
  std::vector<Statement> last;
  std::vector<Statement> body;
  int depth = 0;
  const auto launches = [](const Statement& statement) {
    const std::string& text = statement.text.text;
    return text.find(" -jar ") != std::string::npos || text.find(" -cp ") != std::string::npos ||
           text.find(" -classpath ") != std::string::npos;
  };
  for (const Statement& statement : statements) {
    const std::string& text = statement.text.text;
    const bool defines = text.ends_with("() {") || text.ends_with("(){") || text.ends_with(" ()") ||
                         text.starts_with("function ") ||
                         (text.ends_with("()") && variable_name_length(text) + 2 == text.size());
    (body.empty() && !defines ? others : body).push_back(statement);
    if (body.empty()) continue;
    depth += (text.ends_with('{') || text.starts_with("{ ") ? 1 : 0) - (text.starts_with('}') ? 1 : 0);
    if (depth > 0 || (defines && body.size() == 1)) continue;
    std::ranges::move(body, std::back_inserter(std::ranges::any_of(body, launches) ? last : others));
    body.clear();
    depth = 0;
  }
  for (const auto* part : {&body, &last}) others.insert(others.end(), part->begin(), part->end());
  return others;
}

std::string take_keys(Traced& word) {
  std::string key;
  std::size_t start = 0;
  for (std::size_t equals = word.text.find('='); equals != std::string::npos;
       equals = word.text.find('=', start)) {
    const std::string candidate = word.text.substr(start, equals - start);
    if (candidate.find(' ') != std::string::npos || holds_flags(candidate) ||
        (!key.empty() && candidate.starts_with('-')))
      break;
    key = candidate.substr(candidate.starts_with("-D") ? 2 : 0);
    start = equals + 1;
  }
  word = word.substr(start);
  return key;
}

}  // namespace heapcast::flag_file
