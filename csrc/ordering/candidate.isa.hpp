// An option whose value is still open.
#pragma once

#include "ordering/forecast.isa.hpp"

namespace cram::CRAM_ISA {

// Its value is `offset` xor one of `values`, which are those of the position under `key`.
struct Candidate {
  Key key;
  ValueSet values;
  Nimber offset;
  bool is_vague;  // other parts are unsolved too, and not yet in the offset
  int option;     // for the search that made the candidate
  MoveKey move_key;
  Traits traits;
  Accumulator accumulator;

  CRAM_INLINE void begin(Key its_key, ValueSet its_values, Nimber its_offset, int its_option) {
    std::tie(key, values, offset, option) = std::tie(its_key, its_values, its_offset, its_option);
    is_vague = false;
    traits = {};
  }

  bool is_solved() const { return !is_vague && values.is_single(); }
  bool may_have(Nimber value) const { return is_vague || values.contains(value ^ offset); }
  Cases cases(Nimber value) const { return {values, value ^ offset, is_vague}; }
};

}  // namespace cram::CRAM_ISA
