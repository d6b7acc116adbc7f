#include "tools/support/text_source.hpp"

#include <fmt/core.h>
#include <iconv.h>

#include <cerrno>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/support/input_files.hpp"

namespace heapcast {
namespace {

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

TextSource::TextSource(const std::string& path, Bytes limit) : TextSource(open_input_file(path, limit)) {}

TextSource::TextSource(InputFile file) : name_(std::move(file.name)), bytes_(std::move(file.bytes)) {}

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
  const char* encoding = utf16_encoding_of(bytes_->peek(4));
  std::string_view piece = bytes_->next();
  if (encoding != nullptr) {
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
