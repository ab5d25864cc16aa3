// Which value a node should seek an option for next.
//
// There are two ways to rule out a target: find an option of that value, or find a lower value
// that no option has. For a small target the first is nearly always cheaper. Large values are rare
// among options, so there the forecasts choose: the way with the best chance for its cost.
#pragma once

#include "ordering/prospects.isa.hpp"

namespace cram::CRAM_ISA {

struct Agenda {
  Nimber value;
  int tests;  // after which to choose again
};

// The chance that seeking `value` rules the target out, over the nodes that it takes.
inline float promise_of(Nimber value, Nimber target, std::span<const Candidate> candidates,
                        const Model& model) {
  const Prospects all(value, candidates, model);
  // Halved by measurement: lower values are of more use later.
  if (value == target) return all.work == 0 ? 0 : power_of_two(-all.best_rank) / 2;
  // Seeking ends at the first hit, so the more hits are likely, the fewer of the tests are made.
  return all.work == 0 ? 1e30f : all.all_miss * (1 + all.hits) / all.work;
}

inline Agenda next_agenda(const Question& question, std::span<const Candidate> candidates,
                          const Model& model) {
  constexpr Nimber kChooseFrom = 4;
  constexpr int kAllTests = 1 << 30, kFewTests = 2;
  const ValueSet values = question.values;
  const Nimber target = question.target, least = values.least();
  if (least == kHuge) throw past_the_last_nimber();
  if (target >= kHuge || target == least || !values.reaches_above(target))
    return {least, kAllTests};
  if (target < kChooseFrom) return {target, kAllTests};

  Agenda best{least, kFewTests};
  float best_promise = 0;
  for (Nimber value = least; value <= target; ++value) {
    if (!values.contains(value)) continue;
    if (const float promise = promise_of(value, target, candidates, model);
        promise > best_promise) {
      best.value = value;
      best_promise = promise;
    }
  }
  return best;
}

}  // namespace cram::CRAM_ISA
