#pragma once

#include <deque>
#include <string>
#include <vector>

#include "tools/formats/flags/branches.hpp"
#include "tools/formats/flags/variables.hpp"

namespace heapcast::flag_file {

/// Reads text that is made of statements: a shell script, batch file, unit, Dockerfile, list of keys and
/// values, or the output of `ps`. Nothing is run.
class ScriptReader {
 public:
  ScriptReader(Ledger& ledger, Launcher& launcher, Variables& variables, std::vector<Pick>& picks)
      : ledger_(ledger), launcher_(launcher), variables_(variables), picks_(picks) {}

  /// Flags that stand under no name in the text go under `name`.
  void read(const Traced& text, const std::string& name = "");
  /// One statement that is split and expanded already.
  void read_words(const TracedWords& words, const std::string& name);

 private:
  /// What one call of `read` knows.
  struct Script {
    std::string name;
    std::string scope;
    bool is_shell = false;
    bool exports_all = false;
    std::vector<Traced> started_last;  ///< commands that see the variables of the whole file
  };

  void run(const std::vector<Step>& steps);
  void run_choice(const Step& choice);
  const Branch* picked_branch(const Step& choice);
  void read_statement(const Traced& statement);
  bool read_directive(const Traced& text);
  bool read_assignment(const Traced& text, bool exported, bool takes_rest);
  void read_command(TracedWords words, const Traced& written, bool exported);
  void read_labelled(const TracedWords& words, const std::string& first_name);
  void start_last();

  Ledger& ledger_;
  Launcher& launcher_;
  Variables& variables_;
  std::vector<Pick>& picks_;
  std::deque<Script>
      scripts_;  ///< one within another, as with `sh -c`; references to the outer ones stay valid
};

}  // namespace heapcast::flag_file
