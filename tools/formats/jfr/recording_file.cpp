#include "tools/formats/jfr/recording_file.hpp"

#include <fmt/core.h>

#include <new>

#include "sim/core/input_error.hpp"

namespace heapcast::jfr {
namespace {

/// Holds the bytes from the start of one chunk on.
class ChunkBuffer {
 public:
  explicit ChunkBuffer(const Pieces& pieces) : pieces_(pieces) {}

  /// Fewer only at the end of the file. Valid until the next call.
  std::string_view first(std::size_t size) {
    while (bytes_.size() < size) {
      if (piece_.empty() && !ended_) piece_ = pieces_();
      ended_ = piece_.empty();
      if (ended_) break;
      const std::string_view part = piece_.substr(0, size - bytes_.size());
      bytes_ += part;
      piece_.remove_prefix(part.size());
    }
    return bytes_;
  }
  void drop() {
    offset_ += bytes_.size();
    bytes_.clear();
  }
  std::size_t offset() const { return offset_; }

 private:
  const Pieces& pieces_;
  std::string_view piece_;
  std::string bytes_;
  std::size_t offset_ = 0;
  bool ended_ = false;
};

/// Returns why the reading stopped early, or nothing.
std::string read_all_chunks(ChunkBuffer& buffer, const std::function<void(const Chunk&)>& read) {
  const char* const cut = "is cut short; its whole events were read, and the rest is missing";
  const char* const open = "the JVM was still writing it; it was read up to the last flush";
  bool unfinished = false;
  while (true) {
    const std::string_view start = buffer.first(ChunkHeader::length);
    if (buffer.offset() > 0) {
      if (start.empty()) return unfinished ? open : "";
      const bool begins_chunk = magic.starts_with(start.substr(0, magic.size()));
      if (!begins_chunk && unfinished) return open;
      if (begins_chunk && start.size() < ChunkHeader::length) return cut;
    }
    const ChunkHeader header = read_chunk_header(start);
    unfinished = !header.finished;
    const Chunk chunk(buffer.first(header.size));
    const bool readable = chunk.size() > ChunkHeader::length;
    if (!readable && buffer.offset() == 0) throw Damage(chunk.size(), "it is cut short before its metadata");
    if (readable) read(chunk);
    if (chunk.cut_short()) return cut;
    buffer.drop();
  }
}

}  // namespace

std::vector<std::string> read_chunks(const std::string& name, const Pieces& pieces,
                                     const std::function<void(const Chunk&)>& read) {
  ChunkBuffer buffer(pieces);
  try {
    const std::string trouble = read_all_chunks(buffer, read);
    if (trouble.empty()) return {};
    return {fmt::format("{}: {}", name, trouble)};
  } catch (const Damage& damage) {
    throw InputError(fmt::format(
        "{}: byte {} of the recording: {}; copy the file again as binary, or write a shorter one with "
        "`jcmd PID JFR.dump maxage=1h`",
        name, buffer.offset() + damage.position, damage.what()));
  } catch (const std::bad_alloc&) {
    throw InputError(name + ": the recording does not fit in memory; split it with `jfr disassemble`");
  }
}

}  // namespace heapcast::jfr
