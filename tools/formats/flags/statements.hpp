#pragma once

#include <vector>

#include "tools/formats/flags/ledger.hpp"

namespace heapcast::flag_file {

struct Statement {
  /// When it runs, by the result of the one before it.
  enum class Link : std::uint8_t { always, if_true, if_false };

  Traced text;
  Link link = Link::always;
};

/// Parts a script, batch file or list of settings at line ends, "; ", "&&", "||" and pipes. Comments are
/// dropped, and lines are joined where they are continued, or within quotes or a list.
std::vector<Statement> statements_of(const Traced& text, Ledger& ledger);

}  // namespace heapcast::flag_file
