#include "engine/engine.hpp"

#include <algorithm>
#include <stdexcept>

#include "engine/guess.hpp"
#include "engine/sum_judge.hpp"
#include "engine/xor_judge.hpp"

namespace cram {
namespace {

// Calls `ask` with the judge that knows nimbers under the query's rule.
template <class Area, class Ask>
auto ask_nimber_judge(const Layout<Area>& layout, const Query& query, Kernel& kernel, Ask ask) {
  if (query.rule == Rule::kMisere) return ask(MisereJudge<Area>(layout, kernel));
  return ask(XorJudge<Area>(layout, kernel));
}

// Calls `ask` with the judge that the query chooses.
template <class Area, class Ask>
auto ask_judge(const Layout<Area>& layout, const Query& query, Kernel& kernel, Ask ask) {
  if constexpr (std::is_same_v<Area, BoardArea>) {
    if (query.alphabeta) return ask(AlphaBetaJudge(layout, kernel, query.rule));
  }
  if (query.alphabeta) throw std::invalid_argument("alpha-beta takes only boards");
  return ask_nimber_judge(layout, query, kernel, ask);
}

// What the half-turn strategy says of a whole board, where the query allows it.
bool may_mirror(const Query& query) {
  return query.rule == Rule::kNormal && query.limits.shortcuts;
}

bool loses_by_mirror(const Grid& grid, const Query& query) {
  return may_mirror(query) && is_mirrored(grid);
}

std::optional<Move> win_by_mirror(const Grid& grid, const Query& query) {
  return may_mirror(query) ? mirroring_move(grid) : std::nullopt;
}

bool loses_by_mirror(const EdgeList&, const Query&) { return false; }
std::optional<EdgeIndex> win_by_mirror(const EdgeList&, const Query&) { return std::nullopt; }

constexpr int kQuickCells = 30;  // as 5x6 has

constexpr auto kWins = [](auto&& judge) { return judge.wins(); };
constexpr auto kNimber = [](auto&& judge) { return judge.nimber(); };
constexpr auto kWinningMove = [](auto&& judge) { return judge.winning_move(); };
constexpr auto kWinningMoves = [](auto&& judge) { return judge.winning_moves(); };

// Runs one step of a timed best move, which may run out of time or reach.
template <class Step>
void attempt(const Limits& limits, Step step) {
  if (limits.deadline == Clock::time_point::max()) return step();
  try {
    if (Clock::now() < limits.deadline) step();
  } catch (const OutOfTime&) {
  } catch (const OutOfReach&) {
  }
}

}  // namespace

bool wins(const Grid& grid, const Query& query, Kernel& kernel) {
  if (loses_by_mirror(grid, query)) return false;
  return win_by_mirror(grid, query) || ask_judge(layout_of(grid, kernel), query, kernel, kWins);
}

Nimber nimber(const Grid& grid, const Query& query, Kernel& kernel) {
  return ask_nimber_judge(layout_of(grid, kernel), query, kernel, kNimber);
}

std::vector<Move> winning_moves(const Grid& grid, const Query& query, Kernel& kernel) {
  if (loses_by_mirror(grid, query)) return {};
  return ask_judge(layout_of(grid, kernel), query, kernel, kWinningMoves);
}

int remoteness(const Grid& grid, const Query& query, Kernel& kernel) {
  return AlphaBetaJudge(layout_of(grid, kernel), kernel, query.rule).remoteness();
}

std::vector<std::pair<Move, Nimber>> move_nimbers(const Grid& grid, const Query& query,
                                                  Kernel& kernel) {
  const Layout<BoardArea> layout = layout_of(grid, kernel);
  return ask_nimber_judge(layout, query, kernel, [&](auto&& judge) {
    std::vector<std::pair<Move, Nimber>> nimbers;
    for (const AreaMove<BoardArea>& move : moves_of(layout)) {
      nimbers.emplace_back(move.in_whole(), judge.nimber_after(move));
    }
    return nimbers;
  });
}

template <class Position>
std::optional<Verdict<Position>> quick_verdict(const Position& position, const Query& query,
                                               bool with_nimber, Kernel& kernel) {
  Verdict<Position> verdict;
  if (with_nimber) verdict.nimber = 0;
  if (loses_by_mirror(position, query)) return verdict;
  const auto layout = layout_of(position, kernel);
  const bool is_xor = query.rule == Rule::kNormal && !query.alphabeta;
  int effort = 0;  // only nimbers under normal play let the areas be searched apart
  for (const auto& area : layout) {
    effort = is_xor ? std::max(effort, area.effort()) : effort + area.effort();
  }
  if (effort > kQuickCells) return std::nullopt;

  verdict.move = win_by_mirror(position, query);
  if (!verdict.move) verdict.move = ask_judge(layout, query, kernel, kWinningMove);
  verdict.wins = verdict.move || (layout.empty() && query.rule == Rule::kMisere);
  if (with_nimber && verdict.wins)
    verdict.nimber = ask_nimber_judge(layout, query, kernel, kNimber);
  return verdict;
}

// Takes the position apart once, then races `job(layout, kernel)` on all threads.
template <class Position, class Job>
auto Engine::race(const Position& position, const Limits& limits, Job job) {
  const auto layout =
      pool_.alone(limits, [&](Kernel& kernel) { return layout_of(position, kernel); });
  return pool_.race(limits, [&](Kernel& kernel) { return job(layout, kernel); });
}

template <class Position>
bool Engine::wins(const Position& position, const Query& query) {
  if (loses_by_mirror(position, query)) return false;
  if (win_by_mirror(position, query)) return true;
  return race(position, query.limits, [&](const auto& layout, Kernel& kernel) {
    return ask_judge(layout, query, kernel, kWins);
  });
}

template <class Position>
Nimber Engine::nimber(const Position& position, const Query& query) {
  return race(position, query.limits, [&](const auto& layout, Kernel& kernel) {
    return ask_nimber_judge(layout, query, kernel, kNimber);
  });
}

template <class Position>
std::optional<MoveOf<Position>> Engine::winning_move(const Position& position, const Query& query) {
  if (loses_by_mirror(position, query)) return std::nullopt;
  if (const auto move = win_by_mirror(position, query)) return move;
  return race(position, query.limits, [&](const auto& layout, Kernel& kernel) {
    return ask_judge(layout, query, kernel, kWinningMove);
  });
}

template <class Position>
std::vector<MoveOf<Position>> Engine::winning_moves(const Position& position, const Query& query) {
  if (loses_by_mirror(position, query)) return {};
  return race(position, query.limits, [&](const auto& layout, Kernel& kernel) {
    return ask_judge(layout, query, kernel, kWinningMoves);
  });
}

template <class Position>
Proved<AreaOf<Position>> Engine::proved(const Position& position, bool winner_only,
                                        const Query& query) {
  if (loses_by_mirror(position, query)) return {0, {}, {}, {}};
  Proved<AreaOf<Position>> found;
  try {
    found = pool_.aside([&](Kernel& kernel) {
      kernel.worker.shortcuts = query.limits.shortcuts;
      const auto layout = layout_of(position, kernel);
      return ask_judge(layout, query, kernel,
                       [&](auto&& judge) { return proved_of(layout, judge, winner_only); });
    });
  } catch (const OutOfReach&) {
  }
  if (const auto move = win_by_mirror(position, query)) {
    found.winning_move = move;
    if (found.ruled_out.empty() || found.ruled_out[0] != 0) {
      found.ruled_out.insert(found.ruled_out.begin(), 0);
    }
  }
  return found;
}

#define CRAM_INSTANTIATE(Position)                                                              \
  template std::optional<Verdict<Position>> quick_verdict(const Position&, const Query&, bool,  \
                                                          Kernel&);                             \
  template bool Engine::wins(const Position&, const Query&);                                    \
  template Nimber Engine::nimber(const Position&, const Query&);                                \
  template std::optional<MoveOf<Position>> Engine::winning_move(const Position&, const Query&); \
  template std::vector<MoveOf<Position>> Engine::winning_moves(const Position&, const Query&);  \
  template Proved<AreaOf<Position>> Engine::proved(const Position&, bool, const Query&);
CRAM_INSTANTIATE(Grid)
CRAM_INSTANTIATE(EdgeList)
#undef CRAM_INSTANTIATE

int Engine::remoteness(const Grid& grid, const Query& query) {
  return race(grid, query.limits, [&](const Layout<BoardArea>& layout, Kernel& kernel) {
    return AlphaBetaJudge(layout, kernel, query.rule).remoteness();
  });
}

int Engine::game_length(const Grid& grid, Extreme extreme, const Query& query) {
  return pool_.alone(query.limits, [&](Kernel& kernel) {
    const Layout<BoardArea> layout = layout_of(grid, kernel);
    for (const BoardArea& area : layout) {
      if (!area.sum) throw area.too_large();
    }
    int length = 0;
    for (const BoardArea& area : layout) {
      length += area.sum->lone_loops;
      for (const Shape& part : area.sum->parts) length += kernel.game_length(part, extreme);
    }
    return length;
  });
}

// Each step betters the answer of the one before, if it ends in time.
BestMove Engine::best_move(const Grid& grid, const Query& query) {
  BestMove best{grid.first_move(), std::nullopt, std::nullopt};
  if (!best.move) return {std::nullopt, query.rule == Rule::kMisere, 0};

  Query searching = query;  // leaves a little time for the guess
  if (const Clock::time_point end = query.limits.deadline; end != Clock::time_point::max()) {
    searching.limits.deadline -=
        std::min<Clock::duration>((end - Clock::now()) / 8, std::chrono::milliseconds(20));
  }
  attempt(searching.limits, [&] {
    const std::optional<Move> move = winning_move(grid, searching);
    best = {move ? move : best.move, move.has_value(), std::nullopt};
  });
  if (best.wins) {
    attempt(searching.limits, [&] {
      best = race(grid, searching.limits, [&](const Layout<BoardArea>& layout, Kernel& kernel) {
        AlphaBetaJudge judge(layout, kernel, query.rule);
        return BestMove{judge.best_move(), best.wins, judge.remoteness()};
      });
    });
  }
  if (best.remoteness || best.wins == true) return best;
  attempt(query.limits, [&] {
    const std::optional<Guess> guess = pool_.alone(query.limits, [&](Kernel& kernel) {
      const Layout<BoardArea> layout = layout_of(grid, kernel);
      return ask_judge(layout, query, kernel,
                       [&](auto&& judge) { return guess_move(layout, judge, kernel); });
    });
    if (guess) best.move = guess->move;
    if (guess && guess->is_proved_to_win) best.wins = true;
  });
  return best;
}

}  // namespace cram
