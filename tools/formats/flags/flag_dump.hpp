#pragma once

#include <vector>

#include "models/jvm/jvm.hpp"
#include "tools/formats/flags/findings.hpp"
#include "tools/formats/flags/ledger.hpp"

// What a JVM prints of its own flags: `jcmd VM.flags`, `jinfo`, -XX:+PrintCommandLineFlags,
// -XX:+PrintFlagsFinal and a crash report. These mix what it was given with what its ergonomics chose.
namespace heapcast::flag_file {

struct DumpedFlag {
  enum class From : std::uint8_t { user, ergonomics, either, default_value };

  Traced word;
  From from = From::either;
};

struct FlagDump {
  Origin origin = 0;
  std::vector<DumpedFlag> flags;
  TracedWords arguments;  ///< the JVM's command line, where that is printed too
};

/// One for each JVM; none if the text is no such output.
std::vector<FlagDump> dumps_in(const Traced& text, Ledger& ledger);

/// The flags that give the dumped JVM again on `machine`: those that it was given, and of the chosen ones
/// only those that ergonomics would not arrive at. Unless `memory_is_known`, sets the memory that the dump
/// shows.
TracedWords flags_behind(const FlagDump& dump, JvmLaunch& machine, bool memory_is_known, Ledger& ledger);

}  // namespace heapcast::flag_file
