// The core's front door: questions about boards of any size, answered on all threads.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "engine/judge.hpp"
#include "engine/outlook.hpp"
#include "engine/thread_pool.hpp"

namespace cram {

struct Query {
  Rule rule = Rule::kNormal;
  bool alphabeta = false;  // the search behind the winner and the winning moves
  Limits limits;
};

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

struct Verdict {
  bool wins = false;
  std::optional<Move> move;  // a winning one
  std::optional<Nimber> nimber;
};

// The answers about a board that is sure to take one thread only milliseconds. Nothing for others.
std::optional<Verdict> quick_verdict(const Grid& grid, const Query& query, bool with_nimber,
                                     Kernel& kernel);

// One call at a time. A call without an answer throws one of values/errors.hpp, and the engine
// stays usable.
class Engine {
 public:
  Engine(int threads, std::size_t memory, const std::string& kernel)
      : pool_(threads, memory, kernel_named(kernel)) {}

  ThreadPool& pool() { return pool_; }

  bool wins(const Grid& grid, const Query& query);
  Nimber nimber(const Grid& grid, const Query& query);
  std::optional<Move> winning_move(const Grid& grid, const Query& query);
  std::vector<Move> winning_moves(const Grid& grid, const Query& query);
  int remoteness(const Grid& grid, const Query& query);
  int game_length(const Grid& grid, Extreme extreme, const Query& query);

  // With a deadline it throws neither error, and gives a move wherever there is one.
  BestMove best_move(const Grid& grid, const Query& query);

  // Searches nothing. Any thread may call it, even from a poll.
  Outlook outlook(const Grid& grid, bool winner_only, const Query& query);

 private:
  template <class Job>
  auto race(const Grid& grid, const Limits& limits, Job job);

  ThreadPool pool_;
};

}  // namespace cram
