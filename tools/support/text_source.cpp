#include "tools/support/text_source.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <iconv.h>
#include <sys/stat.h>
#include <unistd.h>
#include <zlib.h>

#include <array>
#include <cerrno>
#include <cstring>
#include <utility>

#include "sim/core/input_error.hpp"

namespace heapcast {
namespace {

constexpr unsigned source_piece_size = 256 * 1024;

std::string too_large_message(const std::string& name, Bytes limit) {
  return fmt::format("{}: is larger than the limit of {:g} MB", name, to_mib(limit));
}

int open_for_reading(const std::string& path, const std::string& name, Bytes limit) {
  const int descriptor = path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw InputError(fmt::format("{}: cannot be read: {}", name, std::strerror(errno)));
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

void refuse_other_archives(std::string_view start, const std::string& name) {
  using Signature = std::pair<std::string_view, std::string_view>;
  constexpr std::array signatures{Signature{"PK\3\4", "zip"}, Signature{"\3757zXZ", "xz"},
                                  Signature{"BZh9", "bzip2"}, Signature{"\x28\xB5\x2F\xFD", "zstd"}};
  for (const auto& [magic, format] : signatures) {
    if (start.starts_with(magic)) {
      throw InputError(
          fmt::format("{}: is packed with {}; unpack it first (gzip is read as it is)", name, format));
    }
  }
}

/// Null for UTF-8. Without a mark, UTF-16 shows in the zero half of each ASCII character.
const char* utf16_encoding_of(std::string_view start) {
  if (start.starts_with("\xFF\xFE")) return "UTF-16LE";
  if (start.starts_with("\xFE\xFF")) return "UTF-16BE";
  if (start.size() < 4) return nullptr;
  if (start[0] != 0 && start[1] == 0 && start[2] != 0 && start[3] == 0) return "UTF-16LE";
  if (start[0] == 0 && start[1] != 0 && start[2] == 0 && start[3] != 0) return "UTF-16BE";
  return nullptr;
}

}  // namespace

void refuse_gzip_bomb(const std::string& name, Bytes packed, Bytes unpacked) {
  constexpr int highest_ratio = 500;  // real logs pack to a fiftieth or so
  if (unpacked > mib(8) && packed.positive() && unpacked / highest_ratio > packed) {
    throw InputError(fmt::format("{}: unpacks to over {} times its size; if that is right, unpack it first",
                                 name, highest_ratio));
  }
}

/// zlib passes files that are not gzip through unchanged.
class TextSource::Unpacker {
 public:
  Unpacker(const std::string& path, std::string name, Bytes limit)
      : name_(std::move(name)),
        limit_(limit),
        file_(gzdopen(open_for_reading(path, name_, limit), "rb"), gzclose) {
    if (!file_) throw std::bad_alloc();
    gzbuffer(file_.get(), source_piece_size / 4);
  }

  std::string_view next() {
    const int count = gzread(file_.get(), buffer_.data(), source_piece_size);
    int error = Z_OK;
    gzerror(file_.get(), &error);
    if (count < 0 && error == Z_ERRNO) {
      throw InputError(fmt::format("{}: cannot be read: {}", name_, std::strerror(errno)));
    }
    if (count < 0) throw InputError(fmt::format("{}: the gzip data is damaged", name_));
    cut_short_ = cut_short_ || error == Z_BUF_ERROR;
    total_ += Bytes(count);
    if (total_ > limit_) throw InputError(too_large_message(name_, limit_));
    refuse_gzip_bomb(name_, Bytes(gzoffset(file_.get())), total_);
    return {buffer_.data(), static_cast<std::size_t>(count)};
  }

  bool cut_short() const { return cut_short_; }

 private:
  std::string name_;
  Bytes limit_;
  std::unique_ptr<gzFile_s, int (*)(gzFile)> file_;
  std::string buffer_ = std::string(source_piece_size, '\0');
  Bytes total_;
  bool cut_short_ = false;
};

class TextSource::Utf16Decoder {
 public:
  explicit Utf16Decoder(const char* encoding) : converter_(iconv_open("UTF-8", encoding)) {
    if (reinterpret_cast<std::intptr_t>(converter_) == -1) throw std::runtime_error("iconv lacks UTF-16");
  }
  ~Utf16Decoder() { iconv_close(converter_); }
  Utf16Decoder(const Utf16Decoder&) = delete;
  Utf16Decoder& operator=(const Utf16Decoder&) = delete;

  /// A character that the piece cuts in two waits for the next piece.
  std::string_view decode(std::string_view piece, const std::string& name) {
    pending_ += piece;
    decoded_.resize(pending_.size() * 2);
    char* in = pending_.data();
    char* out = decoded_.data();
    std::size_t in_left = pending_.size();
    std::size_t out_left = decoded_.size();
    if (iconv(converter_, &in, &in_left, &out, &out_left) == std::size_t(-1) && errno == EILSEQ) {
      throw InputError(fmt::format("{}: starts as UTF-16 but does not go on so; save it as UTF-8", name));
    }
    pending_.erase(0, pending_.size() - in_left);
    return {decoded_.data(), decoded_.size() - out_left};
  }

 private:
  iconv_t converter_;
  std::string pending_;
  std::string decoded_;
};

TextSource::TextSource(const std::string& path, Bytes limit)
    : name_(path == "-" ? "standard input" : path), bytes_(std::make_unique<Unpacker>(path, name_, limit)) {}

TextSource::~TextSource() = default;

bool TextSource::cut_short() const {
  return bytes_->cut_short();
}

std::string_view TextSource::next() {
  std::string_view text = started_ ? std::string_view() : with_plain_line_ends(first_piece());
  while (text.empty()) {
    const std::string_view piece = bytes_->next();
    if (piece.empty()) break;
    text = with_plain_line_ends(utf16_ ? utf16_->decode(piece, name_) : piece);
  }
  return text;
}

std::string_view TextSource::first_piece() {
  started_ = true;
  std::string_view piece = bytes_->next();
  refuse_other_archives(piece, name_);
  if (const char* encoding = utf16_encoding_of(piece)) {
    utf16_ = std::make_unique<Utf16Decoder>(encoding);
    piece = utf16_->decode(piece, name_);
  }
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  if (piece.starts_with(mark)) piece.remove_prefix(mark.size());
  return piece;
}

std::string_view TextSource::with_plain_line_ends(std::string_view piece) {
  if (piece.empty()) return piece;
  if (std::exchange(after_return_, piece.back() == '\r') && piece.front() == '\n') piece.remove_prefix(1);
  std::size_t at = piece.find('\r');
  if (at == std::string_view::npos) return piece;
  normalized_.clear();
  for (; at != std::string_view::npos; at = piece.find('\r')) {
    normalized_.append(piece.substr(0, at)).push_back('\n');
    piece.remove_prefix(at + 1);
    if (piece.starts_with('\n')) piece.remove_prefix(1);
  }
  return normalized_.append(piece);
}

}  // namespace heapcast
