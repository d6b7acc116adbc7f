#include "models/jvm/flag_words.hpp"
#include "tools/dev/fuzz/targets.hpp"
#include "tools/formats/flags/flag_file.hpp"
#include "tools/report/text/flag_listing.hpp"

namespace heapcast::fuzz {
namespace {

void try_launch(const JvmLaunch& launch) {
  require(split_flags(join_flags(launch.flags)) == launch.flags, "joined flags split into the same words");
  accepts([&] { describe_settings(Jvm(launch)); });
  const Jvm jvm({.jdk = launch.jdk, .flags = add_flags({"-XX:+UseG1GC", "-Xms1g", "-Xmx1g"}, launch.flags)});
  require(jvm.size("InitialHeapSize") <= jvm.size("MaxHeapSize"), "the heap starts within its maximum");
  settings_json(jvm, false);
}

}  // namespace

void try_flags(const std::string& input) {
  // Together these could name any file of the machine as an argument file.
  if (input.find('@') != std::string::npos && input.find('/') != std::string::npos) return;
  const int jdk = 17 + 4 * static_cast<int>(input.size() % 3);
  accepts([&] { try_launch({.jdk = jdk, .flags = split_flags(input)}); });
  try_launch({.jdk = jdk, .flags = read_flag_text(input, "no-such-folder/flags", jdk)});
}

}  // namespace heapcast::fuzz
