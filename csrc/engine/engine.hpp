// The core's front door: questions about positions of any size, answered on all threads.
//
// A `Position` is a Grid or an EdgeList. Only a grid can be given to alpha-beta; a graph then
// throws std::invalid_argument.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "engine/judge.hpp"
#include "engine/proved.hpp"
#include "engine/thread_pool.hpp"

namespace cram {

struct Query {
  Rule rule = Rule::kNormal;
  bool alphabeta = false;  // the search behind the winner and the winning moves
  Limits limits;
};

template <class Position>
using AreaOf = std::conditional_t<std::is_same_v<Position, Grid>, BoardArea, GraphArea>;

template <class Position>
using MoveOf = typename AreaOf<Position>::Move;

// What is not proved is left empty.
struct BestMove {
  std::optional<Move> move;
  std::optional<bool> wins;
  std::optional<int> remoteness;
};

// The answers of one thread, for a batch that gives each board one. `Engine`'s methods of the same
// names ask the same judges on all threads.
bool wins(const Grid& grid, const Query& query, Kernel& kernel);
Nimber nimber(const Grid& grid, const Query& query, Kernel& kernel);
std::vector<Move> winning_moves(const Grid& grid, const Query& query, Kernel& kernel);
int remoteness(const Grid& grid, const Query& query, Kernel& kernel);

// Each move, and the nimber that it leaves.
std::vector<std::pair<Move, Nimber>> move_nimbers(const Grid& grid, const Query& query,
                                                  Kernel& kernel);

template <class Position>
struct Verdict {
  bool wins = false;
  std::optional<MoveOf<Position>> move;  // a winning one
  std::optional<Nimber> nimber;
};

// The answers about a position that is sure to take one thread only milliseconds. Nothing for
// others.
template <class Position>
std::optional<Verdict<Position>> quick_verdict(const Position& position, const Query& query,
                                               bool with_nimber, Kernel& kernel);

// One call at a time. A call without an answer throws one of values/errors.hpp, and the engine
// stays usable.
class Engine {
 public:
  Engine(int threads, std::size_t memory, const std::string& kernel)
      : pool_(threads, memory, kernel_named(kernel)) {}

  ThreadPool& pool() { return pool_; }

  template <class Position = Grid>
  bool wins(const Position& position, const Query& query);
  template <class Position = Grid>
  Nimber nimber(const Position& position, const Query& query);
  template <class Position = Grid>
  std::optional<MoveOf<Position>> winning_move(const Position& position, const Query& query);
  template <class Position = Grid>
  std::vector<MoveOf<Position>> winning_moves(const Position& position, const Query& query);

  // Searches nothing. Any thread may call it, even from a poll.
  template <class Position>
  Proved<AreaOf<Position>> proved(const Position& position, bool winner_only, const Query& query);

  int remoteness(const Grid& grid, const Query& query);
  int game_length(const Grid& grid, Extreme extreme, const Query& query);

  // With a deadline it throws neither error, and gives a move wherever there is one.
  BestMove best_move(const Grid& grid, const Query& query);

 private:
  template <class Position, class Job>
  auto race(const Position& position, const Limits& limits, Job job);

  ThreadPool pool_;
};

}  // namespace cram
