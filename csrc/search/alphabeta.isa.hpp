// Alpha-beta on whole positions, under either rule. It knows nothing of nimbers, and so checks the
// nimber search.
//
// Every window is null: a search asks whether the score reaches beta. With beta = kAnyWin that is
// the winner, searched to full depth at once. Any other beta sets a horizon, and iterative
// deepening moves the horizon out until the game ends inside it, which gives the remoteness.
#pragma once

#include "ordering/cut_order.isa.hpp"
#include "ordering/picker.isa.hpp"
#include "search/term_maker.isa.hpp"

namespace cram::CRAM_ISA {

class AlphaBeta {
 public:
  AlphaBeta(Searcher& searcher, Scratch& scratch, Rule rule)
      : searcher_(searcher),
        scratch_(scratch),
        maker_(searcher, scratch, Purpose::kAlphaBeta),
        is_misere_(rule == Rule::kMisere) {}

  bool wins(const Sum& sum) {
    const Arena::Frame frame(searcher_.arena);
    Terms root = maker_.from(sum.components);
    searcher_.depth = root.totals.most_moves + sum.lone_loops % 2;
    return reaches(root, sum.lone_loops, kAnyWin);
  }

  std::optional<bool> known_to_win(const Sum& sum) {
    const Arena::Frame frame(searcher_.arena);
    return known_to_win(maker_.from(sum.components).totals, sum.lone_loops);
  }

  bool ends_within(const Sum& sum, int moves) {
    const Arena::Frame frame(searcher_.arena);
    Terms root = maker_.from(sum.components);
    return ends_within(root, sum.lone_loops, reaches(root, sum.lone_loops, kAnyWin), moves);
  }

  int remoteness(const Sum& sum) {
    const bool mover_wins = wins(sum);
    // The last move is the winner's in normal play, and the loser's in misère.
    for (int depth = mover_wins != is_misere_;; depth += 2) {
      searcher_.depth = depth;
      const Arena::Frame frame(searcher_.arena);
      Terms root = maker_.from(sum.components);
      if (ends_within(root, sum.lone_loops, mover_wins, depth)) return depth;
    }
  }

  void learn(const Fact& fact) {
    const Arena::Frame frame(searcher_.arena);
    const Totals totals = maker_.from(fact.components).totals;
    for (const int lone_loops : {0, 1}) {
      const auto value = static_cast<Nimber>(lone_loops);
      if (!fact.values.settles(value)) continue;
      searcher_.remember(key_of(totals.code, lone_loops, kAnyWin),
                         values_of(!fact.values.contains(value)), Searcher::worth_of(fact.nodes));
    }
  }

 private:
  static constexpr int kShareFromMoves = 13;

  struct Option {
    const Child* child;
    int lone_loops;
    Key key;
    unsigned hints;  // for the model: what the table holds, short of an answer
  };

  // The value is v exactly when the mover loses beside v lone loops.
  void write_fact(const Terms& position, int lone_loops, bool mover_wins, std::uint64_t nodes) {
    const auto value = static_cast<Nimber>(lone_loops);
    ValueSet values = mover_wins ? ValueSet() : ValueSet::only(value);
    if (mover_wins) values.remove(value);
    if (!searcher_.journal.wants(values, nodes)) return;
    const Rule rule = is_misere_ ? Rule::kMisere : Rule::kNormal;
    searcher_.journal.write({rule, position.shapes(), values, nodes, true});
  }

  bool ends_within(Terms& root, int lone_loops, bool mover_wins, int moves) {
    return mover_wins ? reaches(root, lone_loops, kWin - moves)
                      : !reaches(root, lone_loops, moves + 1 - kWin);
  }

  // Two lone loops never change the winner, as one answers the other; they do change the length.
  Key key_of(Key code, int lone_loops, Score beta) const {
    static constexpr Key kWinner[] = {random_key(KeyKind::kNormalWinner),
                                      random_key(KeyKind::kMisereWinner)};
    static constexpr Key kScore[] = {random_key(KeyKind::kNormalScore),
                                     random_key(KeyKind::kMisereScore)};
    const Key kind = beta == kAnyWin ? kWinner[is_misere_] : kScore[is_misere_];
    const auto count = static_cast<Word>(beta == kAnyWin ? lone_loops % 2 : lone_loops);
    return (code + Key{count * kMixers[0], count * kMixers[1]}) ^ kind;
  }

  // The table holds a winner as whether the value is 0. Machines so share winners as they do
  // values, and two that differ are a contradiction.
  static ValueSet values_of(bool mover_wins) {
    return mover_wins ? ValueSet::of_bits(~1u) : ValueSet::only(0);
  }

