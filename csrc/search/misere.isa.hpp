// The nimber search for misère play, on whole positions.
//
// The value is the least that no option has, but 1 where there is no option; 0 is a loss for the
// player to move. Values of components do not combine, and no strategy of normal play holds. But a
// lone loop xors the value with 1 (Conway, On Numbers and Games, chapter 12), so
// positions are stored without theirs. Small components give way to their stand-ins.
#pragma once

#include "search/settle.isa.hpp"
#include "search/settle_small.isa.hpp"
#include "search/term_maker.isa.hpp"

namespace cram::CRAM_ISA {

inline Key misere_key(Key code) {
  constexpr Key kKind = random_key(KeyKind::kMisereValue);
  return code ^ kKind;
}

template <class Geometry>
class MisereSearch {
  using Term = TermOn<Geometry>;
  using Terms = TermsOn<Geometry>;
  using Child = ChildOn<Geometry>;

 public:
  MisereSearch(Searcher& searcher, Scratch& scratch)
      : searcher_(searcher),
        scratch_(scratch),
        drawings_(scratch.drawings),
        maker_(searcher, scratch, Purpose::kMisereValues) {}

  ValueSet values(const std::vector<ShapeOn<Geometry>>& components, std::optional<Nimber> target) {
    const Arena::Frame frame(searcher_.arena);
    Terms position = maker_.from(components);
    const Key key = misere_key(position.totals.code);
    const bool is_odd = position.lone_loops & 1;
    Question question{key, searcher_.recall(key), kExactValue};
    if (target && *target != kExactValue) question.target = *target ^ is_odd;
    if (target && !question.is_settled()) search(position, question, nullptr);
    const ValueSet values = is_odd ? question.values.beside_lone_loop() : question.values;
    if (target && !values.settles(*target)) throw past_the_last_nimber();
    return values;
  }

  void learn(const FactOn<ShapeOn<Geometry>>& fact) {
    const Arena::Frame frame(searcher_.arena);
    const Terms position = maker_.from(fact.components);
    const ValueSet values = position.lone_loops & 1 ? fact.values.beside_lone_loop() : fact.values;
    searcher_.remember(misere_key(position.totals.code), values, Searcher::worth_of(fact.nodes));
  }

 private:
  static constexpr int kForecastFromMoves = 12, kShareFromMoves = 13;

  void search(Terms& position, Question& question, Look* look) {
    const std::uint64_t nodes_before = searcher_.nodes();
    searcher_.count_node();
    if (position.count == 0) question.values = ValueSet::only(1);

    const auto killers =
        question.target < kHuge ? &scratch_.killers<Geometry>(question.target) : nullptr;
    const std::span<Child> children = maker_.children_of(position, killers, [&](auto sketches) {
      if constexpr (!kIsGrid<Geometry>) searcher_.tick_among(sketches.size());
      return strike_known(sketches, question);
    });
    const std::span<Candidate> candidates = close_solved(children, question.values);
    const auto tester = [&](Candidate& candidate, Nimber value, Look* deeper) {
      test(candidate, position, children[candidate.option], value, deeper);
    };
    if (position.totals.most_moves < kForecastFromMoves) {
      const auto size_of = [&](const Candidate& candidate) {
        return children[candidate.option].totals.most_moves;
      };
      settle_small(searcher_.arena, question, candidates, size_of, tester);
    } else if (!question.is_settled()) {
      Describer<Geometry> describer(position);
      for (Candidate& candidate : candidates) {
        if constexpr (!kIsGrid<Geometry>) searcher_.tick_among(children.size());
        const Child& child = children[candidate.option];
        candidate.move_key = child.branch->move_key;
        describer.describe_child(child, candidate.description);
      }
      Settler::settle(searcher_, scratch_.history, kMisereModel, question, candidates, look,
                      searcher_.has_company && position.totals.most_moves >= kShareFromMoves,
                      tester);
    }

    const std::uint64_t nodes = searcher_.nodes() - nodes_before;
    searcher_.remember(question.key, question.values, Searcher::worth_of(nodes));
    if (searcher_.journal.wants(question.values, nodes))
      write_fact(position, question.values, nodes);
  }

  [[gnu::noinline]] void write_fact(const Terms& position, ValueSet values, std::uint64_t nodes) {
    searcher_.journal.write<ShapeOn<Geometry>>({Rule::kMisere, position.shapes(), values, nodes});
  }

  CRAM_INLINE void test(Candidate& candidate, const Terms& parent, const Child& child, Nimber value,
                        Look* look) {
    Question question{candidate.key, candidate.values, value ^ candidate.offset};
    question.values &= searcher_.recall(candidate.key);
    if (!question.is_settled()) {
      const Arena::Frame frame(searcher_.arena);
      Terms position = maker_.after(parent, child);
      search(position, question, look);
    }
    candidate.values = question.values;
    cache_if_solved(child, question.values);
  }

  CRAM_INLINE void cache_if_solved(const Child& child, ValueSet values) {
    if (values.is_single()) drawings_.store(misere_key(child.totals.drawing), values.least());
  }

  // Rules out the values of the options whose drawings are known.
  CRAM_INLINE Glance strike_known(std::span<Sketch> options, Question& question) {
    ValueSet values = question.values;
    int witness = -1;
    for (const Sketch& option : options) drawings_.prefetch(misere_key(option.drawing));
    for (int i = static_cast<int>(options.size()) - 1; i >= 0; --i) {
      const Nimber value =
          drawings_.find(misere_key(options[i].drawing)) ^ (options[i].lone_loops & 1);
      values.remove(value);
      options[i].is_done = value < kHuge;
      witness = value == question.target ? i : witness;
    }
    question.values = values;
    return {question.is_settled(), witness};
  }

  // Rules out the values of the options that the table knows, and returns the others.
  CRAM_INLINE std::span<Candidate> close_solved(std::span<Child> children, ValueSet& values) {
    const int count = static_cast<int>(children.size());
    const Table::View table = searcher_.table.view();
    for (const Child& child : children) table[misere_key(child.totals.code).low].prefetch();
    Candidate* const candidates = searcher_.arena.take<Candidate>(count);
    Candidate* end = candidates;
    for (int i = 0; i < count; ++i) {
      const Key key = misere_key(children[i].totals.code);
      const ValueSet known = ValueSet::from_table(table[key.low].find(key));
      const Nimber parity = children[i].branch->lone_loops & 1;
      values.remove(known.is_single() ? known.least() ^ parity : kHuge);
      cache_if_solved(children[i], known);
      end->begin(key, known, parity, i);
      end += !known.is_single();
    }
    return {candidates, end};
  }

  Searcher& searcher_;
  Scratch& scratch_;
  DrawingCache& drawings_;
  TermMaker<Geometry> maker_;
};

}  // namespace cram::CRAM_ISA
