#include <array>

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
  // Together these could name any file of the machine as one that holds options.
  const auto holds = [&](std::string_view text) { return input.find(text) != std::string::npos; };
  if ((holds("@") || holds("Flags=") || holds("File=")) && holds("/")) return;
  constexpr std::array jdks{8, 11, 17, 21, 25};
  JvmLaunch launch{.jdk = jdks[input.size() % jdks.size()]};
  accepts([&] { try_launch({.jdk = launch.jdk, .flags = split_flags(input)}); });
  const auto try_file = [&](const std::vector<std::string>& picks) {
    const FlagFile file =
        interpret_flag_text(input, "no-such-folder/flags", {.machine = launch, .picks = picks});
    for (const std::string& warning : file.warnings)
      require(warning.starts_with("no-such-folder/"), "a warning names its place");
    try_launch({.jdk = launch.jdk,
                .flags = file.flags,

                .memory = file.memory.value_or(launch.memory)});
  };
  accepts([&] { try_file({input.size() % 2 == 0 ? "2" : "b"}); });
  try_file({});
}

}  // namespace heapcast::fuzz
