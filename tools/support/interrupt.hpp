#pragma once

#include <stdexcept>

namespace heapcast {

class Interrupted : public std::runtime_error {
 public:
  Interrupted() : std::runtime_error("interrupted; earlier results are unchanged") {}
};

/// Makes Ctrl-C, SIGTERM and SIGHUP end the process with a message and status 1. For `main` to call.
void handle_interrupts();

/// While one of these lives, an interrupt only makes `throw_if_interrupted` throw, so that destructors
/// can clean up. A second interrupt ends the process all the same.
class DeferInterrupts {
 public:
  DeferInterrupts();
  DeferInterrupts(const DeferInterrupts&) = delete;
  DeferInterrupts& operator=(const DeferInterrupts&) = delete;
  ~DeferInterrupts();
};

/// Cheap, and safe on any thread.
void throw_if_interrupted();

}  // namespace heapcast
