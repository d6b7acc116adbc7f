#include "tools/support/byte_stream.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <stdexcept>
#include <utility>

#include "sim/core/input_error.hpp"

namespace heapcast {
namespace {

std::string unreadable_message(const std::string& name) {
  return fmt::format("{}: cannot be read: {}", name, std::strerror(errno));
}

int open_for_reading(const std::string& path, const std::string& name, Bytes limit) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw InputError(unreadable_message(name));
  struct stat status {};
  if (fstat(descriptor, &status) != 0) return descriptor;
  std::string refusal;
  if (S_ISDIR(status.st_mode)) refusal = name + ": is a folder; name a file in it";
  if (S_ISREG(status.st_mode) && Bytes(status.st_size) > limit) refusal = too_large_message(name, limit);
  if (S_ISCHR(status.st_mode) && path != "-" && isatty(descriptor) == 0)
    refusal = name + ": is a device, not a file";
  if (refusal.empty()) return descriptor;
  close(descriptor);
  throw InputError(refusal);
}

class StoredBytes final : public ByteStream {
 public:
  StoredBytes(const std::string& path, Bytes limit)
      : name_(input_name(path)), descriptor_(open_for_reading(path, name_, limit)) {}
  ~StoredBytes() override { close(descriptor_); }
  StoredBytes(const StoredBytes&) = delete;
  StoredBytes& operator=(const StoredBytes&) = delete;

 private:
  std::string_view read() override {
    if (ended_) return {};  // a terminal would wait for more
    const ssize_t count = ::read(descriptor_, buffer_.data(), buffer_.size());
    if (count < 0) throw InputError(unreadable_message(name_));
    ended_ = count == 0;
    return {buffer_.data(), static_cast<std::size_t>(count)};
  }

  std::string name_;
  std::string buffer_ = std::string(piece_size, '\0');
  int descriptor_;
  bool ended_ = false;
};

}  // namespace

std::string_view ByteStream::next() {
  return rest_.empty() ? read() : std::exchange(rest_, {});
}

std::string_view ByteStream::peek(std::size_t size) {
  if (rest_.empty()) rest_ = read();
  if (rest_.empty() || rest_.size() >= size) return rest_;
  held_ = std::string(rest_);
  while (held_.size() < size) {
    const std::string_view piece = read();
    if (piece.empty()) break;
    held_ += piece;
  }
  return rest_ = held_;
}

std::string input_name(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

std::string too_large_message(const std::string& name, Bytes limit) {
  return fmt::format("{}: is larger than the limit of {:g} MB", name, to_mib(limit));
}

std::unique_ptr<ByteStream> stored_bytes(const std::string& path, Bytes limit) {
  return std::make_unique<StoredBytes>(path, limit);
}

ScratchFile::ScratchFile(std::string purpose) : purpose_(std::move(purpose)) {
  const char* chosen = std::getenv("TMPDIR");
  folder_ = chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
  std::string path = folder_ + "/heapcast-XXXXXX";
  descriptor_ = mkostemp(path.data(), O_CLOEXEC);
  if (descriptor_ < 0) fail();
  unlink(path.c_str());
}

ScratchFile::~ScratchFile() {
  close(descriptor_);
}

void ScratchFile::append(std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor_, bytes.data(), bytes.size());
    if (count < 0) fail();
    bytes.remove_prefix(count);
    size_ += count;
  }
}

void ScratchFile::read(std::int64_t offset, std::size_t size, std::string& into) const {
  into.resize(size);
  if (pread(descriptor_, into.data(), size, offset) != std::ssize(into)) fail();
}

void ScratchFile::fail() const {
  throw std::runtime_error(fmt::format("{}: needs a temporary file in {}: {}; set TMPDIR to another folder",
                                       purpose_, folder_, std::strerror(errno)));
}

}  // namespace heapcast
