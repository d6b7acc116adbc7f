#include "tools/formats/flags/script_reader.hpp"

#include <fmt/core.h>

#include "models/jvm/flag_table.hpp"
#include "models/jvm/flag_words.hpp"
#include "models/jvm/known_flags.hpp"
#include "tools/formats/flags/limits.hpp"
#include "tools/formats/flags/script_text.hpp"
#include "tools/formats/flags/script_words.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

using Assignment = Variables::Assignment;

constexpr std::size_t deepest_script = 4;

}  // namespace

void ScriptReader::read(const Traced& text, const std::string& name) {
  if (scripts_.size() == deepest_script)
    return ledger_.pass_over(text, "it lies too deep within other commands");
  scripts_.push_back({.name = name, .scope = variables_.scope, .is_shell = text.text.starts_with("#!")});
  run(steps_of(with_launching_functions_last(statements_of(text, ledger_)), ledger_));
  start_last();
  variables_.scope = scripts_.back().scope;
  scripts_.pop_back();
}

void ScriptReader::read_words(const TracedWords& words, const std::string& name) {
  scripts_.push_back({.name = name, .scope = variables_.scope});
  read_command(words, joined(words), true);
  scripts_.pop_back();
}

void ScriptReader::run(const std::vector<Step>& steps) {
  for (const Step& step : steps) {
    if (step.branches.empty()) {
      read_statement(step.text);
    } else {
      run_choice(step);
    }
  }
}

const Branch* ScriptReader::picked_branch(const Step& choice) {
  for (Pick& pick : picks_) {
    std::vector<const Branch*> named;
    for (const Branch& branch : choice.branches) {
      if (branch.whole.empty()) continue;
      const bool matches = is_digits(pick.text)
                               ? pick.is_line_within(ledger_.line_of(branch.whole.origin()),
                                                     ledger_.line_of(branch.whole.origins.back()))
                               : branch.whole.text.find(pick.text) != std::string::npos;
      if (matches) named.push_back(&branch);
    }
    if (named.size() != 1) continue;
    pick.used = true;
    return named.front();
  }
  return nullptr;
}

void ScriptReader::run_choice(const Step& choice) {
  const Branch* picked = picked_branch(choice);
  bool settled = false;
  bool in_doubt = false;
  for (const Branch& branch : choice.branches) {
    const int line = ledger_.line_of(branch.whole.origin());
    const std::optional<bool> taken = picked != nullptr ? &branch == picked
                                      : settled         ? false
                                                        : is_taken(choice, branch, variables_.inspection());
    if (taken == false) {
      ledger_.pass_over(
          branch.whole,
          picked != nullptr
              ? "another branch was chosen"
              : fmt::format("the branch of line {} is not taken, unless the environment says otherwise",
                            line));
      continue;
    }
    settled = taken.has_value();
    in_doubt = in_doubt || !settled;
    if (in_doubt) {
      ledger_.doubt(branch.whole,
                    fmt::format("the file does not tell whether the branch of line {} is taken", line),
                    false);
      variables_.branches.emplace_back(choice.branches.front().whole.origin(), branch.whole.origin());
    }
    run(branch.steps);
    if (in_doubt) variables_.branches.pop_back();
  }
}

void ScriptReader::read_statement(const Traced& statement) {
  Traced text = launcher_.without_version_prefix(statement);
  bool exported = scripts_.back().exports_all;
  if (text.text.starts_with("- ")) text = text.substr(2).trimmed();
  if (text.empty() || read_directive(text)) return;

  const std::size_t blank = text.text.find_first_of(" \t");
  const std::string first = text.text.substr(0, blank);
  const bool in_batch = is_one_of(to_lower(first), "set", "@set");
  if (in_batch ||
      is_one_of(first, "export", "ENV", "ARG", "local", "readonly", "declare", "typeset", "setenv")) {
    text = text.substr(blank).trimmed();
    exported =
        exported || in_batch || is_one_of(first, "export", "ENV", "setenv") || text.text.starts_with("-x ");
    if (text.text.size() > 3 && text.text[0] == '-' && text.text[2] == ' ') text = text.substr(3);
    if (in_batch && text.size() > 2 && text.text[0] == '"' && text.text.back() == '"')
      text = text.substr(1, text.size() - 2);
    const std::size_t name = variable_name_length(text.text);
    if (is_one_of(first, "ENV", "setenv") && name < text.size() && is_blank(text.text[name])) {
      text.text[name] = '=';
      if (read_assignment(text, true, true)) return;
    }
  } else if (text.text.starts_with("Environment=")) {
    text = text.substr(text.text.find('=') + 1);
    return read_command(shell_words(text), text, true);  // systemd expands nothing here
  }
  if (!read_assignment(text, exported, in_batch))
    read_command(shell_words(text, variables_.expansion()), text, exported);
}

