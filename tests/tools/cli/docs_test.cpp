#include <filesystem>
#include <utility>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::testing {
namespace {

/// The checkout as a reader has it, and stand-ins for the reader's own files and tools.
constexpr const char* readers_folder = R"(
  mkdir build bin
  ln -s "$HEAPCAST" build/heapcast
  ln -s "$HEAPCAST" bin/heapcast
  for folder in "$SOURCE"/*/; do
    case $folder in "$SOURCE"/build*/ | "$SOURCE"/heapcast-out/) ;; *) ln -s "$folder" . ;; esac
  done
  gzip -dc "$SOURCE/tests/recorded/g1-jdk21.log.gz" >gc.log
  cp gc.log g1.log
  cp "$SOURCE/tests/recorded/churn-parallel.jfr.gz" app.jfr
  cp "$SOURCE/tests/recorded/churn-serial.jfr.gz" after.jfr
  cp gc.log big.log
  gzip -dc "$SOURCE/tests/recorded/cache-parallel.log.gz" >parallel.log
  gzip -dc "$SOURCE/tests/recorded/cache-serial.log.gz" >serial.log
  cp scenarios/humongous-storm.yaml app.yaml
  echo -XX:MaxRAMPercentage=75 >jvm.options
  printf '#!/bin/sh\ncat gc.log\n' >bin/kubectl
  chmod +x bin/kubectl
)";

bool calls_heapcast(const std::string& line) {
  return line.starts_with("heapcast ") || line.starts_with("build/heapcast ") ||
         line.find("| heapcast ") != std::string::npos;
}

/// From its code blocks, in order, with or without a prompt.
std::vector<std::string> commands_of_page(const std::string& path) {
  std::vector<std::string> commands;
  bool in_block = false;
  bool continued = false;
  for (std::string line : split(read_text_file(path, mib(1)), '\n')) {
    if (line.starts_with("```")) in_block = !in_block;
    if (line.starts_with("$ ")) line.erase(0, 2);
    if (std::exchange(continued, false)) {
      commands.back() += '\n' + line;
    } else if (in_block && calls_heapcast(line)) {
      commands.push_back(line);
    } else {
      continue;
    }
    continued = line.ends_with('\\');
  }
  return commands;
}

}  // namespace

TEST_CASE("every command in the README and the docs runs") {
  std::vector<std::string> pages{HEAPCAST_SOURCE_DIR "/README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(HEAPCAST_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  int count = 0;
  for (const std::string& page : pages) {
    const Sandbox box;
    REQUIRE(box.shell(readers_folder).status == 0);
    for (const std::string& command : commands_of_page(page)) {
      if (command.find("--slurm") != std::string::npos)
        continue;  // tools/dev/check-slurm starts a cluster for it
      const ProgramResult result = box.shell("PATH=$PWD/bin:$PATH\n" + command);
      CHECK_MESSAGE(result.status == 0, page, ": ", command, "\n", result.err);
      ++count;
    }
  }
  CHECK(count > 15);
}

TEST_CASE("the README lists every page of the docs") {
  const std::string readme = read_text_file(HEAPCAST_SOURCE_DIR "/README.md", mib(1));
  for (const auto& entry : std::filesystem::directory_iterator(HEAPCAST_SOURCE_DIR "/docs")) {
    if (entry.path().extension() != ".md") continue;
    const std::string link = "(docs/" + entry.path().filename().string() + ")";
    CHECK_MESSAGE(readme.find(link) != std::string::npos, link);
  }
}

}  // namespace heapcast::testing
