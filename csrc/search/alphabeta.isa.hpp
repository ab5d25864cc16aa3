// Alpha-beta on whole positions, under either rule. It knows nothing of nimbers, and so checks the
// nimber search.
//
// Every window is null: a search asks whether the score reaches beta. With beta = kAnyWin that is
// the winner, searched to full depth at once. Any other beta sets a horizon, and iterative
// deepening moves the horizon out until the game ends inside it, which gives the remoteness.
#pragma once

#include "ordering/picker.isa.hpp"
#include "search/piece_maker.isa.hpp"
#include "threads/visit.isa.hpp"

namespace cram::CRAM_ISA {

class AlphaBeta {
 public:
  AlphaBeta(Worker& worker, Scratch& scratch, Rule rule)
      : worker_(worker), maker_(worker, scratch), is_misere_(rule == Rule::kMisere) {}

  bool wins(const Sum& sum) {
    const Arena::Frame frame(worker_.arena);
    Pieces root = maker_.from(sum.parts);
    worker_.depth = root.totals.most_moves + sum.lone_loops % 2;
    return reaches(root, sum.lone_loops, kAnyWin);
  }

  std::optional<bool> known_to_win(const Sum& sum) {
    const Arena::Frame frame(worker_.arena);
    const Bounds bounds =
        recall(key_of(maker_.from(sum.parts).totals, sum.lone_loops, kAnyWin), kAnyWin);
    return bounds.settle(kAnyWin) ? std::optional(bounds.lower >= kAnyWin) : std::nullopt;
  }

  bool ends_within(const Sum& sum, int moves) {
    const Arena::Frame frame(worker_.arena);
    Pieces root = maker_.from(sum.parts);
    return ends_within(root, sum.lone_loops, reaches(root, sum.lone_loops, kAnyWin), moves);
  }

  int remoteness(const Sum& sum) {
    const bool mover_wins = wins(sum);
    // The last move is the winner's in normal play, and the loser's in misère.
    for (int depth = mover_wins != is_misere_;; depth += 2) {
      worker_.depth = depth;
      const Arena::Frame frame(worker_.arena);
      Pieces root = maker_.from(sum.parts);
      if (ends_within(root, sum.lone_loops, mover_wins, depth)) return depth;
    }
  }

  void learn(const Fact& fact) {
    const Arena::Frame frame(worker_.arena);
    const Totals totals = maker_.from(fact.parts).totals;
    for (const int lone_loops : {0, 1}) {
      const auto value = static_cast<Nimber>(lone_loops);
      if (!fact.values.settles(value)) continue;
      worker_.remember(key_of(totals, lone_loops, kAnyWin), values_of(!fact.values.contains(value)),
                       Worker::worth_of(fact.nodes));
    }
  }

 private:
  static constexpr int kShareFromWeight = 400, kBiasPerWeight = 8;

  // The value is v exactly when the mover loses beside v lone loops.
  void write_fact(const Pieces& position, int lone_loops, bool mover_wins, std::uint64_t nodes) {
    const auto value = static_cast<Nimber>(lone_loops);
    ValueSet values = mover_wins ? ValueSet() : ValueSet::only(value);
    if (mover_wins) values.remove(value);
    if (!worker_.journal.wants(values, nodes)) return;
    const Rule rule = is_misere_ ? Rule::kMisere : Rule::kNormal;
    worker_.journal.write({rule, position.shapes(), values, nodes, true});
  }

  bool ends_within(Pieces& root, int lone_loops, bool mover_wins, int moves) {
    return mover_wins ? reaches(root, lone_loops, kWin - moves)
                      : !reaches(root, lone_loops, moves + 1 - kWin);
  }

  // Two lone loops never change the winner, as one answers the other; they do change the length.
  Key key_of(const Totals& totals, int lone_loops, Score beta) const {
    static constexpr Key kWinner[] = {random_key(KeyKind::kNormalWinner),
                                      random_key(KeyKind::kMisereWinner)};
    static constexpr Key kScore[] = {random_key(KeyKind::kNormalScore),
                                     random_key(KeyKind::kMisereScore)};
    const Key kind = beta == kAnyWin ? kWinner[is_misere_] : kScore[is_misere_];
    const auto count = static_cast<Word>(beta == kAnyWin ? lone_loops % 2 : lone_loops);
    return (totals.code + Key{count * kMixers[0], count * kMixers[1]}) ^ kind;
  }

  // The table holds a winner as whether the value is 0. Machines so share winners as they do
  // values, and two that differ are a contradiction.
  static ValueSet values_of(bool mover_wins) {
    return mover_wins ? ValueSet::of_bits(~1u) : ValueSet::only(0);
  }

