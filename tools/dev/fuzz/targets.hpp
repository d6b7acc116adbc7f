#pragma once

#include <stdexcept>
#include <string>

#include "sim/core/input_error.hpp"

// Each target gives any bytes to a group of parsers. They may refuse them with an InputError; any other
// exception, and whatever a sanitizer reports, is a fault.
namespace heapcast::fuzz {

void try_gc_log(const std::string& input);
void try_region_log(const std::string& input);
/// Scenario and sweep files, sweep journals, --set, --vary, --require and quantities.
void try_scenario(const std::string& input);
/// Flag files, and the flags in them.
void try_flags(const std::string& input);
/// Flight Recorder files, as logs and as profiles.
void try_recording(const std::string& input);
/// Collapsed stacks and pprof.
void try_profile(const std::string& input);

/// The path of a file in memory that holds `content` until the next call.
std::string file_holding(const std::string& content);

inline void require(bool holds, const char* property) {
  if (!holds) throw std::logic_error(property);
}

/// Whether `action` ended without an InputError.
template <class Action>
bool accepts(Action action) {
  try {
    action();
  } catch (const InputError&) {
    return false;
  }
  return true;
}

}  // namespace heapcast::fuzz
