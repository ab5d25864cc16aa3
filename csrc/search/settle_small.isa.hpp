// As settle.isa.hpp, for a node so small that the network would cost more than it saves. It tests
// small options first, and is never shared or only looked at.
#pragma once

#include "ordering/candidate.isa.hpp"
#include "ordering/picker.isa.hpp"

namespace cram::CRAM_ISA {

// `size_of(candidate)` ranks the candidates, which need no description.
template <class SizeOf, class Test>
CRAM_INLINE void settle_small(Arena& arena, Question& question, std::span<Candidate> candidates,
                              SizeOf size_of, const Test& test) {
  // Few options have a large value, so such a target is sooner ruled out from below.
  constexpr Nimber kRareFrom = 4;
  const int count = static_cast<int>(candidates.size());
  while (!question.is_settled()) {
    const bool seeks_target = question.target < kRareFrom && question.turns_on(question.target);
    const Nimber value = seeks_target ? question.target : question.values.least();
    if (value == kHuge) throw past_the_last_nimber();
    const Arena::Frame frame(arena);
    Picker picker(arena, count);
    for (int i = 0; i < count; ++i) {
      // An option that is known to lack other low values is the more likely to have this one.
      const int lacks = std::popcount(candidates[i].values.ruled_out() & 15);
      if (candidates[i].may_have(value)) picker.add(i, 2 * size_of(candidates[i]) - 3 * lacks);
    }
    while (question.turns_on(value) && !picker.is_empty()) {
      Candidate& candidate = candidates[picker.pick([](int) { return false; })];
      test(candidate, value, nullptr);
      if (candidate.is_solved())
        question.values.remove(candidate.values.least() ^ candidate.offset);
    }
    if (question.turns_on(value)) question.values.remove_above(value);
  }
}

}  // namespace cram::CRAM_ISA
