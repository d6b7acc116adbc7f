#include <algorithm>
#include <cctype>
#include <filesystem>
#include <utility>

#include "support/messages.hpp"
#include "support/program.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_file.hpp"

namespace heapcast::testing {
namespace {

/// Copies of the checkout's examples, so that no command writes into it, and stand-ins for the reader's own
/// files and tools.
constexpr const char* readers_folder = R"(
  mkdir build bin
  ln -s "$HEAPCAST" build/heapcast
  ln -s "$HEAPCAST" bin/heapcast
  cp -R "$SOURCE/examples" "$SOURCE/scenarios" .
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

/// The README, and the pages in all folders of the manual.
std::vector<std::filesystem::path> manual_pages() {
  std::vector<std::filesystem::path> pages{HEAPCAST_SOURCE_DIR "/README.md"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(HEAPCAST_SOURCE_DIR "/docs")) {
    if (entry.path().extension() == ".md") pages.push_back(entry.path());
  }
  return pages;
}

struct PageText {
  std::vector<std::string> prose;
  std::vector<std::string> code;
};

PageText read_page(const std::filesystem::path& page) {
  PageText text;
  bool in_block = false;
  for (const std::string& line : split(read_text_file(page, mib(1)), '\n')) {
    if (line.starts_with("```")) in_block = !in_block;
    (in_block ? text.code : text.prose).push_back(line);
  }
  return text;
}

struct PageCommand {
  std::string text;
  int status = 0;  ///< unless the page shows another after `echo $?`
};

/// In order, with or without a prompt.
std::vector<PageCommand> commands_of_page(const std::filesystem::path& page) {
  std::vector<PageCommand> commands;
  bool continued = false;
  bool shows_status = false;
  for (std::string line : read_page(page).code) {
    if (line.starts_with("$ ")) line.erase(0, 2);
    if (std::exchange(shows_status, line == "echo $?")) commands.back().status = std::stoi(line);
    if (std::exchange(continued, false)) {
      commands.back().text += '\n' + line;
    } else if (calls_heapcast(line)) {
      commands.push_back({line});
    } else {
      continue;
    }
    continued = line.ends_with('\\');
  }
  return commands;
}

struct PageLink {
  std::filesystem::path file;
  std::string anchor;
};

/// Those that stay within the project.
std::vector<PageLink> links_of_page(const std::filesystem::path& page) {
  const std::string prose = join(read_page(page).prose, " ");
  std::vector<PageLink> links;
  for (auto at = prose.find("]("); at != std::string::npos; at = prose.find("](", at)) {
    at += 2;
    const std::vector<std::string> parts = split(prose.substr(at, prose.find(')', at) - at), '#');
    if (parts.front().starts_with("https:")) continue;
    links.push_back({parts.front().empty() ? page : (page.parent_path() / parts.front()).lexically_normal(),
                     parts.size() > 1 ? parts.back() : ""});
  }
  return links;
}

/// As GitHub makes it.
std::string anchor_of_heading(const std::string& heading) {
  std::string anchor = to_lower(heading.substr(heading.find(' ') + 1));
  std::ranges::replace(anchor, ' ', '-');
  std::erase_if(anchor,
                [](unsigned char sign) { return std::isalnum(sign) == 0 && sign != '-' && sign != '_'; });
  return anchor;
}

bool leads_somewhere(const PageLink& link) {
  if (!std::filesystem::exists(link.file)) return false;
  return link.anchor.empty() || std::ranges::any_of(read_page(link.file).prose, [&](const std::string& line) {
           return line.starts_with('#') && anchor_of_heading(line) == link.anchor;
         });
}

}  // namespace

TEST_CASE("every command in the README and the docs runs") {
  int count = 0;
  for (const std::filesystem::path& page : manual_pages()) {
    const Sandbox box;
    REQUIRE(box.shell(readers_folder).status == 0);
    for (const PageCommand& command : commands_of_page(page)) {
      if (command.text.find("--slurm") != std::string::npos)
        continue;  // tools/dev/check-slurm starts a cluster for it
      const ProgramResult result = box.shell("PATH=$PWD/bin:$PATH\n" + command.text);
      CHECK_MESSAGE(result.status == command.status, page.string(), ": ", command.text, "\n", result.err);
      ++count;
    }
  }
  CHECK(count > 60);
}

TEST_CASE("every link in the README and the docs leads to a file and a heading") {
  int count = 0;
  for (const std::filesystem::path& page : manual_pages()) {
    for (const PageLink& link : links_of_page(page)) {
      CHECK_MESSAGE(leads_somewhere(link), page.string(), ": ", link.file.string(), "#", link.anchor);
      ++count;
    }
  }
  CHECK(count > 100);
}

TEST_CASE("the index of the docs lists every page") {
  const std::vector<PageLink> listed = links_of_page(HEAPCAST_SOURCE_DIR "/docs/README.md");
  for (const std::filesystem::path& page : manual_pages()) {
    if (page.filename() == "README.md") continue;
    const bool is_listed = std::ranges::count(listed, page.lexically_normal(), &PageLink::file) > 0;
    CHECK_MESSAGE(is_listed, page.string());
  }
}

}  // namespace heapcast::testing
