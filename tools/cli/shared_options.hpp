#pragma once

#include <string>

#include "models/jvm/jvm.hpp"
#include "tools/cli/options.hpp"
#include "tools/support/staged_output.hpp"

// Options that mean the same in every command that takes them.
namespace heapcast::cli {

/// --jdk, --jvm-flags, --jvm-flags-file, bare words such as -Xmx4g, --cpus and --memory.
void add_jvm_options(Options& options);
/// --jvm-flags and --jvm-flags-file replace the launch's flags; bare words are added to them. Prints and
/// returns the warnings about what in the file was not used, and what was assumed.
Words apply_jvm_options(const Arguments& arguments, JvmLaunch& launch);
/// Whether any of those options was given.
bool has_jvm_options(const Arguments& arguments);

/// --out DIR and --replace
void add_out_option(Options& options);
/// "heapcast-out" unless given.
std::string out_folder(const Arguments& arguments);
/// For a command that declares an --out of its own.
void add_replace_option(Options& options);
/// What the command may write over: never a file that it was given, and one that is not heapcast's only
/// with --replace.
Replacing replacing_of(const Arguments& arguments);

/// --json; ask for it with `arguments.has("json")`.
void add_json_option(Options& options);

/// For examples in the help: the flag of a collector that is not the JVM's default.
std::string example_collector_switch();

}  // namespace heapcast::cli
