// What a node is trying to find out.
#pragma once

#include "board/lanes.hpp"

namespace cram::CRAM_ISA {

// Whether the position under `key` has the value `target`. On the way there, it seeks an option of
// value `sought`.
struct Question {
  Key key;
  ValueSet values;
  Nimber target;
  Question* outer;  // the one that this serves, if threads share that
  Nimber sought = 0;

  bool is_settled() const { return values.settles(target); }
  bool still_seeks() const {
    return values.contains(sought) && values.reaches_above(sought) && !is_settled();
  }

  // Whether another thread has meanwhile found what an outer question seeks. All work inside that
  // one can then be left as it stands.
  bool is_superfluous(const Worker& worker) const {
    for (Question* question = outer; question; question = question->outer) {
      question->values &= worker.recall(question->key);
      if (!question->still_seeks()) return true;
    }
    return false;
  }
};

}  // namespace cram::CRAM_ISA
