// The nimber search for misère play, on whole positions.
//
// The value is the least that no option has, but 1 where there is no option; 0 is a loss for the
// player to move. Values of components do not combine, and no strategy of normal play holds. But a
// lone loop xors the value with 1 (Conway, On Numbers and Games, chapter 12), so
// positions are stored without theirs. Small components give way to their stand-ins.
#pragma once

#include "search/piece_maker.isa.hpp"
#include "search/settle.isa.hpp"

namespace cram::CRAM_ISA {

inline Key misere_key(const Totals& totals) {
  constexpr Key kKind = random_key(KeyKind::kMisereValue);
  return totals.code ^ kKind;
}

template <class Geometry>
class MisereSearch {
  using Piece = PieceOn<Geometry>;
  using Pieces = PiecesOn<Geometry>;
  using Child = ChildOn<Geometry>;

 public:
  MisereSearch(Worker& worker, Scratch& scratch)
      : worker_(worker), history_(scratch.history), maker_(worker, scratch) {}

  ValueSet values(const std::vector<ShapeOn<Geometry>>& parts, std::optional<Nimber> target) {
    const Arena::Frame frame(worker_.arena);
    Pieces position = maker_.from(parts);
    const Key key = misere_key(position.totals);
    const bool is_odd = position.lone_loops & 1;
    Question question{key, worker_.recall(key), kExactValue};
    if (target && *target != kExactValue) question.target = *target ^ is_odd;
    if (target && !question.is_settled()) search(position, question);
    const ValueSet values = is_odd ? question.values.beside_lone_loop() : question.values;
    if (target && !values.settles(*target)) throw past_the_last_nimber();
    return values;
  }

  void learn(const Fact& fact) {
    const Arena::Frame frame(worker_.arena);
    const Pieces position = maker_.from(fact.parts);
    const ValueSet values = position.lone_loops & 1 ? fact.values.beside_lone_loop() : fact.values;
    worker_.remember(misere_key(position.totals), values, Worker::worth_of(fact.nodes));
  }

 private:
  static constexpr int kShareFromMoves = 13;

  void search(Pieces& position, Question& question) {
    const std::uint64_t nodes_before = worker_.nodes();
    worker_.count_node();
    if (position.count == 0) question.values = ValueSet::only(1);

    const std::span<Child> children = maker_.children_of(position);
    const std::span<Candidate> candidates = close_solved(children, question.values);
    if (!question.is_settled()) {
      describe(candidates, position, children);
      Settler(worker_, history_, kMisereModel, question, candidates,
              worker_.has_company && position.totals.most_moves >= kShareFromMoves)
          .settle([&](Candidate& candidate, Nimber value) {
            test(candidate, position, children[candidate.option], value);
          });
    }

    const std::uint64_t nodes = worker_.nodes() - nodes_before;
    worker_.remember(question.key, question.values, Worker::worth_of(nodes));
    if constexpr (kIsGrid<Geometry>) {
      if (worker_.journal.wants(question.values, nodes)) {
        worker_.journal.write({Rule::kMisere, position.shapes(), question.values, nodes});
      }
    }
  }

  CRAM_INLINE void test(Candidate& candidate, const Pieces& parent, const Child& child,
                        Nimber value) {
    Question question{candidate.key, candidate.values, value ^ candidate.offset};
    question.values &= worker_.recall(candidate.key);
    if (!question.is_settled()) {
      const Arena::Frame frame(worker_.arena);
      Pieces position = maker_.after(parent, child);
      search(position, question);
    }
    candidate.values = question.values;
  }

  // Rules out the values of the options that the table knows, and returns the others.
  CRAM_INLINE std::span<Candidate> close_solved(std::span<Child> children, ValueSet& values) {
    const int count = static_cast<int>(children.size());
    const Table::View table = worker_.table.view();
    for (const Child& child : children) table[misere_key(child.totals).low].prefetch();
    Candidate* const candidates = worker_.arena.take<Candidate>(count);
    Candidate* end = candidates;
    for (int i = 0; i < count; ++i) {
      const Key key = misere_key(children[i].totals);
      const ValueSet known = ValueSet::from_table(table[key.low].find(key));
      const Nimber parity = children[i].branch->lone_loops & 1;
      values.remove(known.is_single() ? known.least() ^ parity : kHuge);
      end->begin(key, known, parity, i);
      end += !known.is_single();
    }
    return {candidates, end};
  }

  // An option's traits are those of the pieces that it keeps, and of the new ones.
  CRAM_INLINE void describe(std::span<Candidate> candidates, const Pieces& parent,
                            std::span<Child> children) {
    int changed = -1, parent_size = 0;
    Traits kept;
    for (Candidate& candidate : candidates) {
      const Child& child = children[candidate.option];
      if (child.piece != changed) {
        changed = child.piece;
        kept = {};
        for (int i = 0; i < parent.count; ++i) {
          if (i != changed) add_piece(parent.pieces[i], kept);
        }
        parent_size = kept[kCells] + parent.pieces[changed].size();
      }
      candidate.move_key = child.branch->move_key;
      candidate.traits = kept;
      for (const Piece* piece = child.branch->pieces; piece; piece = piece->next) {
        add_piece(*piece, candidate.traits);
      }
      candidate.traits[kCellsLost] =
          static_cast<std::int16_t>(parent_size - candidate.traits[kCells]);
    }
  }

  static void add_piece(const Piece& piece, Traits& traits) {
    const int before = traits[kCells], largest = before - traits[kCellsBeside];
    piece.with_position(
        [&](const auto& position) { add_traits(position, piece.geometry, traits); });
    traits[kCellsBeside] += static_cast<std::int16_t>(std::min(largest, traits[kCells] - before));
    traits[kOtherParts] += before > 0;
  }

  Worker& worker_;
  History& history_;
  PieceMaker<Purpose::kMisereValues, Geometry> maker_;
};

}  // namespace cram::CRAM_ISA
