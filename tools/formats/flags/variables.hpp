#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "tools/formats/flags/findings.hpp"
#include "tools/formats/flags/launcher.hpp"
#include "tools/formats/flags/shell_words.hpp"

namespace heapcast::flag_file {

/// The undecided branches around a statement, each as the origins of its choice and of itself.
using BranchPath = std::vector<std::pair<Origin, Origin>>;

/// The variables and keys of a file as it is read, and the java commands that it runs.
class Variables {
 public:
  Variables(Ledger& ledger, Launcher& launcher) : ledger_(ledger), launcher_(launcher) {}

  std::string scope;
  BranchPath branches;

  /// Expanding a variable hands its flags on, so that they no longer count by themselves.
  Expansion expansion();
  /// For a test or a message, which hands nothing on.
  Expansion inspection();

  enum class Assignment : std::uint8_t { replace, append, append_word };
  /// `written` is the text of the statement.
  void assign(const std::string& name, ShellValue value, const Traced& written, Assignment how);
  bool has(const std::string& name) const { return variables_.contains(name); }
  void export_name(const std::string& name) { variables_[name].exported = true; }
  void unset(const std::string& name, Origin origin);

  /// `words` follow the launcher, and `prefixes` are the assignments before it.
  void run_java(const TracedWords& words, Origin origin, const std::map<std::string, Traced>& prefixes = {});

  Findings finish() &&;

 private:
  struct Variable {
    ShellValue value;
    std::string scope;
    Origin origin = 0;
    bool exported = false;
    bool handed_on = false;
    BranchPath branches;
    Traced written;
  };

  const ShellValue* find(const std::string& name, bool hands_on);
  void check_rival_branch(const std::string& name, const Variable& old, const Traced& written);
  TracedWords options_from_environment(const std::string& name,
                                       const std::map<std::string, Traced>& prefixes);
  void settle(const std::string& name, const Variable& variable);
  void settle_quantity(Source source, const Traced& value);
  void add(Source source);

  Ledger& ledger_;
  Launcher& launcher_;
  std::map<std::string, Variable> variables_;
  std::size_t expanded_letters_ = 0;
  Findings findings_;
};

}  // namespace heapcast::flag_file
