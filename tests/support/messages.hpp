#pragma once

#include <doctest/doctest.h>

#include <ostream>
#include <string>

#include "sim/core/input_error.hpp"

namespace heapcast::testing {

/// The message of the InputError that `action` throws, or "accepted".
template <class Action>
std::string input_error_of(Action action) {
  try {
    action();
  } catch (const InputError& error) {
    return error.what();
  }
  return "accepted";
}

/// Fails the test, showing both texts, unless `text` holds `part`.
inline void check_holds(const std::string& text, const std::string& part) {
  CHECK_MESSAGE(text.find(part) != std::string::npos, "no \"", part, "\" in: ", text);
}

}  // namespace heapcast::testing
