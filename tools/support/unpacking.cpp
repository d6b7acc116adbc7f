#include "tools/support/unpacking.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#include <zlib.h>

#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"
#include "tools/support/text_source.hpp"

namespace heapcast {
namespace {

constexpr int highest_packing_ratio = 500;  // real logs pack to a fiftieth or so
constexpr std::string_view gzip_magic = "\x1F\x8B\x08";
constexpr std::string_view zip_magic = "PK\3\4";
constexpr std::size_t longest_magic = 10;
constexpr std::size_t zip_end_size = 66'000;  // with the longest comment

[[noreturn]] void refuse_as_bomb(const std::string& name) {
  throw InputError(fmt::format("{}: unpacks to over {} times its size; if that is right, unpack it first",
                               name, highest_packing_ratio));
}

struct Packing {
  std::string_view name;
  std::string_view magic;
  std::size_t offset;  ///< of the magic
  std::size_t rarest;  ///< the byte of the magic to search text for
  int (*filter)(archive*) = nullptr;
};

constexpr std::array packings{
    Packing{"gzip", gzip_magic, 0, 0},
    Packing{"xz", "\3757zXZ", 0, 0, archive_read_support_filter_xz},
    Packing{"bzip2", "1AY&SY", 4, 3, archive_read_support_filter_bzip2},
    Packing{"zstd", "\x28\xB5\x2F\xFD", 0, 3, archive_read_support_filter_zstd},
    Packing{"zstd", "\x50\x2A\x4D\x18", 0, 3, archive_read_support_filter_zstd},  // as pzstd begins
    Packing{"lz4", "\x04\x22\x4D\x18", 0, 3, archive_read_support_filter_lz4},
    Packing{"zip", zip_magic, 0, 2},
    Packing{"7-Zip", "7z\xBC\xAF\x27\x1C", 0, 5},
    Packing{"RAR", "Rar!\x1A\x07", 0, 4},
};

bool begins_with_packing(std::string_view bytes, const Packing& packing) {
  return bytes.size() > packing.offset && bytes.substr(packing.offset).starts_with(packing.magic);
}

/// The length of the text before the first packed part.
std::size_t plain_length(std::string_view bytes) {
  std::size_t length = bytes.size();
  for (const Packing& packing : packings) {
    const std::size_t lead = packing.offset + packing.rarest;
    const char sought = packing.magic[packing.rarest];
    for (std::size_t at = bytes.find(sought, lead); at != std::string_view::npos && at - lead < length;
         at = bytes.find(sought, at + 1)) {
      if (begins_with_packing(bytes.substr(at - lead), packing)) length = at - lead;
    }
  }
  return length;
}

/// libarchive's own gzip filter checks no checksum, and loses the last 64 KiB of a file that was cut.
class GzipBytes final : public ByteStream {
 public:
  GzipBytes(ByteStream& source, std::string name) : source_(source), name_(std::move(name)) {
    constexpr int gzip_window_bits = 15 + 16;
    if (inflateInit2(&stream_, gzip_window_bits) != Z_OK) throw std::bad_alloc();
  }
  ~GzipBytes() override { inflateEnd(&stream_); }
  GzipBytes(const GzipBytes&) = delete;
  GzipBytes& operator=(const GzipBytes&) = delete;

  bool cut_short() const override { return cut_short_; }

 private:
  std::string_view read() override {
    stream_.next_out = reinterpret_cast<Bytef*>(buffer_.data());
    stream_.avail_out = piece_size;
    while (!ended_ && stream_.avail_out > 0) inflate_piece();
    return {buffer_.data(), piece_size - stream_.avail_out};
  }

  void inflate_piece() {
    const std::string_view piece = source_.next();
    stream_.next_in = reinterpret_cast<Bytef*>(const_cast<char*>(piece.data()));
    stream_.avail_in = static_cast<uInt>(piece.size());
    const int status = inflate(&stream_, Z_NO_FLUSH);
    source_.put_back(piece.substr(piece.size() - stream_.avail_in));
    if (status == Z_STREAM_END) {
      ended_ = !source_.peek(gzip_magic.size()).starts_with(gzip_magic);
      inflateReset(&stream_);
    } else if (status == Z_BUF_ERROR) {
      ended_ = cut_short_ = true;
    } else if (status != Z_OK) {
      throw InputError(name_ + ": the gzip data is damaged; copy the file again");
    }
  }

