// What a node is trying to find out.
#pragma once

#include "table/key.hpp"
#include "values/value_set.hpp"

namespace cram {

// Whether the position under `key` has the value `target`.
struct Question {
  Key key;
  ValueSet values;
  Nimber target;

  bool is_settled() const { return values.settles(target); }

  // Whether it would still help to know if some option has `value`.
  bool turns_on(Nimber value) const {
    return values.contains(value) && values.reaches_above(value) && !is_settled();
  }
};

}  // namespace cram
