// The ways in which a search ends without an answer. They are exceptions so that a search that
// ends early never reaches its stores: the table holds only what was proved.
#pragma once

#include <stdexcept>

namespace cram {

// Another thread has the answer, or has failed.
struct Stopped {};

struct OutOfTime : std::runtime_error {
  OutOfTime() : std::runtime_error("the time limit was reached") {}
};

// Neither a search nor a theorem applies.
struct OutOfReach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cram