/// Statements that are neither settings nor plain commands.
bool ScriptReader::read_directive(const Traced& text) {
  Script& script = scripts_.back();
  const std::string first = text.text.substr(0, text.text.find_first_of(" \t="));
  const Traced rest = text.substr(first.size() + 1).trimmed();
  if (is_one_of(to_lower(first), "echo", "@echo", "printf")) {
    ledger_.pass_over(text, "it is only printed");
  } else if (is_one_of(first, "ENTRYPOINT", "CMD", "ExecStart") &&
             (first == "ExecStart" || text.text[first.size()] != '=')) {
    script.started_last.push_back(text);
  } else if (is_one_of(first, ".", "source", "EnvironmentFile") && !rest.empty() &&
             !rest.text.starts_with('=')) {
    ledger_.note(text.origin(),
                 fmt::format("{} is not read, so any flags that it sets are missing", quote(rest.text)));
  } else if (first == "set" && is_one_of(rest.text, "-a", "+a", "-o allexport")) {
    script.exports_all = rest.text != "+a";
  } else if (first == "unset") {
    for (const Traced& name : shell_words(rest)) variables_.unset(name.text, text.origin());
  } else if (first == "eval") {
    read(expanded(rest.text.starts_with('"') && rest.text.find('"', 1) == rest.size() - 1
                      ? rest.substr(1, rest.size() - 2)
                      : rest,
                  variables_.expansion()),
         std::string(script.name));
  } else if (text.text.starts_with('[') && text.text.find_first_of("]\"' ") == text.size() - 1 &&
             text.size() < longest_name) {
    variables_.scope =
        Source{.scope = script.scope, .name = text.text.substr(1, text.size() - 2)}.full_name();
  } else {
    return false;
  }
  return true;
}

/// One name and its value: `X=...`, `X+=...`, `X=(...)`, `X = ...` or `$env:X = ...`. False for anything
/// else, and for a shell's line on which more follows.
bool ScriptReader::read_assignment(const Traced& text, bool exported, bool takes_rest) {
  const std::size_t start = text.text.starts_with("$env:") ? 5 : text.text.starts_with('$') ? 1 : 0;
  const std::string name =
      text.text.substr(start, variable_name_length(std::string_view(text.text).substr(start)));
  const std::size_t equals = text.text.find_first_not_of(" \t+:?", start + name.size());
  if (name.empty() || equals == std::string::npos || text.text[equals] != '=') return false;
  Traced raw = text.substr(equals + 1).trimmed();
  const bool spaced = is_blank(text.text[start + name.size()]);
  const bool is_list = text.text.compare(equals, 2, "=(") == 0;
  if (is_list) raw = raw.substr(1, raw.text.rfind(')') - 1);
  const TracedWords written = shell_words(raw);
  const bool goes_on = written.size() > 1 && !is_list && !spaced && !takes_rest;
  if (goes_on && (scripts_.back().is_shell || !is_one_unquoted_value(written))) return false;
  if (find_flag(name) != nullptr && !scripts_.back().is_shell) {  // the form of a .hotspotrc
    variables_.assign(scripts_.back().name, {text}, text, Assignment::append_word);
    return true;
  }

  Assignment how = text.text[equals - 1] != '+' ? Assignment::replace
                   : is_list || spaced          ? Assignment::append_word
                                                : Assignment::append;
  if (how == Assignment::replace && !is_list && take_own_name(raw, name)) how = Assignment::append;
  ShellValue value{.is_list = is_list};
  if (takes_rest && !raw.text.starts_with('"')) {
    value.text = expanded(raw, variables_.expansion());
  } else if (is_list || written.size() > 1) {
    value.text =
        joined(shell_words(raw, variables_.expansion())).behind(how == Assignment::append ? " " : "");
  } else if (const TracedWords one = shell_words(raw.behind("_="), variables_.expansion()); !one.empty()) {
    value.text = one.size() == 1 ? one.front().substr(2) : one.back();
  }
  variables_.assign(name, std::move(value), text, how);
  if (exported || start > 1) variables_.export_name(name);
  return true;
}

void ScriptReader::read_command(TracedWords words, const Traced& written, bool exported) {
  if (!words.empty() && words.front().text == "env") words.erase(words.begin());
  const auto launcher = find_launcher(words);
  const bool runs_java = launcher != words.end();
  std::map<std::string, Traced> prefixes;
  TracedWords others;
  for (auto word = words.cbegin(); word != launcher; ++word) {
    const std::size_t length = assigned_name_length(word->text);
    const std::string name = word->text.substr(0, length);
    if (length == 0 || (!runs_java && !others.empty())) {
      if (exported && variable_name_length(word->text) == word->size() &&
          (others.empty() && variables_.has(word->text))) {
        variables_.export_name(word->text);
      } else {
        others.push_back(*word);
      }
    } else if (runs_java && rank_of_variable(name) != command_line_rank) {
      prefixes[name] = word->substr(length + 1);
    } else {
      variables_.assign(name, {word->substr(length + 1)}, *word, Assignment::replace);
      if (exported) variables_.export_name(name);
    }
  }
  if (runs_java) {
    for (const Traced& word : words) ledger_.pass_over(word, "its java command is not the one that counts");
    read_labelled(others, "");  // such as the limits of `docker run`
    return variables_.run_java({launcher + 1, words.cend()}, written.origin(), prefixes);
  }
  read_labelled(others, scripts_.back().name);
}

