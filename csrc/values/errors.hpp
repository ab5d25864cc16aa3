// The ways in which a search ends without an answer. They are exceptions so that a search that
// ends early never reaches its stores: the table holds only what was proved.
#pragma once

#include <cstddef>
#include <stdexcept>

namespace cram {

// Another thread has the answer, or has failed.
struct Stopped {};

struct OutOfTime : std::runtime_error {
  OutOfTime() : std::runtime_error("the time limit was reached") {}
};

// Another thread has settled the node at this depth of the path, or the part of it in hand.
struct Needless {
  std::size_t depth;
};

// A position has no value left. So a checkpoint, another machine or the search itself is wrong.
struct Contradiction : std::runtime_error {
  Contradiction() : std::runtime_error("one result contradicts another") {}
};

// Neither a search nor a theorem applies.
struct OutOfReach : std::runtime_error {
  using std::runtime_error::runtime_error;
};

}  // namespace cram
