// The heart of both nimber searches.
//
// A position's value is the least that none of its options has. So an option of value v rules out
// v, and the lack of one rules out everything above v.
#pragma once

#include "ordering/agenda.isa.hpp"
#include "ordering/picker.isa.hpp"
#include "threads/visit.isa.hpp"

namespace cram::CRAM_ISA {

class Settler {
 public:
  // `candidates` are all the options whose values are not yet struck from the question's. A node
  // `is_shared` if it is large enough for threads to divide.
  CRAM_INLINE Settler(Worker& worker, History& history, const Model& model, Question& question,
                      std::span<Candidate> candidates, bool is_shared)
      : worker_(worker),
        history_(history),
        model_(worker.sampler ? worker.sampler->model() : model),
        question_(question),
        candidates_(candidates),
        visit_(worker, question.key, is_shared) {}

  // Narrows the question's values until they settle it. `test(candidate, value)` narrows a
  // candidate's until they settle whether it has `value`.
  template <class Test>
  CRAM_INLINE void settle(Test test) {
    assert(!question_.is_settled());
    for (Candidate& candidate : candidates_) {
      candidate.traits[kRivals] = static_cast<std::int16_t>(candidates_.size());
      history_.describe(candidate.move_key, candidate.traits);
    }
    for (Candidate& candidate : candidates_)
      candidate.accumulator.refresh(model_, candidate.traits);
    while (!question_.is_settled()) {
      const Agenda agenda = next_agenda(question_, candidates_, model_);
      const Nimber value = agenda.value;
      const Arena::Frame frame(worker_.arena);
      Picker picker = picker_for(value);
      for (int tests = agenda.tests; question_.turns_on(value) && !picker.is_empty() && tests > 0;
           --tests) {
        Candidate& candidate =
            candidates_[picker.pick([&](int i) { return visit_.is_taken(candidates_[i].key); })];
        visit_.attempt([&] { test_and_learn(candidate, value, test); },
                       [&] { return hear_news(), !question_.turns_on(value); });
        if (candidate.is_solved())
          question_.values.remove(candidate.values.least() ^ candidate.offset);
        if (visit_.is_shared) exchange_news();
      }
      if (question_.turns_on(value) && picker.is_empty()) question_.values.remove_above(value);
    }
  }

 private:
  template <class Test>
  CRAM_INLINE void test_and_learn(Candidate& candidate, Nimber value, Test& test) {
    const Cases cases = candidate.cases(value);
    const std::uint64_t nodes_before = worker_.nodes();
    {
      const History::Step step(history_, candidate.move_key);
      test(candidate, value);
    }
    const bool is_hit = candidate.may_have(value);
    if (value == question_.target) history_.record(candidate.move_key, is_hit);
    if (Sampler* const sampler = worker_.sampler) {
      sampler->record(candidate.traits, cases, is_hit, worker_.nodes() - nodes_before);
    }
  }

  CRAM_INLINE Picker picker_for(Nimber value) {
    const int count = static_cast<int>(candidates_.size());
    Picker picker(worker_.arena, count);
    for (int i = 0; i < count; ++i) {
      const Candidate& candidate = candidates_[i];
      if (!candidate.may_have(value)) continue;
      const int rank = rank_of(candidate.accumulator.forecast(model_, candidate.cases(value)));
      picker.add(
          i, rank + visit_.bias(candidate.key) + (worker_.sampler ? worker_.sampler->noise() : 0));
    }
    return picker;
  }

  // Returns what the table holds.
  ValueSet hear_news() {
    const ValueSet known = worker_.recall(question_.key);
    question_.values &= known;
    return known;
  }

  // Threads in one node tell each other of each value ruled out, or each would find it again.
  CRAM_INLINE void exchange_news() {
    const ValueSet known = hear_news();
    if (question_.values == known) return;
    worker_.remember(question_.key, question_.values,
                     std::max(kWorthOfNews, worker_.worth_since(worker_.path.back().nodes_before)));
  }

  static constexpr unsigned kWorthOfNews = 8;

  Worker& worker_;
  History& history_;
  const Model& model_;
  Question& question_;
  std::span<Candidate> candidates_;
  Visit visit_;
};

}  // namespace cram::CRAM_ISA
