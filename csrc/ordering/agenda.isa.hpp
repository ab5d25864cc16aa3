// Which value a node should seek an option for next.
//
// There are two ways to rule out a target: find an option of that value, or find a lower value
// that no option has. For a small target the first is nearly always cheaper. Large values are rare
// among options, so there the forecasts choose: the way with the best chance for its cost.
#pragma once

#include "ordering/prospects.isa.hpp"

namespace cram::CRAM_ISA {

inline constexpr Nimber kChooseFrom = 4;

struct Agenda {
  Nimber value;
  int tests;  // after which to choose again
};

inline Agenda next_agenda(const Question& question, std::span<const Candidate> candidates,
                          const Model& model) {
  constexpr int kAllTests = 1 << 30, kFewTests = 2;
  const ValueSet values = question.values;
  const Nimber target = question.target, least = values.least();
  if (least == kHuge) throw past_the_last_nimber();
  if (target >= kHuge || target == least || !values.reaches_above(target))
    return {least, kAllTests};
  if (target < kChooseFrom) return {target, kAllTests};

  // The target's promise is halved by measurement: lower values are of more use later.
  const Prospects of_target(target, candidates, model);
  float best_promise = of_target.work == 0 ? 0 : power_of_two(-of_target.best_rank) / 2;
  Agenda best{best_promise > 0 ? target : least, kFewTests};
  for (Nimber value = least; value < target; ++value) {
    if (!values.contains(value)) continue;
    if (const float promise = Prospects(value, candidates, model, best_promise).promise_of_lack();
        promise > best_promise) {
      best.value = value;
      best_promise = promise;
    }
  }
  return best;
}

}  // namespace cram::CRAM_ISA
