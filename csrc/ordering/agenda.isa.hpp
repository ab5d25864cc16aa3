// Which value a node should seek an option for next.
//
// There are two ways to rule out a target: find an option of that value, or find a lower value
// that no option has. The forecasts choose the way with the best chance for its cost.
#pragma once

#include "ordering/prospects.isa.hpp"

namespace cram::CRAM_ISA {

struct Agenda {
  Contenders contenders;  // for the value to seek
  int tests;              // after which to choose again, with looks counted as tests
};

inline Agenda next_agenda(const Question& question, std::span<const Candidate> candidates,
                          const Model& model, Arena& arena) {
  constexpr int kAllTests = 1 << 30, kFewTests = 2;
  const ValueSet values = question.values;
  const Nimber target = question.target, least = values.least();
  if (least == kHuge) throw past_the_last_nimber();
  if (target >= kHuge || target == least || !values.reaches_above(target))
    return {{least, candidates, model, arena}, kAllTests};

  // Only the target is soon reconsidered. An option keeps a look for one value alone, so two values
  // that took turns could undo each other's looks for ever.
  Agenda best{{target, candidates, model, arena}, kFewTests};
  // The target's promise is halved by measurement: lower values are of more use later.
  float best_promise = Prospects(best.contenders).promise_of_hit() / 2;
  for (Nimber value = least; value < target; ++value) {
    if (!values.contains(value)) continue;
    const Contenders contenders(value, candidates, model, arena);
    if (const float promise = Prospects(contenders).promise_of_lack(); promise > best_promise) {
      best = {contenders, kAllTests};
      best_promise = promise;
    }
  }
  return best;
}

}  // namespace cram::CRAM_ISA
