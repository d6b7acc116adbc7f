#pragma once
// What the words and statements of a script are, whatever its variables hold.

#include <string>
#include <string_view>
#include <vector>

#include "tools/formats/flags/statements.hpp"
#include "tools/formats/flags/traced_text.hpp"

namespace heapcast::flag_file {

/// The length of the NAME in NAME=value, or 0.
std::size_t assigned_name_length(std::string_view word);

bool is_option_word(std::string_view word);

/// Takes the variable's own name off the front of X="$X more", which then need not be copied.
bool take_own_name(Traced& value, const std::string& name);

/// The word that starts a JVM, if there is one.
TracedWords::const_iterator find_launcher(const TracedWords& words);

/// An environment file needs no quotes around several flags, and nor does a service manager around a command.
bool is_one_unquoted_value(const TracedWords& words);

/// A function that starts the JVM is called after the variables are set, wherever it is defined.
std::vector<Statement> with_launching_functions_last(const std::vector<Statement>& statements);

/// Takes the names off `--conf=a.b=-Xmx1g`, and returns the last.
std::string take_keys(Traced& word);

}  // namespace heapcast::flag_file
