#include "sim/core/input_error.hpp"
#include "tools/cli/page_file.hpp"
#include "tools/cli/shared_options.hpp"
#include "tools/formats/profile/profile_file.hpp"
#include "tools/report/html/pages.hpp"
#include "tools/report/profile/profile_report.hpp"
#include "tools/support/staged_output.hpp"
#include "tools/support/text.hpp"

namespace heapcast::cli {
namespace {

Options diff_options() {
  Options options(
      "diff PROFILE PROFILE [OPTION]...",
      "Compares two allocation profiles, and prints the largest changes as Markdown. A profile is the folder "
      "of a run, a Flight Recorder file, a pprof file or collapsed stacks. If one was sampled, each "
      "change is marked as significant or as noise.");
  options.positionals("PROFILE", 2, 2)
      .value("top", "N", "functions in each table (default: 20)")
      .value("values", "KIND",
             "what the numbers in collapsed stacks count: bytes or samples (default: guessed from the file)")
      .value("interval", "SIZE",
             "the sampling interval, for files that do not state it; 0 for exact figures (default: guessed "
             "from the file)")
      .value("out", "DIR", "where to write diff.html (default: heapcast-out); if given, diff.md too");
  add_replace_option(options);
  add_json_option(options);
  options.example("heapcast diff before after", "two folders written by heapcast run --out")
      .example("heapcast diff before.jfr after.jfr", "two recordings")
      .example("heapcast diff heapcast-out real.collapsed --values samples --interval 2m",
               "against a profile taken with async-profiler's --alloc 2m");
  return options;
}

ProfileHints profile_hints(const Arguments& arguments) {
  ProfileHints hints;
  const auto interval = arguments.text("interval");
  const bool bare = interval && interval->find_first_not_of("0123456789") == std::string::npos;
  hints.interval = bare ? Bytes(arguments.integer("interval", 0, gib(64).count()).value_or(0))
                        : arguments.size("interval");
  if (const auto values = arguments.text("values")) {
    if (*values != "bytes" && *values != "samples")
      throw InputError("--values: " + unknown_name("kind", *values, {"bytes", "samples"}));
    hints.values = *values == "bytes" ? ProfileHints::Values::bytes : ProfileHints::Values::samples;
  }
  return hints;
}

}  // namespace

void diff_command(const Words& words) {
  const Arguments arguments = diff_options().parse(words);
  check_page_place(arguments, "diff.html");
  const auto rows = static_cast<int>(arguments.integer("top", 1, 1'000'000).value_or(default_report_rows));
  const ProfileHints hints = profile_hints(arguments);
  const Profile base = read_profile(arguments.positionals()[0], hints);
  const Profile current = read_profile(arguments.positionals()[1], hints);
  const ProfileDiff diff = diff_profiles(base, current);
  const std::string report = diff_markdown(diff, rows);
  if (const auto folder = arguments.text("out")) {
    StagedOutput files(*folder, replacing_of(arguments));
    files.write("diff.md", report);
    files.commit();
  }
  print(arguments.has("json") ? diff_json(diff) : report);
  write_page(arguments, "diff.html", html::diff_page(base, current, diff));
}

}  // namespace heapcast::cli
