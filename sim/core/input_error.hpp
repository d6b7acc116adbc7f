#pragma once

#include <stdexcept>

namespace heapcast {

/// Something that the user supplied is wrong. The message says where, and how to mend it.
/// The program exits with status 2 on this, and with 1 on any other exception.
class InputError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace heapcast
