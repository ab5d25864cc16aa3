// The heart of both nimber searches.
//
// A position's value is the least that none of its options has. So an option of value v rules out
// v, and the lack of one rules out everything above v.
#pragma once

#include "search/agenda.hpp"
#include "search/picker.hpp"

namespace cram::CRAM_ISA {

class Settler {
 public:
  // `leads` are all the options whose values are not yet struck from the question's. A node
  // `is_shared` if it is large enough for threads to divide.
  CRAM_INLINE Settler(Worker& worker, const Model& model, Question& question, std::span<Lead> leads,
                      bool is_shared)
      : worker_(worker),
        model_(worker.sampler ? worker.sampler->model() : model),
        question_(question),
        leads_(leads),
        is_shared_(is_shared) {}

  // Narrows the question's values until they settle it, or until it is superfluous.
  // `test(lead, value, outer)` does the same for a lead, and the question whether it has `value`.
  template <class Test>
  CRAM_INLINE void settle(Test test) {
    const Claims::Hold hold(worker_.claims, question_.key, is_shared_);
    for (Lead& lead : leads_) {
      lead.traits[kRivals] = static_cast<std::int16_t>(leads_.size());
      lead.opinion.form(model_, lead.traits);
    }
    while (!question_.is_settled()) {
      auto [value, tests] = next_agenda(question_, leads_, model_);
      question_.sought = value;
      const Arena::Frame frame(worker_.arena);
      Picker picker = candidates(value);
      for (; question_.still_seeks() && !picker.is_empty() && tests > 0; --tests) {
        Lead& lead = leads_[picker.pick([&](int i) { return is_postponed(leads_[i]); })];
        const Cases cases = lead.cases(value);
        const std::uint64_t nodes_before = worker_.nodes();
        test(lead, value, is_shared_ ? &question_ : nullptr);
        if (worker_.sampler) {
          worker_.sampler->record(lead.traits, cases, lead.may_have(value),
                                  worker_.nodes() - nodes_before);
        }
        if (lead.is_solved()) question_.values.remove(lead.values.least() ^ lead.offset);
        if (is_shared_) {
          // A test that was left unfinished counts for nothing.
          if (!lead.is_solved() && lead.may_have(value)) tests = -1;
          exchange_news();
          if (question_.is_superfluous(worker_)) return;
        }
      }
      if (question_.still_seeks() && picker.is_empty() && tests >= 0) {
        question_.values.remove_above(value);
      }
    }
  }

 private:
  CRAM_INLINE Picker candidates(Nimber value) {
    const int count = static_cast<int>(leads_.size());
    Picker picker(worker_.arena, count);
    for (int i = 0; i < count; ++i) {
      const Lead& lead = leads_[i];
      if (!lead.may_have(value)) continue;
      const int rank = rank_of(lead.opinion.forecast(model_, lead.cases(value)));
      picker.add(i, rank + (worker_.sampler ? worker_.sampler->noise() : 0));
    }
    return picker;
  }

  // If another thread's option is likely to end the seeking, it is better to help it there.
  CRAM_INLINE bool is_postponed(const Lead& lead) const {
    return is_shared_ && worker_.claims.is_held(lead.key) &&
           lead.opinion.forecast(model_, lead.cases(question_.sought)).odds < -Model::kUnit;
  }

  CRAM_INLINE void exchange_news() {
    const ValueSet known = worker_.recall(question_.key);
    question_.values &= known;
    if (question_.values != known) worker_.remember(question_.key, question_.values, 8);
  }

  Worker& worker_;
  const Model& model_;
  Question& question_;
  std::span<Lead> leads_;
  bool is_shared_;
};

}  // namespace cram::CRAM_ISA
