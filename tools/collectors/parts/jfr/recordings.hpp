#pragma once

#include <memory>
#include <string>
#include <vector>

#include "tools/formats/gclog/gc_log.hpp"
#include "tools/formats/jfr/recording_file.hpp"
#include "tools/support/input_files.hpp"

namespace heapcast {

class JvmRecording;

/// Reads Flight Recorder files, in any order, into one `GcLog` for each JVM. Both functions throw InputError.
class Recordings {
 public:
  explicit Recordings(const LogLimits& limits);
  ~Recordings();

  void read(const std::string& name, const jfr::Pieces& pieces);
  /// In the order in which the JVMs started. Empty if nothing was read.
  std::vector<GcLog> finish();

 private:
  JvmRecording& writer_of(const jfr::Chunk& chunk, const std::string& name);

  LogLimits limits_;
  std::vector<std::unique_ptr<JvmRecording>> jvms_;
  std::size_t records_ = 0;
  std::vector<std::string> warnings_;
};

/// The runs in the files if those are recordings, and else nothing. Recordings that were found in a folder
/// or an archive beside logs are taken out of `files`, since logs tell more. Throws InputError.
std::vector<GcLog> read_if_recordings(std::vector<InputFile>& files, const LogLimits& limits);

}  // namespace heapcast
