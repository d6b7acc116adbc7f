#include "tools/support/authorship.hpp"

#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string_view>

namespace heapcast {
namespace {

constexpr const char* authorship_attribute = "user.heapcast";

/// Text near the start of an output, in every release. A row with no name holds for a file of any name.
struct OutputMark {
  std::string_view name_ends;
  std::string_view text;
};

constexpr auto output_marks = std::to_array<OutputMark>({
    {"", "# Fitted by heapcast calibrate"},
    {".html", "<title>heapcast</title>"},
    {".html", "script-src 'unsafe-inline' data:; style-src 'unsafe-inline'; img-src data:\""},
    {"gc.log", "-simulated-by-heapcast-"},
    {"scenario.yaml", "# Resolved by heapcast run."},
    {"plan.yaml", "# Resolved by heapcast sweep."},
    {"summary.json", ",\n  \"max_heap_bytes\": "},
    {"survival.json", ",\n  \"predictors\": ["},
    {"sweep.json", ",\n  \"axes\": {"},
    {"pauses.csv", "gc_id,start_s,kind,cause,"},
    {"survival.csv", "gc_id,time_s,group,age,"},
    {"workers.csv", "gc_id,worker,start_ms,"},
    {"classes.csv", "loader,class,kind,superclass,"},
    {"results.csv", ",seed,outcome,max_heap_bytes,"},
    {"points.csv", ",outcome,seeds_completed,pareto,"},
    {"alloc.md", "# Allocation in "},
    {"diff.md", "# Heap profile diff\n\n- Base: "},
    {"shard.sh", " sweep plan.yaml --jobs \"${SLURM_CPUS_PER_TASK:-1}\""},
    {"merge.sh", " merge shard-*-of-"},
});

/// These are in the formats of other programs, which leave no room for a mark.
constexpr auto unmarked_outputs =
    std::to_array<std::string_view>({"regions.log", "alloc.collapsed", "alloc.pb.gz"});

std::string stamp_text(const struct stat& status) {
  return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

std::optional<std::string> stored_stamp(const std::string& path) {
  std::array<char, 80> stamp{};
  if (getxattr(path.c_str(), authorship_attribute, stamp.data(), stamp.size() - 1) <= 0) return std::nullopt;
  return stamp.data();
}

bool bears_output_mark(const std::string& path) {
  const std::string start = start_of_file(path);
  return std::ranges::any_of(output_marks, [&](const OutputMark& mark) {
    return path.ends_with(mark.name_ends) && start.find(mark.text) != std::string::npos;
  });
}

/// Whether a marked output of the same age lies beside it, which has no stamp either.
bool came_with_marked_output(const std::filesystem::path& path) {
  if (std::ranges::count(unmarked_outputs, path.filename().string()) == 0) return false;
  std::error_code ignored;
  const auto written = std::filesystem::last_write_time(path, ignored);
  return std::ranges::any_of(output_marks, [&](const OutputMark& mark) {
    const std::string other = (path.parent_path() / mark.name_ends).string();
    if (stored_stamp(other) || !bears_output_mark(other)) return false;
    return std::chrono::abs(std::filesystem::last_write_time(other, ignored) - written) <
           std::chrono::minutes(1);
  });
}

}  // namespace

void stamp_authorship(int descriptor) {
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return;
  const std::string stamp = stamp_text(status);
  fsetxattr(descriptor, authorship_attribute, stamp.data(), stamp.size(), 0);
}

Authorship authorship_of(const std::string& path) {
  struct stat status {};
  if (stat(path.c_str(), &status) != 0) return Authorship::foreign;
  if (const auto stamp = stored_stamp(path)) {
    const std::string now = stamp_text(status);
    // An archive keeps the attribute, but only the whole seconds of the time.
    const bool unpacked = status.st_mtim.tv_nsec == 0 && stamp->starts_with(now.substr(0, now.size() - 1));
    return *stamp == now || unpacked ? Authorship::stamped : Authorship::changed;
  }
  return bears_output_mark(path) || came_with_marked_output(path) ? Authorship::recognised
                                                                  : Authorship::foreign;
}

std::string start_of_file(const std::string& path) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) return "";
  std::string start(4096, '\0');
  std::ifstream file(path, std::ios::binary);
  start.resize(file.read(start.data(), std::ssize(start)).gcount());
  return start;
}

}  // namespace heapcast
