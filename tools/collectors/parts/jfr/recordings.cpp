#include "tools/collectors/parts/jfr/recordings.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "sim/core/input_error.hpp"
#include "tools/collectors/parts/jfr/jvm_recording.hpp"

namespace heapcast {

Recordings::Recordings(const LogLimits& limits) : limits_(limits) {}

Recordings::~Recordings() = default;

JvmRecording& Recordings::writer_of(const jfr::Chunk& chunk, const std::string& name) {
  const jfr::JvmIdentity identity(chunk);
  const auto known =
      std::ranges::find_if(jvms_, [&](const auto& jvm) { return jvm->identity().same_as(identity); });
  if (known != jvms_.end()) return **known;
  if (jvms_.size() >= limits_.runs) {
    throw InputError(fmt::format(
        "{}: the recordings are of more than the limit of {} JVMs; read a part of them", name, limits_.runs));
  }
  return *jvms_.emplace_back(std::make_unique<JvmRecording>(identity));
}

void Recordings::read(const std::string& name, const jfr::Pieces& pieces) {
  const std::vector<std::string> warnings = jfr::read_chunks(name, pieces, [&](const jfr::Chunk& chunk) {
    JvmRecording& jvm = writer_of(chunk, name);
    records_ -= jvm.records();
    jvm.read(chunk, name);
    records_ += jvm.records();
    if (records_ <= limits_.records) return;
    throw InputError(
        fmt::format("{}: the recordings hold more than the limit of {} pauses and phases; split them with "
                    "`jfr disassemble`",
                    name, limits_.records));
  });
  warnings_.insert(warnings_.end(), warnings.begin(), warnings.end());
}

std::vector<GcLog> Recordings::finish() {
  std::ranges::stable_sort(jvms_, {}, [](const auto& jvm) { return jvm->identity().birth(); });
  std::vector<GcLog> runs;
  for (std::unique_ptr<JvmRecording>& jvm : jvms_) {
    GcLog& run = runs.emplace_back(jvm->finish());
    run.warnings.insert(run.warnings.begin(), warnings_.begin(), warnings_.end());
    jvm.reset();
  }
  jvms_.clear();
  return runs;
}

std::vector<GcLog> read_if_recordings(std::vector<InputFile>& files, const LogLimits& limits) {
  const auto is_recording = [](const InputFile& file) {
    return jfr::is_recording(file.bytes->peek(jfr::magic.size()));
  };
  if (std::ranges::all_of(files, is_recording)) {
    Recordings recordings(limits);
    for (InputFile& file : files) {
      recordings.read(file.name, [&] { return file.bytes->next(); });
      file.bytes.reset();
    }
    return recordings.finish();
  }
  std::erase_if(files, [&](const InputFile& file) { return file.found && is_recording(file); });
  for (const InputFile& file : files) {
    if (file.name.ends_with(".jfr") && file.bytes->peek(1).empty()) {
      throw InputError(file.name + ": is empty; the JVM writes it when it exits, or at `jcmd PID JFR.dump`");
    }
    if (is_recording(file))
      throw InputError(file.name +
                       ": is a Flight Recorder file among GC logs; give either the recordings or the logs");
  }
  return {};
}

}  // namespace heapcast
