#include "tools/formats/flags/variables.hpp"

#include <fmt/core.h>

#include <utility>

#include "models/jvm/flag_words.hpp"
#include "tools/formats/flags/limits.hpp"
#include "tools/support/text.hpp"

namespace heapcast::flag_file {
namespace {

/// Some programs part a list with commas or semicolons: -Xms1g,-Xmx2g.
TracedWords words_of_value(Traced value) {
  for (std::size_t i = 1; i + 1 < value.size(); ++i) {
    if ((value.text[i] == ',' || value.text[i] == ';') && value.text[i + 1] == '-' &&
        flag_begins_at(value.text, i + 1))
      value.text[i] = ' ';
  }
  return shell_words(value);
}

bool holds_gc_words(std::string_view text) {
  return text.find("-Xm") != std::string_view::npos || text.find("-XX:") != std::string_view::npos;
}

}  // namespace

const ShellValue* Variables::find(const std::string& name, bool hands_on) {
  const auto found = variables_.find(name);
  if (found == variables_.end() || found->second.written.empty()) return nullptr;
  Variable& variable = found->second;
  if ((expanded_letters_ += variable.value.text.size()) > most_expanded_letters)
    ledger_.refuse(variable.origin, "its variables expand to more than 4 MiB");
  variable.handed_on = variable.handed_on || hands_on;
  return &variable.value;
}

Expansion Variables::expansion() {
  return {.find = [this](const std::string& name) { return find(name, true); },
          .assign = [this](const std::string& name,
                           const Traced& value) { assign(name, {value}, value, Assignment::replace); }};
}

Expansion Variables::inspection() {
  return {.find = [this](const std::string& name) { return find(name, false); }};
}

void Variables::check_rival_branch(const std::string& name, const Variable& old, const Traced& written) {
  const auto [ours, theirs] = std::ranges::mismatch(branches, old.branches);
  if (ours == branches.end() || theirs == old.branches.end() || ours->first != theirs->first ||
      written.text == old.written.text)
    return;
  const int line = ledger_.line_of(old.written.origin());
  const int other = ledger_.line_of(written.origin());
  const std::string& path = ledger_.path_of(written.origin());
  const std::string reason = fmt::format(
      "{} is also set in another branch, on line {}, and the file does not tell which is taken; choose one "
      "by {}",
      name.empty() ? "a flag" : name, line,
      line == other ? fmt::format("a word that only it holds, as in {}:WORD", path)
                    : fmt::format("its line, as in {0}:{1} or {0}:{2}", path, line, other));
  if (holds_gc_words(written.text) || holds_gc_words(old.written.text))
    ledger_.refuse(written.origin(), reason);
  ledger_.doubt(written, reason, true);
}

void Variables::assign(const std::string& name, ShellValue value, const Traced& written, Assignment how) {
  if (name.size() > longest_name) return;
  Variable& variable = variables_[name];
  if (variable.scope != scope && !variable.written.empty()) {
    settle(name, variable);
    variable = {};
  }
  check_rival_branch(name, variable, written);
  if (how == Assignment::replace || variable.written.empty()) {
    ledger_.pass_over(variable.value.text,
                      fmt::format("{} is set again on line {}", name, ledger_.line_of(written.origin())));
    variable.value = std::move(value);
    variable.origin = written.origin();
  } else {
    if (how == Assignment::append_word) variable.value.text.push(' ');
    variable.value.text += value.text;
    variable.value.is_list = variable.value.is_list || value.is_list;
  }
  variable.handed_on = false;
  variable.scope = scope;
  variable.branches = branches;
  constexpr std::size_t longest_compared = 4096;
  variable.written = written.substr(0, longest_compared);
}

void Variables::unset(const std::string& name, Origin origin) {
  const auto found = variables_.find(name);
  if (found == variables_.end()) return;
  ledger_.pass_over(found->second.value.text,
                    fmt::format("{} is unset on line {}", name, ledger_.line_of(origin)));
  variables_.erase(found);
}

TracedWords Variables::options_from_environment(const std::string& name,
                                                const std::map<std::string, Traced>& prefixes) {
  if (const auto prefix = prefixes.find(name); prefix != prefixes.end())
    return launcher_.read_variable(name, shell_words(prefix->second));
  const auto found = variables_.find(name);
  if (found == variables_.end() || !found->second.exported) return {};
  if (!is_within(subject_of(found->second.scope), subject_of(scope))) return {};
  const ShellValue* value = find(name, true);
  return value == nullptr ? TracedWords() : launcher_.read_variable(name, shell_words(value->text));
}

void Variables::run_java(const TracedWords& words, Origin origin,
                         const std::map<std::string, Traced>& prefixes) {
  JavaCommand command = launcher_.read_command(words);
  const auto asks_only = [](const Traced& word) {
    return is_one_of(word.text, "-version", "--version", "-help", "--help");
  };
  if (command.program.empty() && std::ranges::any_of(words, asks_only) && !holds_flags(joined(words).text))
    return;
  Source source{
      .kind = Source::Kind::command, .scope = scope, .origin = origin, .program = std::move(command.program)};
  for (const TracedWords& part : {options_from_environment("JAVA_TOOL_OPTIONS", prefixes),
                                  options_from_environment("JDK_JAVA_OPTIONS", prefixes), command.options,
                                  options_from_environment("_JAVA_OPTIONS", prefixes)}) {
    source.options.insert(source.options.end(), part.begin(), part.end());
  }
  add(std::move(source));
}

void Variables::add(Source source) {
  if (findings_.sources.size() == most_words)
    ledger_.refuse(source.origin, fmt::format("more than {} lists of flags", most_words));
  findings_.sources.push_back(std::move(source));
}

void Variables::settle_quantity(Source source, const Traced& value) {
  const Quantity quantity = quantity_named(source.scope, source.name);
  if (quantity == Quantity::none || (quantity != Quantity::cpu_limit && !looks_like_size(value.text))) return;
  if (quantity != Quantity::cpu_limit) ledger_.expect_size(source.name, value);
  if (quantity == Quantity::cpu_limit || quantity == Quantity::memory_limit)
    return findings_.limits.push_back({quantity, source.scope, source.name, value});

  const std::size_t unit = value.text.find_first_not_of("0123456789");
  const bool is_whole = unit != std::string::npos && value.text[unit] != '.';
  const bool is_heap = quantity == Quantity::largest_heap || quantity == Quantity::first_heap;
  ledger_.pass_over(value,
                    is_heap && !is_whole
                        ? "it is not a whole number with a unit; if it is the heap's size, add that as -Xmx"
                        : "it is not a JVM flag; if it is the heap's size, add that as -Xmx");
  if (!is_whole || quantity == Quantity::other_memory) return;
  source.kind = is_heap ? Source::Kind::heap_size : Source::Kind::memory_size;
  source.options = {value.substr(0, unit + 1).behind(quantity == Quantity::first_heap ? "-Xms" : "-Xmx")};
  add(std::move(source));
}

void Variables::settle(const std::string& name, const Variable& variable) {
  const Traced value = variable.value.text.trimmed();
  if (value.empty()) return;
  Source source{.scope = variable.scope, .name = name, .origin = variable.origin};
  if (variable.handed_on) return;
  if (value.text.find_first_of(" \n") == std::string::npos && is_digits(value.text.substr(0, 1)))
    return settle_quantity(source, value);
  if (!name.empty() && !holds_flags(value.text) && !value.text.starts_with("java ")) return;

  TracedWords words = words_of_value(value);
  // In X="$X -Xmx1g" the earlier value is the caller's to supply.
  std::erase_if(words, [&](const Traced& word) {
    return is_one_of(word.text, '$' + name, "${" + name + "}", '%' + name + '%');
  });
  const auto launcher = std::ranges::find_if(
      words, [](const Traced& word) { return is_launcher_word(word.text) || word.text.starts_with('-'); });
  if (launcher != words.end() && is_launcher_word(launcher->text)) {
    const std::string around = std::exchange(scope, source.scope);
    run_java({launcher + 1, words.end()}, variable.origin);
    scope = around;
    return;
  }
  source.options = launcher_.read_variable(name, words);
  if (!source.options.empty()) add(std::move(source));
}

Findings Variables::finish() && {
  // The three that a command reads by itself come last, when it is known whether any did.
  for (const bool read_by_jvm : {false, true}) {
    for (const auto& [name, variable] : variables_) {
      if ((rank_of_variable(name) != command_line_rank) == read_by_jvm) settle(name, variable);
    }
  }
  std::ranges::stable_sort(findings_.sources, {}, &Source::origin);
  return std::move(findings_);
}

}  // namespace heapcast::flag_file