/// Flags and sizes under the word before them: `key value`, `key: value`, `--option "key=value"`, or
/// `Picked up JAVA_TOOL_OPTIONS: ...`.
void ScriptReader::read_labelled(const TracedWords& words, const std::string& first_name) {
  std::string name = first_name;
  TracedWords list;
  const auto store = [&](const std::string& key, const Traced& value, bool is_one_flag) {
    // A key with one flag may be repeated, and any other counts for its last value.
    const bool adds = key == first_name || is_one_flag;
    variables_.assign(key, {value}, value, adds ? Assignment::append_word : Assignment::replace);
    variables_.export_name(key);
  };
  const auto end_list = [&] {
    if (!list.empty()) store(name, joined(list), list.size() == 1 || name.find('.') == std::string::npos);
    list.clear();
  };
  for (std::size_t i = 0; i < words.size(); ++i) {
    Traced word = words[i];
    const bool has_several = word.text.find_first_of(" \n") != std::string::npos;
    const bool starts_list =
        is_option_word(word.text) ||
        (i == 0 && (word.text.starts_with('-') || word.text.starts_with('+') || word.text.starts_with('@')));
    const bool is_others =
        (word.text.starts_with("--") || (word.size() == 2 && word.text[0] == '-' && word.text[1] > '9')) &&
        !starts_list;
    if (has_several && list.empty() && i > 0 && words[i - 1].text.ends_with('c') &&
        words[i - 1].text.starts_with('-') && words[i - 1].size() < 5) {
      read(word);  // sh -c
    } else if (starts_list || (!list.empty() && !is_others && word.text.find('=') == std::string::npos)) {
      const TracedWords pieces =
          has_several && !word.text.starts_with("-XX:On") && (list.empty() || !word.text.starts_with("-D"))
              ? shell_words(word)
              : TracedWords{word};
      list.insert(list.end(), pieces.begin(), pieces.end());
    } else if (!list.empty() && takes_next_word(list.back().text)) {
      list.push_back(word);
    } else {
      end_list();
      if (const std::string key = take_keys(word); !key.empty()) name = key;
      if (holds_flags(word.text) || is_unexpanded_variable(word.text)) {
        list = shell_words(word);
      } else if (is_digits(word.text.substr(0, 1)) &&
                 quantity_named(variables_.scope, name) != Quantity::none) {
        variables_.assign(name, {word}, word, Assignment::replace);
      } else if (!word.empty() && !is_one_of(word.text, "=", ":", "+=", "|", ">", ">-", "|-") &&
                 word.size() < longest_name / 2) {
        // `jps -v` tells JVMs of one name apart by their numbers.
        name = (i == 1 && is_digits(words[0].text) ? words[0].text + ' ' : "") +
               word.text.substr(0, word.text.find_last_not_of(':') + 1);
        if (name == "-m" && is_one_of(words[0].text, "docker", "podman")) name = "--memory";
      }
    }
  }
  end_list();
}

void ScriptReader::start_last() {
  TracedWords entry;  // a Dockerfile's CMD goes behind its ENTRYPOINT
  const std::vector<Traced> commands = std::move(scripts_.back().started_last);
  for (const Traced& text : commands) {
    const Traced rest = text.substr(text.text.find_first_of(" \t=")).substr(1).trimmed();
    if (text.text.starts_with("ExecStart")) {
      Expansion expansion = variables_.expansion();
      expansion.braces_keep_whole = true;
      read_command(shell_words(rest.substr(rest.text.starts_with('-') ? 1 : 0), expansion), text, true);
    } else if (!rest.text.starts_with('[')) {
      read(rest);
    } else {
      const TracedWords words = shell_words(rest.substr(1, rest.text.rfind(']') - 1));
      entry.insert(text.text.starts_with("CMD") ? entry.end() : entry.begin(), words.begin(), words.end());
    }
  }
  for (auto word = find_launcher(entry); word != entry.end(); ++word) {
    if (word->text.find('$') == std::string::npos ||
        !(holds_flags(word->text) || is_unexpanded_variable(word->text)))
      continue;
    ledger_.refuse(
        word->origin(),
        fmt::format(
            "java would not start: no shell expands {} in a list; write the command without the brackets",
            quote(word->text)));
  }
  if (!entry.empty()) read_command(entry, entry.front(), true);
}

}  // namespace heapcast::flag_file
