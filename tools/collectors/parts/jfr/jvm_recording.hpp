#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "tools/collectors/parts/jfr/collection_events.hpp"
#include "tools/formats/jfr/allocation_samples.hpp"
#include "tools/formats/jfr/jvm_identity.hpp"
#include "tools/formats/jfr/recording_file.hpp"

namespace heapcast {

/// Makes one `GcLog` of the chunks that one JVM wrote, which may come in any order and more than once.
class JvmRecording {
 public:
  explicit JvmRecording(const jfr::JvmIdentity& identity);
  JvmRecording(const JvmRecording&) = delete;
  JvmRecording& operator=(const JvmRecording&) = delete;

  const jfr::JvmIdentity& identity() const { return identity_; }
  std::size_t records() const { return events_.records(); }

  void read(const jfr::Chunk& chunk, const std::string& file);
  /// Throws InputError if no modelled collector made the recording.
  GcLog finish();

 private:
  std::size_t owner() const;
  void set_span(const std::vector<RecordedCollection>& collections, GcLog& log) const;
  std::vector<LogGap> cut_out_gaps(std::vector<RecordedCollection>& collections) const;
  void add_warnings(GcLog& log) const;
  void add_program(const RecordedRun& run, GcLog& log) const;

  jfr::JvmIdentity identity_;
  std::vector<std::string> files_;
  jfr::SeenChunks seen_;
  std::map<Duration, Duration> spans_;  ///< the end of each chunk, by its start
  Duration last_collection_;            ///< when it ended
  std::optional<std::pair<Duration, Bytes>> last_heap_usage_;
  Bytes lost_;

  jfr::RecordedJvm jvm_;
  jfr::AllocationSamples samples_;
  CollectionEvents events_;
  std::vector<std::unique_ptr<RecordingReader>> readers_;  ///< in the order of the registry; some are null
  jfr::Listeners listeners_;
};

}  // namespace heapcast
