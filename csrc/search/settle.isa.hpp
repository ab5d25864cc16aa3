// The heart of both nimber searches.
//
// A position's value is the least that none of its options has. So an option of value v rules out
// v, and the lack of one rules out everything above v.
#pragma once

#include "ordering/agenda.isa.hpp"
#include "ordering/picker.isa.hpp"

namespace cram::CRAM_ISA {

class Settler {
 public:
  // `leads` are all the options whose values are not yet struck from the question's. A node
  // `is_shared` if it is large enough for threads to divide.
  CRAM_INLINE Settler(Worker& worker, History& history, const Model& model, Question& question,
                      std::span<Lead> leads, bool is_shared)
      : worker_(worker),
        history_(history),
        model_(worker.sampler ? worker.sampler->model() : model),
        question_(question),
        leads_(leads),
        is_shared_(is_shared) {}

  // Narrows the question's values until they settle it. `test(lead, value)` narrows a lead's until
  // they settle whether it has `value`.
  template <class Test>
  CRAM_INLINE void settle(Test test) {
    const Claims::Hold hold(worker_.claims, question_.key, is_shared_);
    for (Lead& lead : leads_) {
      lead.traits[kRivals] = static_cast<std::int16_t>(leads_.size());
      history_.describe(lead.stroke, lead.traits);
    }
    for (Lead& lead : leads_) lead.opinion.form(model_, lead.traits);
    while (!question_.is_settled()) {
      auto [value, tests] = next_agenda(question_, leads_, model_);
      const Arena::Frame frame(worker_.arena);
      Picker picker = candidates(value);
      for (; question_.turns_on(value) && !picker.is_empty() && tests > 0; --tests) {
        Lead& lead = leads_[picker.pick([&](int i) { return is_claimed(leads_[i]); })];
        test_and_learn(lead, value, test);
        if (lead.is_solved()) question_.values.remove(lead.values.least() ^ lead.offset);
        if (is_shared_) exchange_news();
      }
      if (question_.turns_on(value) && picker.is_empty()) question_.values.remove_above(value);
    }
  }

 private:
  template <class Test>
  CRAM_INLINE void test_and_learn(Lead& lead, Nimber value, Test& test) {
    const Cases cases = lead.cases(value);
    const std::uint64_t nodes_before = worker_.nodes();
    {
      const History::Step step(history_, lead.stroke);
      test(lead, value);
    }
    const bool is_hit = lead.may_have(value);
    if (value == question_.target) history_.record(lead.stroke, is_hit);
    if (Sampler* const sampler = worker_.sampler) {
      sampler->record(lead.traits, cases, is_hit, worker_.nodes() - nodes_before);
    }
  }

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

  bool is_claimed(const Lead& lead) const { return is_shared_ && worker_.claims.is_held(lead.key); }

  // Threads in one node tell each other of each value ruled out, or each would find it again.
  CRAM_INLINE void exchange_news() {
    const ValueSet known = worker_.recall(question_.key);
    question_.values &= known;
    if (question_.values != known) worker_.remember(question_.key, question_.values, kWorthOfNews);
  }

  static constexpr unsigned kWorthOfNews = 8;

  Worker& worker_;
  History& history_;
  const Model& model_;
  Question& question_;
  std::span<Lead> leads_;
  bool is_shared_;
};

}  // namespace cram::CRAM_ISA