  ByteStream& source_;
  std::string name_;
  z_stream stream_{};
  std::string buffer_ = std::string(piece_size, '\0');
  bool ended_ = false;
  bool cut_short_ = false;
};

class FilteredBytes final : public ByteStream {
 public:
  FilteredBytes(ByteStream& source, const std::string& name, const Packing& packing)
      : reader_(source, name, packing.filter),
        refusal_(fmt::format("{}: more follows its {} data; name the files one by one, without cat", name,
                             packing.name)) {
    if (reader_.next_file()) content_ = reader_.content();
  }

 private:
  std::string_view read() override {
    const std::string_view piece = content_ ? content_->next() : std::string_view();
    if (piece.empty() && reader_.has_leftovers()) throw InputError(refusal_);
    if (piece.empty()) content_.reset();
    return piece;
  }

  ArchiveReader reader_;
  std::string refusal_;
  std::unique_ptr<ByteStream> content_;
};

class BudgetedBytes final : public ByteStream {
 public:
  BudgetedBytes(std::unique_ptr<ByteStream> source, UnpackingPlace place)
      : source_(std::move(source)), place_(std::move(place)) {
    place_.budget->enter(place_.depth);
  }

  bool cut_short() const override { return source_->cut_short(); }

 private:
  std::string_view read() override {
    const std::string_view piece = source_->next();
    place_.budget->spend(place_.depth, piece.size());
    return piece;
  }

  std::unique_ptr<ByteStream> source_;
  UnpackingPlace place_;
};

/// A row of parts, each plain or packed.
class DecompressedBytes final : public ByteStream {
 public:
  DecompressedBytes(std::unique_ptr<ByteStream> source, UnpackingPlace place)
      : source_(std::move(source), place), place_(std::move(place)) {}

  bool cut_short() const override { return cut_short_ || source_.cut_short(); }

 private:
  std::string_view read() override {
    while (!opaque_) {
      if (part_) {
        if (const std::string_view piece = part_->next(); !piece.empty()) return piece;
        cut_short_ = cut_short_ || part_->cut_short();
        part_.reset();
      }
      if (!std::exchange(begun_, true) && is_opaque()) break;
      const std::string_view ahead = source_.peek(2 * longest_magic);
      std::size_t length = plain_length(ahead);
      if (length == 0 && !ahead.empty()) {
        open_part(ahead);
        continue;
      }
      // A magic number may lie across two pieces.
      if (ahead.size() >= 2 * longest_magic) length = std::min(length, ahead.size() - longest_magic);
      source_.put_back(ahead.substr(length));
      return ahead.substr(0, length);
    }
    return source_.next();
  }

  /// In binary data, a magic number is chance, or belongs to a file inside.
  bool is_opaque() {
    constexpr std::size_t telling = 512;
    const std::string_view start = source_.peek(telling).substr(0, telling);
    const std::size_t plain = plain_length(start);
    return opaque_ = is_binary(start.substr(0, plain)) ||
                     ((plain > 0 || start.starts_with(zip_magic)) && is_archive(source_));
  }

  void open_part(std::string_view ahead) {
    constexpr int most_parts = 10'000;
    if (++parts_ > most_parts)
      throw InputError(
          fmt::format("{}: has more than the limit of {} packed parts", place_.name, most_parts));
    const Packing& packing =
        *std::ranges::find_if(packings, [&](const Packing& one) { return begins_with_packing(ahead, one); });
    std::unique_ptr<ByteStream> bytes;
    if (packing.magic == gzip_magic) {
      bytes = std::make_unique<GzipBytes>(source_, place_.name);
    } else if (packing.filter != nullptr) {
      bytes = std::make_unique<FilteredBytes>(source_, place_.name, packing);
    } else if (packing.magic == zip_magic) {
      throw InputError(place_.name + ": has a zip archive after other data; name the files one by one");
    } else {
      throw InputError(fmt::format("{}: is packed with {}; unpack it first", place_.name, packing.name));
    }
    part_ = decompressed(std::move(bytes), {place_.name, place_.budget, place_.depth + 1});
  }