  Bounds recall(Key key, Score beta) const {
    if (beta != kAnyWin) return Bounds::from_table(searcher_.table.find(key));
    const ValueSet values = searcher_.recall(key);
    return {values.contains(0) ? -kWin : kAnyWin, values.contains(1) ? kWin : 0, 0};
  }

  static unsigned fingerprint(Key key) { return static_cast<unsigned>(key.high >> 56); }

  std::optional<bool> known_to_win(const Totals& totals, int lone_loops) const {
    const Bounds bounds = recall(key_of(totals.code, lone_loops, kAnyWin), kAnyWin);
    return bounds.settle(kAnyWin) ? std::optional(bounds.lower >= kAnyWin) : std::nullopt;
  }

  // A positive beta asks for a win within so many moves. A negative one asks for a win, or for a
  // game of more moves.
  static int horizon_of(Score beta) { return beta > 0 ? kWin - beta : kWin + beta - 1; }

  // Whether the score is at least beta, if the bounds on the game's length decide that, alone or
  // with what `mover_wins(decides)` can tell. That decides alone if no game passes the horizon.
  template <class MoverWins>
  CRAM_INLINE std::optional<bool> by_length(const Totals& totals, int lone_loops, Score beta,
                                            MoverWins mover_wins) const {
    if (totals.most_moves == 0) {
      const bool is_won = (lone_loops % 2 == 1) != is_misere_;
      return (is_won ? kWin - lone_loops : lone_loops - kWin) >= beta;
    }
    if (beta == kAnyWin) return std::nullopt;
    if (totals.least_moves + lone_loops > horizon_of(beta)) return beta < 0;
    const bool decides = totals.most_moves + lone_loops <= horizon_of(beta);
    const std::optional<bool> is_won = mover_wins(decides);
    return decides || is_won == (beta < 0) ? is_won : std::nullopt;
  }

  // Whether the score of the position is at least beta.
  bool reaches(Terms& position, int lone_loops, Score beta) {
    if (beta == kAnyWin) lone_loops %= 2;
    // Where games pass the horizon, a search for the winner costs more than it cuts off.
    const auto mover_wins = [&](bool decides) {
      return decides ? reaches(position, lone_loops, kAnyWin)
                     : known_to_win(position.totals, lone_loops);
    };
    const std::optional<bool> decided = by_length(position.totals, lone_loops, beta, mover_wins);
    if (decided) return *decided;
    const Key key = key_of(position.totals.code, lone_loops, beta);
    const Bounds known = recall(key, beta);
    if (known.settle(beta)) return known.lower >= beta;

    const std::uint64_t nodes_before = searcher_.nodes();
    const std::optional<Key> cut = find_cut(position, lone_loops, beta, key, known.best);
    const unsigned worth = searcher_.worth_since(nodes_before);
    if (beta == kAnyWin) {
      searcher_.remember(key, values_of(cut.has_value()), worth);
      write_fact(position, lone_loops, cut.has_value(), searcher_.nodes() - nodes_before);
    } else {
      const Bounds found = cut ? Bounds{beta, kWin, fingerprint(*cut)} : Bounds{-kWin, beta - 1, 0};
      searcher_.store(key, worth, [found](Table::Data old) { return found.merged_into(old); });
    }
    return cut.has_value();
  }

  // The key of an option that gives the position beta or more, if there is one. The key is zero
  // where it is not known which.
  std::optional<Key> find_cut(Terms& position, int lone_loops, Score beta, Key key, unsigned best) {
    searcher_.count_node();
    const Score bound = beta == kAnyWin ? kAnyWin : bound_for_option(beta);
    const std::span<Child> children = maker_.children_of(
        position, &scratch_.killers<Stride>(0),
        [&](auto sketches) { return find_cached_cut(sketches, lone_loops, bound); });
    if (children.empty()) return Key{};

    static constexpr Branch kTakeLoop{{}, nullptr, -1, {}};
    const Child loop_move{position.totals, &kTakeLoop, Describer<Stride>::kNoTerm};
    const int count = static_cast<int>(children.size()) + (lone_loops > 0);
    Option* const options = searcher_.arena.take<Option>(count);
    for (int i = 0; i < count; ++i) {
      const Child& child = i < std::ssize(children) ? children[i] : loop_move;
      const int loops = lone_loops + child.branch->lone_loops;
      options[i] = {&child, loops, key_of(child.totals.code, loops, bound), 0};
      searcher_.table.prefetch(options[i].key);
      if (bound != kAnyWin) searcher_.table.prefetch(key_of(child.totals.code, loops, kAnyWin));
    }

    // Enhanced transposition cutoff: an option that the table knows may spare all searching.
    Option* end = options;
    std::optional<Key> cut;
    for (Option option : std::span(options, options + count)) {
      const std::optional<bool> is_enough = known_to_reach(option, bound, best);
      if (!is_enough) *end++ = option;
      if (is_enough == false) cut = cut_by(option, bound);
    }
    if (cut || end == options) return cut;
    return search_options(position, {options, end}, beta, bound, key);
  }

