// An option whose value is still open.
#pragma once

#include "ordering/forecast.isa.hpp"

namespace cram::CRAM_ISA {

// Asks a node for a forecast instead of an answer. It builds its options, and looks at those to one
// depth less. What the table settles meanwhile is settled as in any search.
struct Look {
  int depth;
  Forecast outlook;  // if the question stays open
};

inline constexpr int kDeepestLook = 2;

struct Plan {
  int rank;
  int depth;  // of the look to make first, or 0
};

// A look pays where much work is at stake. It may show the option to be better than was forecast,
// and binds to nothing if it does not, so each look that is still due improves the rank.
CRAM_INLINE Plan plan_for(Forecast forecast, int depth_done) {
  constexpr int kLookFrom[kDeepestLook] = {17 * Model::kUnit / 2, 33 * Model::kUnit / 2};
  Plan plan{rank_of(forecast), 0};
  const int stake = (3 * cost_of(forecast) + plan.rank) >> 2;
  for (int depth = depth_done; depth < kDeepestLook && stake > kLookFrom[depth]; ++depth) {
    plan.depth = depth_done + 1;
    plan.rank -= std::min((stake - kLookFrom[depth]) * 3 >> 3, Model::kUnit);
  }
  return plan;
}

// Its value is `offset` xor one of `values`, which are those of the position under `key`.
struct Candidate {
  Key key;
  ValueSet values;
  Nimber offset;
  bool is_vague;  // other components are unsolved too, and not yet in the offset
  int option;     // for the search that made the candidate
  MoveKey move_key;
  Nimber looked_for;
  Look look;      // the last one
  int depth_due;  // as last planned
  unsigned build;
  Accumulator accumulator;
  Description description;

  CRAM_INLINE void begin(Key its_key, ValueSet its_values, Nimber its_offset, int its_option) {
    std::tie(key, values, offset, option) = std::tie(its_key, its_values, its_offset, its_option);
    is_vague = false;
    looked_for = kExactValue;
  }

  bool is_solved() const { return !is_vague && values.is_single(); }
  bool may_have(Nimber value) const { return is_vague | values.contains(value ^ offset); }
  bool settles(Nimber value) const { return !is_vague && values.settles(value ^ offset); }
  int depth_seen(Nimber value) const { return looked_for == value ? look.depth : 0; }

  CRAM_INLINE Cases cases(Nimber value) const {
    if (looked_for != value) {
      return Cases::of_value(build, kUnseen, values, value ^ offset, is_vague, {});
    }
    return Cases::of_value(build, look.depth == 1 ? kSeen : kSeenDeeper, values, value ^ offset,
                           is_vague, look.outlook);
  }

  CRAM_INLINE Forecast forecast(const Model& model, Nimber value) const {
    return accumulator.forecast(model, cases(value));
  }

  // Looks up to this depth are not due. A long slender option gets none: it has hundreds of options
  // and cheap tests, so a look costs more than it saves.
  int depth_done(Nimber value) const { return is_long(build) ? kDeepestLook : depth_seen(value); }
};

}  // namespace cram::CRAM_ISA
