#include "tools/support/staged_output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <ostream>
#include <utility>

#include "sim/core/input_error.hpp"

namespace heapcast {
namespace {

// A file's name does not show that it is ours: gc.log may be a real JVM's. So what we write carries its size
// and time in an extended attribute. Where the file system has none, nothing is ever removed.
constexpr const char* authorship_attribute = "user.heapcast";

std::string authorship_stamp(const std::string& path) {
  struct stat status {};
  if (lstat(path.c_str(), &status) != 0) return "absent";
  return fmt::format("{} {}.{}", status.st_size, status.st_mtim.tv_sec, status.st_mtim.tv_nsec);
}

void mark_authorship(const std::string& path) {
  const std::string stamp = authorship_stamp(path);
  lsetxattr(path.c_str(), authorship_attribute, stamp.data(), stamp.size(), 0);
}

bool is_untouched_output(const std::string& path) {
  std::array<char, 80> stamp{};
  return lgetxattr(path.c_str(), authorship_attribute, stamp.data(), stamp.size() - 1) > 0 &&
         authorship_stamp(path) == stamp.data();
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
      create_temporary(std::filesystem::exists(status));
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

  void finish() {
    sync();
    if (close(std::exchange(descriptor_, -1)) != 0) fail();
    if (!temporary_.empty()) mark_authorship(temporary_);
  }

  void publish() {
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
  }

 private:
  void create_temporary(bool target_exists) {
    // A link stays a link, and the file behind it is replaced.
    if (target_exists) target_ = std::filesystem::canonical(target_).string();
    const auto folder = std::filesystem::path(target_).parent_path();
    for (int attempt = 0; descriptor_ < 0 && (attempt == 0 || errno == EEXIST); ++attempt) {
      temporary_ = (folder / fmt::format(".heapcast-{}-{}.part", getpid(), attempt)).string();
      descriptor_ = ::open(temporary_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    }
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

StagedOutput::StagedOutput(std::string folder) : folder_(std::move(folder)) {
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
}

StagedOutput::~StagedOutput() {
  files_.clear();
  remove_new_folders();
}

void StagedOutput::remove_new_folders() {
  for (const std::string& folder : new_folders_) rmdir(folder.c_str());  // fails unless empty
}

std::ostream& StagedOutput::open(const std::string& name) {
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
  throw_if_interrupted();
  for (const auto& file : files_) file->publish();
  new_folders_.clear();

  const std::vector<std::string> written = names();
  std::vector<std::string> left;
  for (const std::string& name : replaced_) {
    const std::string path = path_of(name);
    if (std::find(written.begin(), written.end(), name) != written.end() || !file_exists(path)) continue;
    if (!is_untouched_output(path) || unlink(path.c_str()) != 0) left.push_back(name);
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
  const std::filesystem::path target(path);
  StagedOutput output(target.has_parent_path() ? target.parent_path().string() : ".");
  output.write(target.filename().string(), content);
  output.commit();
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
