#include "tools/support/input_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/support/unpacking.hpp"

namespace heapcast {
namespace {

/// A file of an archive. Those are unpacked to disk, since a tar file can be read only from its start.
class KeptBytes final : public ByteStream {
 public:
  KeptBytes(ByteStream& source, std::shared_ptr<ScratchFile> scratch)
      : scratch_(std::move(scratch)), offset_(scratch_->size()) {
    for (auto piece = source.next(); !piece.empty(); piece = source.next()) scratch_->append(piece);
    end_ = scratch_->size();
    cut_short_ = source.cut_short();
  }

  bool cut_short() const override { return cut_short_; }

 private:
  std::string_view read() override {
    scratch_->read(offset_, std::min<std::size_t>(piece_size, end_ - offset_), buffer_);
    offset_ += std::ssize(buffer_);
    return buffer_;
  }

  std::shared_ptr<ScratchFile> scratch_;
  std::int64_t offset_;
  std::int64_t end_ = 0;
  std::string buffer_;
  bool cut_short_ = false;
};

/// Also what macOS adds to archives, and the libraries of an application, which are zip files too.
bool is_no_input(const std::filesystem::path& path) {
  const std::string name = path.filename().string();
  return name.starts_with('.') || name.ends_with(".jar") || name.ends_with(".war");
}

void read_to_end(ByteStream& bytes) {
  while (!bytes.next().empty()) {
  }
}

class InputFinder {
 public:
  InputFinder(const InputSearch& search, InputFiles& found) : search_(search), found_(found) {}

  void add_stored(const std::string& path, bool in_folder) {
    const std::string name = input_name(path);
    const UnpackingPlace place{name, std::make_shared<UnpackingBudget>(name, search_.size_limit)};
    std::unique_ptr<ByteStream> bytes = decompressed(stored_bytes(path, search_.size_limit), place);
    if (is_archive(*bytes)) return add_members(*bytes, place);
    if (!in_folder || is_wanted(*bytes, name)) add({name, std::move(bytes), in_folder});
  }

  void add_folder(const std::string& folder) {
    constexpr std::size_t most_entries = 100'000;
    std::vector<std::string> paths;
    std::size_t entries = 0;
    std::error_code error;
    for (std::filesystem::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      if (++entries > most_entries)
        throw InputError(fmt::format("{}: holds more than the limit of {} entries", folder, most_entries));
      std::error_code broken_link;
      if (is_no_input(entry->path())) {
        entry.disable_recursion_pending();
      } else if (entry->is_regular_file(broken_link)) {
        paths.push_back(entry->path().string());
      }
    }
    if (error) throw InputError(fmt::format("{}: cannot be read throughout: {}", folder, error.message()));
    std::ranges::sort(paths);
    for (const std::string& path : paths) add_stored(path, true);
  }

 private:
  void add_members(ByteStream& bytes, const UnpackingPlace& place) {
    ArchiveReader reader(bytes, place.name);
    while (const std::optional<std::string> path = reader.next_file()) {
      // Two deeper, so that the files are not counted together with the tar data that gzip gave.
      const UnpackingPlace inner{place.name + "/" + path->substr(path->starts_with("./") ? 2 : 0),
                                 place.budget, place.depth + 2};
      const std::unique_ptr<ByteStream> member = decompressed(reader.content(), inner);
      if (!is_no_input(*path)) add_member(*member, inner);
      read_to_end(*member);  // libarchive would skip the rest at any cost
    }
    reader.finish();
    if (bytes.cut_short()) throw InputError(place.name + ": the archive is cut short; copy the file again");
  }

  void add_member(ByteStream& member, const UnpackingPlace& place) {
    if (is_archive(member)) return add_members(member, place);
    if (!is_wanted(member, place.name)) return;
    if (!scratch_) scratch_ = std::make_shared<ScratchFile>(place.name);
    add({place.name, std::make_unique<KeptBytes>(member, scratch_), true});
  }

  bool is_wanted(ByteStream& bytes, const std::string& name) {
    if (search_.wanted(bytes.peek(InputSearch::start_size))) return true;
    found_.passed_over.push_back(name);
    return false;
  }

  void add(InputFile file) {
    if (found_.files.size() < search_.most_files) return found_.files.push_back(std::move(file));
    throw InputError(
        search_.most_files == 1
            ? fmt::format("{}: comes after {}, and only one file is read; unpack the one to read", file.name,
                          found_.files.front().name)
            : fmt::format("{}: there are more than the limit of {} files; name those to read", file.name,
                          search_.most_files));
  }

  const InputSearch& search_;
  InputFiles& found_;
  std::shared_ptr<ScratchFile> scratch_;
};

}  // namespace

void find_input_files(const std::string& path, const InputSearch& search, InputFiles& found) {
  InputFinder finder(search, found);
  std::error_code told_on_opening;
  if (path != "-" && std::filesystem::is_directory(path, told_on_opening)) return finder.add_folder(path);
  finder.add_stored(path, false);
}

InputFile open_input_file(const std::string& path, Bytes limit) {
  const InputSearch search{.size_limit = limit, .wanted = [](std::string_view) { return true; }};
  InputFiles found;
  InputFinder(search, found).add_stored(path, false);
  if (found.files.empty()) throw InputError(input_name(path) + ": is an archive without files");
  return std::move(found.files.front());
}

}  // namespace heapcast
