#include "engine/engine.hpp"

#include <algorithm>

#include "board/mirror.hpp"
#include "engine/guess.hpp"
#include "engine/sum_judge.hpp"
#include "engine/xor_judge.hpp"

namespace cram {
namespace {

// Calls `ask` with the judge that knows nimbers under the query's rule.
template <class Ask>
auto ask_nimber_judge(const Layout& layout, const Query& query, Kernel& kernel, Ask ask) {
  if (query.rule == Rule::kMisere) return ask(MisereJudge(layout, kernel));
  return ask(XorJudge(layout, kernel));
}

// Calls `ask` with the judge that the query chooses.
template <class Ask>
auto ask_judge(const Layout& layout, const Query& query, Kernel& kernel, Ask ask) {
  if (query.alphabeta) return ask(AlphaBetaJudge(layout, kernel, query.rule));
  return ask_nimber_judge(layout, query, kernel, ask);
}

bool may_mirror(const Query& query) {
  return query.rule == Rule::kNormal && query.limits.shortcuts;
}

std::optional<bool> wins_by_mirror(const Grid& grid, const Query& query) {
  if (may_mirror(query) && is_mirrored(grid)) return false;
  if (may_mirror(query) && mirroring_move(grid)) return true;
  return std::nullopt;
}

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
  if (const std::optional<bool> known = wins_by_mirror(grid, query)) return *known;
  return ask_judge(layout_of(grid, kernel), query, kernel, kWins);
}

Nimber nimber(const Grid& grid, const Query& query, Kernel& kernel) {
  return ask_nimber_judge(layout_of(grid, kernel), query, kernel, kNimber);
}

std::vector<Move> winning_moves(const Grid& grid, const Query& query, Kernel& kernel) {
  if (may_mirror(query) && is_mirrored(grid)) return {};
  return ask_judge(layout_of(grid, kernel), query, kernel, kWinningMoves);
}

int remoteness(const Grid& grid, const Query& query, Kernel& kernel) {
  return AlphaBetaJudge(layout_of(grid, kernel), kernel, query.rule).remoteness();
}

std::optional<Verdict> quick_verdict(const Grid& grid, const Query& query, bool with_nimber,
                                     Kernel& kernel) {
  if (may_mirror(query) && is_mirrored(grid)) {
    return Verdict{false, std::nullopt, with_nimber ? std::optional<Nimber>(0) : std::nullopt};
  }
  const Layout layout = layout_of(grid, kernel);
  const bool is_xor = query.rule == Rule::kNormal && !query.alphabeta;
  int searched_cells = 0;  // only nimbers under normal play let the areas be searched apart
  for (const Area& area : layout) {
    searched_cells = is_xor ? std::max(searched_cells, area.size) : searched_cells + area.size;
  }
  if (searched_cells > kQuickCells) return std::nullopt;

  Verdict verdict;
  if (may_mirror(query)) verdict.move = mirroring_move(grid);
  if (!verdict.move) verdict.move = ask_judge(layout, query, kernel, kWinningMove);
  verdict.wins = verdict.move || (layout.empty() && query.rule == Rule::kMisere);
  if (with_nimber) {
    verdict.nimber = verdict.wins ? ask_nimber_judge(layout, query, kernel, kNimber) : Nimber{0};
  }
  return verdict;
}

// Takes the board apart once, then races `job(layout, kernel)` on all threads.
template <class Job>
auto Engine::race(const Grid& grid, const Limits& limits, Job job) {
  const Layout layout =
      pool_.alone(limits, [&](Kernel& kernel) { return layout_of(grid, kernel); });
  return pool_.race(limits, [&](Kernel& kernel) { return job(layout, kernel); });
}

bool Engine::wins(const Grid& grid, const Query& query) {
  if (const std::optional<bool> known = wins_by_mirror(grid, query)) return *known;
  return race(grid, query.limits, [&](const Layout& layout, Kernel& kernel) {
    return ask_judge(layout, query, kernel, kWins);
  });
}

Nimber Engine::nimber(const Grid& grid, const Query& query) {
  return race(grid, query.limits, [&](const Layout& layout, Kernel& kernel) {
    return ask_nimber_judge(layout, query, kernel, kNimber);
  });
}

std::optional<Move> Engine::winning_move(const Grid& grid, const Query& query) {
  if (may_mirror(query)) {
    if (is_mirrored(grid)) return std::nullopt;
    if (const std::optional<Move> move = mirroring_move(grid)) return move;
  }
  return race(grid, query.limits, [&](const Layout& layout, Kernel& kernel) {
    return ask_judge(layout, query, kernel, kWinningMove);
  });
}

std::vector<Move> Engine::winning_moves(const Grid& grid, const Query& query) {
  if (may_mirror(query) && is_mirrored(grid)) return {};
  return race(grid, query.limits, [&](const Layout& layout, Kernel& kernel) {
    return ask_judge(layout, query, kernel, kWinningMoves);
  });
}

int Engine::remoteness(const Grid& grid, const Query& query) {
  return race(grid, query.limits, [&](const Layout& layout, Kernel& kernel) {
    return AlphaBetaJudge(layout, kernel, query.rule).remoteness();
  });
}

int Engine::game_length(const Grid& grid, Extreme extreme, const Query& query) {
  return pool_.alone(query.limits, [&](Kernel& kernel) {
    const Layout layout = layout_of(grid, kernel);
    for (const Area& area : layout) {
      if (!area.sum) throw area.too_large();
    }
    int length = 0;
    for (const Area& area : layout) {
      length += area.sum->lone_loops;
      for (const Shape& part : area.sum->parts) length += kernel.game_length(part, extreme);
    }
    return length;
  });
}

Outlook Engine::outlook(const Grid& grid, bool winner_only, const Query& query) {
  Outlook outlook;
  try {
    outlook = pool_.aside([&](Kernel& kernel) {
      kernel.worker.shortcuts = query.limits.shortcuts;
      const Layout layout = layout_of(grid, kernel);
      return ask_judge(layout, query, kernel,
                       [&](auto&& judge) { return outlook_of(layout, judge, winner_only); });
    });
  } catch (const OutOfReach&) {
  }
  if (!may_mirror(query)) return outlook;
  if (is_mirrored(grid)) return {0, {}, {}, {}};
  if (const std::optional<Move> move = mirroring_move(grid)) {
    outlook.winning_move = move;
    if (outlook.ruled_out.empty() || outlook.ruled_out[0] != 0) {
      outlook.ruled_out.insert(outlook.ruled_out.begin(), 0);
    }
  }
  return outlook;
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
      best = race(grid, searching.limits, [&](const Layout& layout, Kernel& kernel) {
        AlphaBetaJudge judge(layout, kernel, query.rule);
        return BestMove{judge.best_move(), best.wins, judge.remoteness()};
      });
    });
  }
  if (best.remoteness || best.wins == true) return best;
  attempt(query.limits, [&] {
    const std::optional<Guess> guess = pool_.alone(query.limits, [&](Kernel& kernel) {
      const Layout layout = layout_of(grid, kernel);
      return ask_judge(layout, query, kernel,
                       [&](auto&& judge) { return guess_move(layout, judge, kernel); });
    });
    if (guess) best.move = guess->move;
    if (guess && guess->is_proved_to_win) best.wins = true;
  });
  return best;
}

}  // namespace cram