  BudgetedBytes source_;
  UnpackingPlace place_;
  std::unique_ptr<ByteStream> part_;
  int parts_ = 0;
  bool begun_ = false;
  bool opaque_ = false;
  bool cut_short_ = false;
};

/// Whether `size` bytes that end with `tail` are one directory, by the record that closes it.
bool is_zip_directory(std::string_view tail, std::int64_t size) {
  constexpr std::int64_t record_size = 22;
  constexpr std::int64_t zip64_records_size = 76;
  const std::string_view record = tail.substr(std::min(tail.rfind("PK\5\6"), tail.size()));
  if (std::ssize(record) < record_size) return false;
  const auto number = [&](int offset) {
    return static_cast<unsigned char>(record[offset]) +
           256 * std::int64_t{static_cast<unsigned char>(record[offset + 1])};
  };
  const std::int64_t directory_size = number(12) + 65'536 * number(14);
  const std::int64_t comment_size = number(20);
  // A zip that was written to a pipe may be padded with zeros.
  return record.find_first_not_of('\0', record_size + comment_size) == std::string_view::npos &&
         size <= directory_size + zip64_records_size + std::ssize(record);
}

int enable_zip_and_tar(archive* reader) {
  archive_read_support_format_zip_streamable(reader);
  archive_read_support_format_tar(reader);
  return archive_read_set_format_option(reader, "tar", "read_concatenated_archives", "1");
}

}  // namespace

void refuse_gzip_bomb(const std::string& name, Bytes packed, Bytes unpacked) {
  if (unpacked > mib(8) && packed.positive() && unpacked / highest_packing_ratio > packed)
    refuse_as_bomb(name);
}

UnpackingBudget::UnpackingBudget(std::string name, Bytes limit) : name_(std::move(name)), limit_(limit) {}

void UnpackingBudget::enter(int depth) const {
  if (depth <= most_layers) return;
  throw InputError(fmt::format("{}: is packed in more than {} layers; unpack it first", name_, most_layers));
}

void UnpackingBudget::spend(int depth, std::size_t size) {
  const Bytes amount(static_cast<std::int64_t>(size));
  Layer& layer = layers_.at(depth);
  layer.total += amount;
  if (layer.total > limit_) throw InputError(too_large_message(name_, limit_));
  if (depth == 0) {
    for (Layer& each : layers_) each.excess = std::max(each.excess - amount * highest_packing_ratio, Bytes());
    return;
  }
  refuse_gzip_bomb(name_, layers_[0].total, layer.total);
  // Ordinary data before a bomb would hide it from the overall ratio for gigabytes.
  layer.excess += amount;
  if (layer.excess > Bytes(ByteStream::piece_size) * highest_packing_ratio) refuse_as_bomb(name_);
}

std::unique_ptr<ByteStream> decompressed(std::unique_ptr<ByteStream> bytes, UnpackingPlace place) {
  return std::make_unique<DecompressedBytes>(std::move(bytes), std::move(place));
}

bool is_archive(ByteStream& bytes) {
  constexpr std::size_t tar_magic_offset = 257;
  constexpr std::size_t tar_header_size = 512;
  const std::string_view start = bytes.peek(tar_header_size);
  return start.starts_with(zip_magic) ||
         (start.size() >= tar_header_size && start[tar_magic_offset - 1] == '\0' &&
          start.substr(tar_magic_offset).starts_with("ustar"));
}

bool is_binary(std::string_view start) {
  if (start.starts_with("\xFF\xFE") || start.starts_with("\xFE\xFF")) return false;  // UTF-16
  return start.find_first_of("\x01\x02\x03\x04\x05\x06\x10\x12") != std::string_view::npos;
}

class ArchiveReader::Content final : public ByteStream {
 public:
  explicit Content(ArchiveReader& reader) : reader_(reader) {}

 private:
  std::string_view read() override {
    if (ended_) return {};
    const la_ssize_t count = archive_read_data(reader_.archive_.get(), buffer_.data(), buffer_.size());
    reader_.check(count < 0 ? ARCHIVE_FATAL : ARCHIVE_OK);  // a wrong checksum is only a warning to it
    ended_ = count == 0;
    return {buffer_.data(), static_cast<std::size_t>(count)};
  }

