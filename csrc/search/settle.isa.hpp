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
  // Narrows the question's values until they settle it, or else only makes the `look`, which may be
  // null. `test(candidate, value, look)` does the same for whether a candidate has `value`.
  //
  // `candidates` are all the options whose values are not yet struck from the question's. A node
  // `is_shared` if it is large enough for threads to divide.
  template <class Test>
  CRAM_INLINE static void settle(Searcher& searcher, History& history, const Model& model,
                                 Question& question, std::span<Candidate> candidates, Look* look,
                                 bool is_shared, const Test& test) {
    const Tester tester{&test,
                        [](const void* it, Candidate& candidate, Nimber value, Look* deeper) {
                          (*static_cast<const Test*>(it))(candidate, value, deeper);
                        }};
    Settler(searcher, history, model, question, candidates, look, is_shared, tester).run();
  }

 private:
  // Each search and width has a test of its own. Called through this, they share one copy of the
  // rest.
  struct Tester {
    const void* test;
    void (*call)(const void*, Candidate&, Nimber, Look*);
  };

  CRAM_INLINE Settler(Searcher& searcher, History& history, const Model& model, Question& question,
                      std::span<Candidate> candidates, Look* look, bool is_shared, Tester tester)
      : searcher_(searcher),
        history_(history),
        model_(searcher.sampler ? searcher.sampler->begin_ordering(std::ssize(candidates)) : model),
        question_(question),
        candidates_(candidates),
        look_(look),
        tester_(tester),
        visit_(searcher, question.key, is_shared && !look) {}

  [[gnu::noinline]] void run() {
    assert(!question_.is_settled());
    for (Candidate& candidate : candidates_) {
      candidate.description.add(kRivals, static_cast<int>(candidates_.size()));
      history_.describe(candidate.move_key, candidate.description.traits);
      candidate.accumulator.set_patterns(model_, candidate.description);
    }
    for (Candidate& candidate : candidates_) {
      candidate.build = candidate.description.build();
      candidate.accumulator.add_traits(model_, candidate.description);
    }
    if (look_) return look_over();
    // Looks leave nothing behind, so slices that began with them might never get past them.
    bool may_look = !visit_.is_resumed();
    while (!question_.is_settled()) {
      const Arena::Frame frame(searcher_.arena);
      const Agenda agenda = next_agenda(question_, candidates_, model_, searcher_.arena);
      const Nimber value = agenda.contenders.value;
      Picker picker = picker_for(agenda.contenders);
      for (int tests = agenda.tests; question_.turns_on(value) && !picker.is_empty() && tests > 0;
           --tests) {
        const int i = picker.pick([&](int j) { return visit_.is_taken(candidates_[j].key); });
        Candidate& candidate = candidates_[i];
        const int depth = std::exchange(may_look, true) ? candidate.depth_due : 0;
        visit_.attempt([&] { test_and_learn(candidate, value, depth); },
                       [&] { return hear_news(), !question_.turns_on(value); });
        if (!candidate.settles(value))
          picker.put_back(i, plan(candidate, value, candidate.forecast(model_, value)));
        if (visit_.is_shared) exchange_news();
      }
      if (question_.turns_on(value) && picker.is_empty()) question_.values.remove_above(value);
    }
  }

  [[gnu::noinline]] void look_over() {
    const Nimber target = question_.target;
    if (look_->depth > 1) {
      Picker picker = picker_for({target, candidates_, model_, searcher_.arena});
      while (question_.turns_on(target) && !picker.is_empty()) {
        Candidate& candidate = candidates_[picker.pick([](int) { return false; })];
        test_and_learn(candidate, target, look_->depth - 1);
      }
    }
    if (!question_.is_settled())
      look_->outlook = outlook_of(question_, candidates_, model_, searcher_.arena);
  }

  // A test to the end, or a look if there is a `depth`.
  CRAM_INLINE void test_and_learn(Candidate& candidate, Nimber value, int depth) {
    if (depth > 0 && borrow_look(candidate, value, depth)) return;
    Sampler* const sampler = searcher_.sampler;
    if (sampler) sampler->begin_test(candidate.description, candidate.cases(value));
    Look look{depth, {}};
    {
      const History::Step step(history_, candidate.move_key);
      tester_.call(tester_.test, candidate, value, depth > 0 ? &look : nullptr);
    }
    if (!candidate.settles(value)) {
      candidate.looked_for = value;
      candidate.look = look;
      if (sampler) sampler->end_look(candidate.forecast(model_, value));
      return;
    }
    const bool is_hit = candidate.may_have(value);
    if (candidate.is_solved()) question_.values.remove(candidate.values.least() ^ candidate.offset);
    if (value == question_.target) history_.record(candidate.move_key, is_hit);
    if (sampler) sampler->end_test(is_hit);
  }

  // A look leaves nothing in the table, so options of one key share it. A clique has thousands.
  bool borrow_look(Candidate& candidate, Nimber value, int depth) const {
    if (candidate.is_vague) return false;
    for (const Candidate& twin : candidates_) {
      if (twin.key == candidate.key && twin.offset == candidate.offset &&
          twin.depth_seen(value) >= depth && !twin.settles(value)) {
        std::tie(candidate.looked_for, candidate.look) = std::tie(value, twin.look);
        return true;
      }
    }
    return false;
  }

  Picker picker_for(const Contenders& contenders) {
    Picker picker(searcher_.arena, contenders.count());
    for (int i = 0; i < contenders.count(); ++i) {
      const int option = contenders.option(i);
      picker.add(option, plan(candidates_[option], contenders.value, contenders.forecast(i)));
    }
    return picker;
  }

  // Notes whether the candidate is due a look before its test, and returns its rank.
  CRAM_INLINE int plan(Candidate& candidate, Nimber value, Forecast forecast) {
    const auto [rank, depth] = plan_for(forecast, candidate.depth_done(value));
    candidate.depth_due = depth;
    return rank + candidate.description.caution() + visit_.bias(candidate.key) +
           (searcher_.sampler ? searcher_.sampler->noise() : 0);
  }

  // Returns what the table holds.
  ValueSet hear_news() {
    const ValueSet known = searcher_.recall(question_.key);
    question_.values &= known;
    return known;
  }

  // Threads in one node tell each other of each value ruled out, or each would find it again.
  CRAM_INLINE void exchange_news() {
    const ValueSet known = hear_news();
    if (question_.values == known) return;
    searcher_.remember(
        question_.key, question_.values,
        std::max(kWorthOfNews, searcher_.worth_since(searcher_.path.back().nodes_before)));
  }

  static constexpr unsigned kWorthOfNews = 8;

  Searcher& searcher_;
  History& history_;
  const Model& model_;
  Question& question_;
  std::span<Candidate> candidates_;
  Look* look_;
  Tester tester_;
  Visit visit_;
};

}  // namespace cram::CRAM_ISA
