#include "tools/support/staged_output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <ostream>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/support/authorship.hpp"

namespace heapcast {
namespace {

constexpr std::string_view part_prefix = ".heapcast-";

bool is_among_files(const std::string& path, const std::vector<std::string>& others) {
  return std::ranges::any_of(others, [&](const std::string& other) { return same_file(path, other); });
}

void refuse_loss(const std::string& path, const Replacing& replacing) {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored) || std::filesystem::is_empty(path, ignored)) return;
  if (is_among_files(path, replacing.known)) return;
  if (is_among_files(path, replacing.inputs)) {
    throw InputError(fmt::format(
        "the results would replace {}, which is an input; choose another place with --out", path));
  }
  if (replacing.any) return;
  const Authorship authorship = authorship_of(path);
  if (authorship == Authorship::stamped || authorship == Authorship::recognised) return;
  throw InputError(fmt::format(
      "the results would replace {}, which {}; choose another place with --out, or add --replace", path,
      authorship == Authorship::changed ? "was changed after heapcast wrote it" : "heapcast did not write"));
}

/// A writer holds a lock on its .part file, which other machines see too. The first release took none, and
/// some file systems have none, so the process in the name must be gone as well, or the file a day old.
bool is_abandoned_part(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  if (!name.starts_with(part_prefix) || !name.ends_with(".part")) return false;
  pid_t writer = 0;
  std::from_chars(name.data() + part_prefix.size(), name.data() + name.size(), writer);
  const int descriptor = writer > 0 ? open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC) : -1;
  if (descriptor < 0) return false;
  const bool free = flock(descriptor, LOCK_SH | LOCK_NB) == 0;
  const bool held = !free && errno == EWOULDBLOCK;
  struct stat status {};
  const bool old = fstat(descriptor, &status) == 0 && std::time(nullptr) - status.st_mtime > 24 * 3600;
  close(descriptor);
  const bool gone = writer == getpid() || (kill(writer, 0) != 0 && errno == ESRCH);
  return !held && (old || (free && gone));
}

void remove_abandoned_parts(const std::string& folder) {
  std::error_code error;
  for (std::filesystem::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    if (is_abandoned_part(entry->path())) unlink(entry->path().c_str());
  }
}

/// Makes the renames last. Not every file system can.
void sync_folder(const std::string& folder) {
  const int descriptor = open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}

/// A link stays a link, and the file behind it is written, even one that does not exist yet.
std::string behind_links(std::filesystem::path path) {
  constexpr int most_links = 40;  // as in Linux
  std::error_code ignored;
  for (int links = 0; std::filesystem::is_symlink(path, ignored); ++links) {
    if (links == most_links)
      throw InputError(fmt::format("cannot write {}: its links go round in a circle", path.string()));
    path = path.parent_path() / std::filesystem::read_symlink(path);
  }
  return path.string();
}

std::string folder_of_file(const std::filesystem::path& path) {
  return path.has_parent_path() ? path.parent_path().string() : ".";
}

}  // namespace

/// Its own stream buffer, because std::ofstream does not say why a write failed.
class StagedOutput::File : private std::streambuf {
 public:
  File(std::string name, std::string target) : name_(std::move(name)), target_(std::move(target)) {
    std::error_code ignored;
    const auto status = std::filesystem::status(target_, ignored);
    if (std::filesystem::is_directory(status))
      throw InputError(fmt::format("cannot write {}: it is a folder", target_));
    if (std::filesystem::is_other(status)) {  // a pipe or a device is written to, never replaced
      descriptor_ = ::open(target_.c_str(), O_WRONLY | O_CLOEXEC);
    } else {
      create_temporary();
    }
    if (descriptor_ < 0) {
      throw InputError(fmt::format("cannot write {}: {}; choose another place with --out", target_,
                                   std::generic_category().message(errno)));
    }
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    stream_.exceptions(std::ios::badbit);
  }
  File(const File&) = delete;
  File& operator=(const File&) = delete;
  ~File() override {
    if (descriptor_ >= 0) close(descriptor_);
    if (!temporary_.empty()) unlink(temporary_.c_str());
  }

  const std::string& name() const { return name_; }
  std::ostream& stream() { return stream_; }

  /// The descriptor stays open, and so the lock held, until the file has its place.
  void finish() {
    sync();
    if (temporary_.empty()) return;
    if (fsync(descriptor_) != 0 && errno != EINVAL) fail();
    stamp_authorship(descriptor_);  // after the sync, which sets the time on a network file system
    struct stat old {};
    if (stat(target_.c_str(), &old) != 0) return;
    // Only root may give a file away, but anyone may try to keep its group.
    for (const uid_t owner : {old.st_uid, geteuid()}) {
      if (fchown(descriptor_, owner, old.st_gid) == 0) break;
    }
    fchmod(descriptor_, old.st_mode & ACCESSPERMS);
  }

  void publish() {
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
  }