  ArchiveReader& reader_;
  std::string buffer_ = std::string(piece_size, '\0');
  bool ended_ = false;
};

ArchiveReader::ArchiveReader(ByteStream& source, std::string name)
    : ArchiveReader(source, std::move(name), enable_zip_and_tar) {}

ArchiveReader::ArchiveReader(ByteStream& source, std::string name, int (*enable)(archive*))
    : source_(source), name_(std::move(name)), archive_(archive_read_new(), archive_read_free) {
  if (!archive_) throw std::bad_alloc();
  // With a warning, it would start another program to do the work.
  if (enable(archive_.get()) != ARCHIVE_OK)
    throw InputError(name_ + ": this system's libarchive cannot read it; unpack it first");
  const bool one_content = enable != enable_zip_and_tar;
  if (one_content) {
    archive_read_support_format_raw(archive_.get());
    archive_read_support_format_empty(archive_.get());
  }
  const auto supply = [](archive*, void* self, const void** bytes) -> la_ssize_t {
    auto& reader = *static_cast<ArchiveReader*>(self);
    try {
      const std::string_view piece = reader.take_piece();
      *bytes = piece.data();
      return std::ssize(piece);
    } catch (...) {
      reader.source_error_ = std::current_exception();
      return ARCHIVE_FATAL;
    }
  };
  check(archive_read_open(archive_.get(), this, nullptr, supply, nullptr));
  // Data that its filter does not take would come out as it is.
  if (one_content && archive_filter_count(archive_.get()) < 2) check(ARCHIVE_FATAL);
}

std::optional<std::string> ArchiveReader::next_file() {
  constexpr std::int64_t most_entries = 100'000;
  for (archive_entry* entry = nullptr;;) {
    const int status = archive_read_next_header(archive_.get(), &entry);
    check(status == ARCHIVE_RETRY ? ARCHIVE_FATAL : status);
    if (status == ARCHIVE_EOF) return std::nullopt;
    if (++entries_ > most_entries)
      throw InputError(fmt::format("{}: holds more than the limit of {} entries", name_, most_entries));
    if (archive_entry_filetype(entry) != AE_IFREG) continue;
    const char* path = archive_entry_pathname(entry);  // null if the locale cannot spell it
    if (archive_entry_is_encrypted(entry) != 0) throw InputError(name_ + ": is encrypted; unpack it first");
    constexpr std::size_t longest_path = 500;
    return path != nullptr ? printable(std::string_view(path).substr(0, longest_path))
                           : fmt::format("entry {}", entries_);
  }
}

std::unique_ptr<ByteStream> ArchiveReader::content() {
  return std::make_unique<Content>(*this);
}

std::string_view ArchiveReader::take_piece() {
  const std::string_view piece = source_.next();
  delivered_ += std::ssize(piece);
  tail_.append(piece.substr(piece.size() - std::min(piece.size(), zip_end_size)));
  tail_.erase(0, tail_.size() - std::min(tail_.size(), zip_end_size));
  return piece;
}

void ArchiveReader::finish() {
  const std::int64_t files_size = archive_filter_bytes(archive_.get(), -1);
  while (!take_piece().empty()) {
  }
  if ((archive_format(archive_.get()) & ARCHIVE_FORMAT_BASE_MASK) != ARCHIVE_FORMAT_ZIP) return;
  // libarchive stops where a zip's directory begins, and so would miss whatever follows that.
  if (is_zip_directory(tail_, delivered_ - files_size)) return;
  throw InputError(name_ + ": the zip archive is cut short, or more follows it; name the files one by one");
}

bool ArchiveReader::has_leftovers() {
  return archive_filter_bytes(archive_.get(), -1) < delivered_ || !source_.peek(1).empty();
}

void ArchiveReader::check(std::int64_t status) {
  if (source_error_) std::rethrow_exception(source_error_);
  if (status >= ARCHIVE_WARN) return;
  const char* reason = archive_error_string(archive_.get());
  throw InputError(
      fmt::format("{}: the packed data is damaged, cut short or joined to other data{}; copy the file again",
                  name_, reason != nullptr ? fmt::format(" ({})", printable(trim(reason))) : ""));
}

}  // namespace heapcast
