#include "tools/analysis/sweep/journal.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <unistd.h>
#include <zlib.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <fstream>
#include <system_error>
#include <utility>

#include "sim/core/input_error.hpp"
#include "tools/support/text.hpp"

namespace heapcast {
namespace {

constexpr std::size_t longest_journal_note = 600;
constexpr std::size_t longest_journal_line = 4096;
using JournalBuffer = std::array<char, longest_journal_line>;

std::string journal_checksum(std::string_view text) {
  return fmt::format("{:08x}", crc32_z(0, reinterpret_cast<const Bytef*>(text.data()), text.size()));
}

std::string journal_line(std::int64_t run, const RunFigures& figures, std::size_t count) {
  std::string line = fmt::format("{}\t{}\t", run, name_of(figures.status));
  for (FigureId id = 0; id < count; ++id) {
    const bool known = id < figures.values.size() && figures.values[id];
    line += known ? fmt::format("{}\t", *figures.values[id]) : "\t";
  }
  for (const char c : figures.note.substr(0, longest_journal_note))
    line += static_cast<unsigned char>(c) < ' ' ? ' ' : c;
  line += '\t';
  return line + journal_checksum(line) + '\n';
}

/// The run that a whole and undamaged line is about.
std::optional<std::int64_t> run_of_journal_line(std::string_view line) {
  const std::size_t checked = line.rfind('\t') + 1;
  std::int64_t run = 0;
  if (checked == 0 || line.substr(checked) != journal_checksum(line.substr(0, checked))) return std::nullopt;
  if (std::from_chars(line.data(), line.data() + line.size(), run).ec != std::errc()) return std::nullopt;
  return run;
}

/// They stand between the run and its outcome, and the note and its checksum.
std::size_t figures_in_journal_line(std::string_view line) {
  return static_cast<std::size_t>(std::max<std::ptrdiff_t>(std::ranges::count(line, '\t') - 3, 0));
}

RunFigures figures_of_journal_line(std::string_view line) {
  const auto next_field = [&line] {
    const std::string_view field = line.substr(0, line.find('\t'));
    line.remove_prefix(std::min(field.size() + 1, line.size()));
    return field;
  };
  const std::size_t stored = figures_in_journal_line(line);
  RunFigures figures;
  next_field();
  const std::string_view status = next_field();
  while (name_of(figures.status) != status && figures.status != RunStatus::failed) {
    figures.status = static_cast<RunStatus>(static_cast<int>(figures.status) + 1);
  }
  for (FigureId id = 0; id < stored; ++id) {
    const std::string_view field = next_field();
    if (!field.empty() && id < figures.values.size())
      std::from_chars(field.data(), field.data() + field.size(), figures.values[id].emplace());
  }
  figures.note = next_field();
  return figures;
}

}  // namespace

std::string Journal::heading(const JournalHead& head) {
  std::string text = fmt::format("# heapcast sweep format {} model {} plan {} shard {}\nrun\toutcome\t",
                                 format, head.model, head.plan, head.shard.text());
  for (FigureId id = 0; id < head.figures; ++id) text += fmt::format("{}\t", all_figures().at(id).key);
  return text + "note\tchecksum\n";
}

JournalHead Journal::read_head(const std::string& path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    throw InputError(fmt::format("cannot read {}: {}", path, std::generic_category().message(errno)));
  JournalBuffer line{};
  file.getline(line.data(), line.size());
  const std::vector<std::string> words = split(trim(line.data()), ' ');
  const bool ours = std::string_view(line.data()).starts_with("# heapcast sweep format ") && words.size() > 4;
  if (ours && words[4] != std::to_string(format)) {
    throw InputError(
        fmt::format("{}:1: this sweep is stored in format {}, and this heapcast reads format {}; use "
                    "the heapcast that wrote it",
                    path, quote(words[4]), format));
  }
  if (!ours || words.size() != 11) {
    throw InputError(fmt::format("{}:1: this is not the journal of a sweep; choose another folder", path));
  }
  JournalHead head{words[6], words[8], parse_shard(words[10])};
  file.getline(line.data(), line.size());
  if (const std::string_view columns = trim(line.data());
      columns.starts_with("run\toutcome\t") && columns.ends_with("\tnote\tchecksum"))
    head.figures = std::min(head.figures, figures_in_journal_line(columns));
  return head;
}

Journal::Journal(std::string path, std::int64_t runs, Access access)
    : path_(std::move(path)),
      shard_(read_head(path_).shard),
      figures_(read_head(path_).figures),
      offsets_(shard_.size(runs)) {
  descriptor_ = open(path_.c_str(), (access == Access::write ? O_RDWR : O_RDONLY) | O_CLOEXEC);
  if (descriptor_ < 0) {
    throw InputError(fmt::format("cannot open {}: {}", path_, std::generic_category().message(errno)));
  }
  // A file system without locks is still of use to a single writer.
  if (access == Access::write && flock(descriptor_, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close(descriptor_);
    throw InputError(
        fmt::format("another heapcast is writing {}; wait for it, or choose another folder", path_));
  }
  index_lines(runs);
}

Journal::~Journal() {
  close(descriptor_);
}

void Journal::index_lines(std::int64_t runs) {
  std::ifstream file(path_, std::ios::binary);
  JournalBuffer line;
  for (std::int64_t offset = 0; file.getline(line.data(), line.size()), !file.eof() && !file.bad();) {
    const std::int64_t start = std::exchange(offset, offset + file.gcount());
    if (file.fail()) {  // too long to be ours
      file.clear();
      continue;
    }
    end_ = offset;
    const auto run = run_of_journal_line({line.data(), static_cast<std::size_t>(offset - start - 1)});
    if (!run || *run < 0 || *run >= runs || Shard::holding(*run, shard_.count) != shard_ || has(*run))
      continue;
    offsets_[shard_.position_of(*run)] = start;
    ++finished_;
  }
}

RunFigures Journal::read(std::int64_t run) const {
  JournalBuffer buffer;
  const auto size = pread(descriptor_, buffer.data(), buffer.size(), offsets_.at(shard_.position_of(run)));
  if (size < 0) fail("read");
  std::string_view line(buffer.data(), size);
  line = line.substr(0, line.find('\n'));
  if (run_of_journal_line(line) != run) throw std::runtime_error(path_ + " was changed while it was in use");
  return figures_of_journal_line(line);
}

void Journal::append(std::int64_t run, const RunFigures& figures) {
  // This writes over what a kill or a full disk left of a line.
  const std::string line = journal_line(run, figures, figures_);
  for (std::int64_t done = 0; done < std::ssize(line);) {
    const auto written = pwrite(descriptor_, line.data() + done, line.size() - done, end_ + done);
    if (written < 0 && errno != EINTR) fail("write");
    done += std::max<ssize_t>(written, 0);
  }
  offsets_.at(shard_.position_of(run)) = end_;
  end_ += std::ssize(line);
  ++finished_;
}

void Journal::fail(const char* action) const {
  throw std::system_error(errno, std::generic_category(), fmt::format("cannot {} {}", action, path_));
}

}  // namespace heapcast