 private:
  void create_temporary() {
    target_ = behind_links(target_);
    const auto folder = std::filesystem::path(target_).parent_path();
    const mode_t mode = file_exists(target_) ? 0600 : 0666;  // the file that it replaces may be private
    for (int attempt = 0; descriptor_ < 0 && (attempt == 0 || errno == EEXIST); ++attempt) {
      temporary_ = (folder / fmt::format("{}{}-{}.part", part_prefix, getpid(), attempt)).string();
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
    }
    if (descriptor_ >= 0) flock(descriptor_, LOCK_EX | LOCK_NB);
  }

  [[noreturn]] void fail() {
    if (error_ == 0) error_ = errno;
    throw std::system_error(error_, std::generic_category(), "cannot write " + target_);
  }

  int sync() override {
    if (error_ != 0) fail();
    for (const char* next = pbase(); next < pptr();) {
      const auto written = ::write(descriptor_, next, pptr() - next);
      if (written < 0 && errno != EINTR) fail();
      next += std::max<ssize_t>(written, 0);
    }
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    return 0;
  }

  int_type overflow(int_type c) override {
    sync();
    return c == traits_type::eof() ? 0 : sputc(traits_type::to_char_type(c));
  }

  std::string name_;
  std::string target_;
  std::string temporary_;
  int descriptor_ = -1;
  int error_ = 0;
  std::array<char, 1 << 16> buffer_;
  std::ostream stream_{this};
};

StagedOutput::StagedOutput(std::string folder) : StagedOutput(std::move(folder), {}) {}

StagedOutput::StagedOutput(std::string folder, Replacing replacing)
    : folder_(std::move(folder)), replacing_(std::move(replacing)) {
  if (folder_.empty()) throw InputError("the name of the output folder is empty");
  std::error_code error;
  for (std::filesystem::path path = folder_;
       path.has_relative_path() && !std::filesystem::exists(path, error); path = path.parent_path()) {
    new_folders_.push_back(path.string());
  }
  std::filesystem::create_directories(folder_, error);
  if (error) {
    remove_new_folders();
    throw InputError(
        fmt::format("cannot make the folder {}: {}; choose another with --out", folder_, error.message()));
  }
  remove_abandoned_parts(folder_);
}

StagedOutput::~StagedOutput() {
  files_.clear();
  remove_new_folders();
}

void StagedOutput::remove_new_folders() {
  for (const std::string& folder : new_folders_) rmdir(folder.c_str());  // fails unless empty
}

std::ostream& StagedOutput::open(const std::string& name) {
  refuse_loss(path_of(name), replacing_);
  return files_.emplace_back(std::make_unique<File>(name, path_of(name)))->stream();
}

void StagedOutput::write(const std::string& name, std::string_view content) {
  open(name) << content;
}

void StagedOutput::replaces(const std::string& name) {
  replaced_.push_back(name);
}

std::vector<std::string> StagedOutput::commit() {
  for (const auto& file : files_) file->finish();
  for (const auto& file : files_)
    refuse_loss(path_of(file->name()), replacing_);  // one may have appeared since
  throw_if_interrupted();
  for (const auto& file : files_) file->publish();
  sync_folder(folder_);
  new_folders_.clear();

  const std::vector<std::string> written = names();
  std::vector<std::string> left;
  for (const std::string& name : replaced_) {
    const std::string path = path_of(name);
    if (std::find(written.begin(), written.end(), name) != written.end() || !file_exists(path)) continue;
    std::error_code ignored;
    const bool stale = !std::filesystem::is_symlink(path, ignored) &&
                       authorship_of(path) == Authorship::stamped && !is_among_files(path, replacing_.inputs);
    if (!stale || unlink(path.c_str()) != 0) left.push_back(name);
  }
  return left;
}

std::vector<std::string> StagedOutput::names() const {
  std::vector<std::string> names;
  names.reserve(files_.size());
  for (const auto& file : files_) names.push_back(file->name());
  return names;
}

std::string StagedOutput::path_of(const std::string& name) const {
  return (std::filesystem::path(folder_) / name).string();
}

void write_file(const std::string& path, std::string_view content) {
  write_file(path, content, {});
}

void write_file(const std::string& path, std::string_view content, const Replacing& replacing) {
  StagedOutput output(folder_of_file(path), replacing);
  output.write(std::filesystem::path(path).filename().string(), content);
  output.commit();
}

void check_writable(const std::string& folder, const std::vector<std::string>& names,
                    const Replacing& replacing) {
  StagedOutput trial(folder, replacing);
  std::error_code ignored;
  for (const std::string& name : names) {
    // The reader of a pipe would take the trial for all that there is.
    if (!std::filesystem::is_other(trial.path_of(name), ignored)) trial.open(name);
  }
}

void check_writable(const std::string& path, const Replacing& replacing) {
  check_writable(folder_of_file(path), {std::filesystem::path(path).filename().string()}, replacing);
}

bool file_exists(const std::string& path) {
  std::error_code ignored;
  return std::filesystem::exists(path, ignored);
}

bool same_file(const std::string& a, const std::string& b) {
  std::error_code ignored;
  return std::filesystem::equivalent(a, b, ignored);
}

}  // namespace heapcast
