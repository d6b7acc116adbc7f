#pragma once

#include <sys/wait.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

namespace heapcast::testing {

struct ProgramResult {
  int status = 0;
  std::string out;
  std::string err;
};

/// A temporary folder in which a test keeps files and runs the program.
class Sandbox {
 public:
  Sandbox() : root_((std::filesystem::temp_directory_path() / "heapcast-test-XXXXXX").string()) {
    if (mkdtemp(root_.data()) == nullptr) throw std::runtime_error("cannot make " + root_);
    std::filesystem::create_directory(path(""));
  }
  Sandbox(const Sandbox&) = delete;
  Sandbox& operator=(const Sandbox&) = delete;
  ~Sandbox() {
    std::error_code ignored;
    std::filesystem::remove_all(root_, ignored);
  }

  std::string path(const std::string& name) const { return root_ + "/work/" + name; }
  bool has(const std::string& name) const { return std::filesystem::exists(path(name)); }
  void write(const std::string& name, const std::string& text) const {
    std::ofstream(path(name), std::ios::binary) << text;
  }
  /// Empty if there is no such file.
  std::string read(const std::string& name) const {
    std::ostringstream text;
    text << std::ifstream(path(name), std::ios::binary).rdbuf();
    return text.str();
  }
  /// Sorted, with hidden files.
  std::vector<std::string> list(const std::string& folder) const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path(folder)))
      names.push_back(entry.path().filename());
    std::sort(names.begin(), names.end());
    return names;
  }

  /// Runs shell commands in the folder. $HEAPCAST is the program, and $SOURCE the project's root.
  ProgramResult shell(const std::string& commands) const {
    write("../script",
          "HEAPCAST='" HEAPCAST_PROGRAM "' SOURCE='" HEAPCAST_SOURCE_DIR "'\n" + commands + "\n");
    const int status =
        std::system(("cd '" + path("") + "' && sh ../script </dev/null >../out 2>../err").c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, read("../out"), read("../err")};
  }
  /// Runs `heapcast ARGUMENTS`, as a shell reads them.
  ProgramResult run(const std::string& arguments) const { return shell("\"$HEAPCAST\" " + arguments); }
  /// Starts one command, and sends it a signal such as "INT" once the shell's `condition` holds.
  ProgramResult signal_when(const std::string& command, const std::string& condition,
                            const std::string& signal) const {
    // A shell has its background jobs ignore Ctrl-C.
    return shell("env --default-signal " + command + " & job=$!\nuntil " + condition +
                 " || ! kill -0 $job; do sleep 0.01; done\nkill -" + signal + " $job; wait $job");
  }

 private:
  std::string root_;
};

}  // namespace heapcast::testing