  Bounds recall(Key key, Score beta) const {
    if (beta != kAnyWin) return Bounds::from_table(worker_.table.find(key));
    const ValueSet values = worker_.recall(key);
    return {values.contains(0) ? -kWin : kAnyWin, values.contains(1) ? kWin : 0, 0};
  }

  static unsigned fingerprint(Key key) { return static_cast<unsigned>(key.high >> 56); }

  // Whether the score of the position is at least beta.
  bool reaches(Pieces& position, int lone_loops, Score beta) {
    if (beta == kAnyWin) lone_loops %= 2;
    if (position.count == 0) {
      const bool mover_wins = (lone_loops % 2 == 1) != is_misere_;
      return (mover_wins ? kWin - lone_loops : lone_loops - kWin) >= beta;
    }
    if (beta != kAnyWin) {
      // A positive beta asks for a win within `horizon` moves. A negative one asks for a win, or
      // for a game of more than `horizon` moves.
      const int horizon = beta > 0 ? kWin - beta : kWin + beta - 1;
      if (position.totals.least_moves + lone_loops > horizon) return beta < 0;
      const bool mover_wins = reaches(position, lone_loops, kAnyWin);
      if (position.totals.most_moves + lone_loops <= horizon) return mover_wins;
      if (mover_wins != (beta > 0)) return mover_wins;
    }
    const Key key = key_of(position.totals, lone_loops, beta);
    const Bounds known = recall(key, beta);
    if (known.settle(beta)) return known.lower >= beta;

    const std::uint64_t nodes_before = worker_.nodes();
    const std::optional<Key> cut = find_cut(position, lone_loops, beta, key, known.best);
    const unsigned worth = worker_.worth_since(nodes_before);
    if (beta == kAnyWin) {
      worker_.remember(key, values_of(cut.has_value()), worth);
      write_fact(position, lone_loops, cut.has_value(), worker_.nodes() - nodes_before);
    } else {
      const Bounds found = cut ? Bounds{beta, kWin, fingerprint(*cut)} : Bounds{-kWin, beta - 1, 0};
      worker_.store(key, worth, [found](Table::Data old) { return found.merged_into(old); });
    }
    return cut.has_value();
  }

  // The key of an option that gives the position beta or more, if there is one.
  std::optional<Key> find_cut(Pieces& position, int lone_loops, Score beta, Key key,
                              unsigned best) {
    worker_.count_node();
    const Score bound = beta == kAnyWin ? kAnyWin : bound_for_option(beta);
    const std::span<Child> children = maker_.children_of(position);
    // One more option follows the children, where there is a lone loop to take.
    const int loop_move = static_cast<int>(children.size()), count = loop_move + (lone_loops > 0);
    const auto totals_after = [&](int i) -> const Totals& {
      return i == loop_move ? position.totals : children[i].totals;
    };
    const auto loops_after = [&](int i) {
      return i == loop_move ? lone_loops - 1 : lone_loops + children[i].branch->lone_loops;
    };

    Key* const keys = worker_.arena.take<Key>(count);
    for (int i = 0; i < count; ++i) {
      keys[i] = key_of(totals_after(i), loops_after(i), bound);
      worker_.table.prefetch(keys[i]);
    }
    Visit visit(worker_, key, worker_.has_company && position.totals.weight >= kShareFromWeight);
    // Enhanced transposition cutoff: an option that the table knows may spare all searching.
    Picker picker(worker_.arena, count);
    for (int i = 0; i < count; ++i) {
      const Bounds known = recall(keys[i], bound);
      if (known.upper < bound) return keys[i];
      if (known.lower >= bound) continue;
      const int rank = best != 0 && fingerprint(keys[i]) == best ? -1 : totals_after(i).weight;
      picker.add(i, rank + visit.bias(keys[i]) / kBiasPerWeight);
    }

    Bounds news;  // from other threads
    const auto is_settled = [&] { return (news = recall(key, beta)).settle(beta); };
    while (!picker.is_empty()) {
      const int i = picker.pick([&](int j) { return visit.is_taken(keys[j]); });
      const Arena::Frame frame(worker_.arena);
      Pieces option = i == loop_move ? position : maker_.after(position, children[i]);
      bool cuts = false;
      const bool is_tested =
          visit.attempt([&] { cuts = !reaches(option, loops_after(i), bound); }, is_settled);
      if (cuts) return keys[i];
      if (!is_tested || (visit.is_shared && is_settled())) {
        return news.lower >= beta ? std::optional(Key{}) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  Worker& worker_;
  PieceMaker<Purpose::kAlphaBeta> maker_;
  bool is_misere_;
};

}  // namespace cram::CRAM_ISA
