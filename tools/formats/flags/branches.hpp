#pragma once

#include <optional>
#include <vector>

#include "tools/formats/flags/shell_words.hpp"
#include "tools/formats/flags/statements.hpp"

namespace heapcast::flag_file {

struct Branch;

/// A plain statement, or a choice between branches: an `if`, a `case`, or what follows a test and "&&".
struct Step {
  Traced text;  ///< of a choice: the word that a `case` looks at
  std::vector<Branch> branches;
};

struct Branch {
  enum class Kind : std::uint8_t { if_true, if_false, pattern, otherwise };

  Kind kind = Kind::otherwise;
  Traced condition;
  std::vector<Step> steps;
  Traced whole;  ///< the condition and every statement within
};

std::vector<Step> steps_of(const std::vector<Statement>& statements, const Ledger& ledger);

/// Whether the branch's condition holds, where the file alone decides that. A variable that the file does not
/// set counts as empty in a test for emptiness, as it does in ${NAME:-default}, and as unknown in any other.
std::optional<bool> is_taken(const Step& choice, const Branch& branch, const Expansion& expansion);

}  // namespace heapcast::flag_file
