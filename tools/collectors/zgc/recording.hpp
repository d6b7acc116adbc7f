#pragma once

#include <memory>

#include "tools/collectors/parts/jfr/recording_reader.hpp"

namespace heapcast::zgc {

std::unique_ptr<RecordingReader> make_recording_reader();

}  // namespace heapcast::zgc
