#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "tools/support/byte_stream.hpp"

// Finds the files behind a path, however they are packed. The path "-" is standard input.
namespace heapcast {

struct InputFile {
  std::string name;                   ///< such as "logs.zip/app/gc.log"
  std::unique_ptr<ByteStream> bytes;  ///< unpacked
  bool found = false;                 ///< in a folder or an archive, and so not named by the user
};

struct InputSearch {
  /// How much of a file `wanted` sees, if the file has that much.
  static constexpr std::size_t start_size = 1 << 20;

  Bytes size_limit;  ///< for each stored file, once unpacked
  std::size_t most_files = 1;
  /// Asked about the files in folders and archives.
  std::function<bool(std::string_view start)> wanted;
};

struct InputFiles {
  std::vector<InputFile> files;
  std::vector<std::string> passed_over;
};

/// Adds the file itself, or the wanted ones in a folder or a zip or tar archive, at any depth.
/// Hidden files are left out. Throws InputError.
void find_input_files(const std::string& path, const InputSearch& search, InputFiles& found);

/// A file, or the only one in an archive. Throws InputError, also for a folder.
InputFile open_input_file(const std::string& path, Bytes limit);

}  // namespace heapcast