  CRAM_INLINE std::optional<bool> known_to_reach(Option& option, Score bound, unsigned best) const {
    const Totals& totals = option.child->totals;
    const std::optional<bool> decided = by_length(totals, option.lone_loops, bound, [&](bool) {
      const std::optional<bool> is_won = known_to_win(totals, option.lone_loops);
      option.hints = is_won.has_value();
      return is_won;
    });
    if (decided) return decided;
    const Bounds known = recall(option.key, bound);
    if (known.settle(bound)) return known.lower >= bound;
    option.hints += 2 * (known.lower > -kWin) + 4 * (known.upper < kWin) +
                    8 * (best != 0 && fingerprint(option.key) == best);
    return std::nullopt;
  }

  std::optional<Key> search_options(const Terms& position, std::span<const Option> options,
                                    Score beta, Score bound, Key key) {
    const int count = static_cast<int>(options.size());
    Trial* const trials = searcher_.arena.take<Trial>(count);
    Describer<Stride> describer(position);
    for (int i = 0; i < count; ++i) {
      trials[i].move_key = options[i].child->branch->move_key;
      describer.describe_child(*options[i].child, trials[i].description);
      trials[i].cases = cases_of(options[i], trials[i].description.build(), bound);
    }
    Visit visit(searcher_, key,
                searcher_.has_company && position.totals.most_moves >= kShareFromMoves);
    CutOrder order(searcher_.sampler, scratch_.history, is_misere_ ? kMisereModel : kNormalModel,
                   count);
    Picker picker(searcher_.arena, count);
    for (int i = 0; i < count; ++i) {
      picker.add(i, order.rank(trials[i]) + visit.bias(options[i].key));
    }

    Bounds news;  // from other threads
    const auto is_settled = [&] { return (news = recall(key, beta)).settle(beta); };
    while (!picker.is_empty()) {
      const int i = picker.pick([&](int j) { return visit.is_taken(options[j].key); });
      const Arena::Frame frame(searcher_.arena);
      Terms after = maker_.after(position, *options[i].child);
      const auto is_cut = [&] { return !reaches(after, options[i].lone_loops, bound); };
      bool cuts = false;
      const bool is_tested =
          visit.attempt([&] { cuts = order.test(trials[i], is_cut); }, is_settled);
      if (cuts) return cut_by(options[i], bound);
      if (!is_tested || (visit.is_shared && is_settled())) {
        return news.lower >= beta ? std::optional(Key{}) : std::nullopt;
      }
    }
    return std::nullopt;
  }

  static Cases cases_of(const Option& option, unsigned build, Score bound) {
    if (bound == kAnyWin) return Cases::of_cut(build, kForWin, option.lone_loops, 0, 0, 0);
    const Totals& totals = option.child->totals;
    const int room = horizon_of(bound) - option.lone_loops;
    return Cases::of_cut(build, bound < 0 ? kForHaste : kForDelay, option.lone_loops,
                         room - totals.least_moves, std::max(totals.most_moves - room, 0),
                         option.hints);
  }

  // The thread's cache of drawings holds the options that have cut, each under its bound.
  Key cache_key(Key drawing, int lone_loops, Score bound) const {
    const auto times = static_cast<Word>(bound);
    return key_of(drawing + Key{times * kMixers[2], times * kMixers[3]}, lone_loops, bound);
  }

  Key cut_by(const Option& option, Score bound) {
    scratch_.drawings.store(cache_key(option.child->totals.drawing, option.lone_loops, bound), 0);
    return option.key;
  }

  CRAM_INLINE Glance find_cached_cut(std::span<const Sketch> options, int lone_loops,
                                     Score bound) const {
    int witness = -1;
    for (int i = static_cast<int>(options.size()) - 1; i >= 0; --i) {
      const Key key = cache_key(options[i].drawing, lone_loops + options[i].lone_loops, bound);
      witness = scratch_.drawings.find(key) == 0 ? i : witness;
    }
    return {witness >= 0, witness};
  }

  Searcher& searcher_;
  Scratch& scratch_;
  TermMaker<Stride> maker_;
  bool is_misere_;
};

}  // namespace cram::CRAM_ISA
