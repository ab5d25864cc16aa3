// A whole position as a list of components, for the searches that cannot take them one by one.
//
// Each component's Zobrist key is mixed into a code, and the codes are added. So moving, flipping
// or bending one component leaves the position's code alone, and a move updates it by a
// subtraction and an addition. A move changes one piece; the others keep their branches.
#pragma once

#include "search/scratch.hpp"

namespace cram::CRAM_ISA {

// Grows with the logarithm of the work that a component is likely to take.
template <int N>
CRAM_INLINE int weight_of(const Position<N>& p, Stride stride) {
  const auto count = [](const Bits<Word, N>& set) { return static_cast<int>(set.count()); };
  const auto s = sides_of(p.cells, stride);
  const auto squares = p.cells & s.down & s.right & s.right >> 1;
  return 8 * count(p.cells) + 10 * count(p.loops) +
         10 * (count(p.cells & s.down) + count(p.cells & s.right)) - 6 * count(squares) -
         2 * (count(p.loops & p.loops >> 1) + count(p.loops & p.loops >> stride)) +
         4 * count(p.cells & s.up & s.down & s.left & s.right) +
         4 * count(p.cells & s.exactly_one());
}

// The figures of a position that add up over its components.
struct Totals {
  Key code;
  int weight;
  int least_moves, most_moves;  // bounds on the length of any game

  Totals operator+(const Totals& other) const {
    return {code + other.code, weight + other.weight, least_moves + other.least_moves,
            most_moves + other.most_moves};
  }
  Totals operator-(const Totals& other) const {
    return {code - other.code, weight - other.weight, least_moves - other.least_moves,
            most_moves - other.most_moves};
  }
};

struct Branch;

struct Piece {
  Totals totals;
  const void* position;  // a Position<words>
  int words;
  Stride stride;
  const Piece* next;       // of the same branch
  const Branch* branches;  // null until they are built
  int branch_count;

  template <class Visit>
  CRAM_INLINE auto with_position(Visit visit) const {
    if (words == 1) return visit(*static_cast<const Position<1>*>(position));
    if (words == 2) return visit(*static_cast<const Position<2>*>(position));
    return visit(*static_cast<const Position<4>*>(position));
  }

  int size() const {
    return with_position([](const auto& p) { return static_cast<int>(p.cells.count()); });
  }
};

// What one move turns a piece into.
struct Branch {
  Totals totals;
  const Piece* pieces;
  int lone_loops;
};

// A position less its lone loops.
struct Pieces {
  Piece* pieces;
  int count;
  Totals totals;

  std::vector<Shape> shapes() const {
    std::vector<Shape> all;
    for (const Piece& piece : std::span(pieces, pieces + count)) {
      all.push_back(piece.with_position([&](const auto& p) { return shape_of(p, piece.stride); }));
    }
    return all;
  }
};

// One option of a position: `branch` takes the place of piece number `piece`.
struct Child {
  Totals totals;
  const Branch* branch;
  int piece;
};

// All that it returns lives in the worker's arena.
class PieceMaker {
 public:
  PieceMaker(Worker& worker, Scratch& scratch) : arena_(worker.arena), scratch_(scratch) {}

  Pieces from(const std::vector<Shape>& parts) {
    Pieces all{arena_.take<Piece>(static_cast<int>(parts.size())), 0, {}};
    for (const Shape& shape : parts) {
      all.pieces[all.count] = with_position(
          shape, [&](const auto& position) { return lone_piece(position, shape.stride); });
      all.totals = all.totals + all.pieces[all.count++].totals;
    }
    return all;
  }

  // The options, with those of equal pieces listed once.
  std::span<Child> children_of(Pieces& parent) {
    int most = 0;
    for (Piece& piece : std::span(parent.pieces, parent.pieces + parent.count)) {
      if (!piece.branches) branch(piece);
      most += piece.branch_count;
    }
    Child* const children = arena_.take<Child>(most);
    Child* end = children;
    for (int i = 0; i < parent.count; ++i) {
      const Piece& piece = parent.pieces[i];
      bool is_repeat = false;
      for (int j = 0; j < i; ++j) is_repeat |= parent.pieces[j].totals.code == piece.totals.code;
      if (is_repeat) continue;
      const Totals others = parent.totals - piece.totals;
      for (int j = 0; j < piece.branch_count; ++j) {
        *end++ = {others + piece.branches[j].totals, piece.branches + j, i};
      }
    }
    return {children, end};
  }

  Pieces after(const Pieces& parent, const Child& child) {
    int most = parent.count;
    for (const Piece* piece = child.branch->pieces; piece; piece = piece->next) ++most;
    Pieces all{arena_.take<Piece>(most), 0, child.totals};
    for (int i = 0; i < parent.count; ++i) {
      all.pieces[all.count] = parent.pieces[i];
      all.count += i != child.piece;
    }
    for (const Piece* piece = child.branch->pieces; piece; piece = piece->next) {
      all.pieces[all.count++] = *piece;
    }
    return all;
  }

 private:
  template <int N>
  struct Part {
    Position<N> position;
    Key graph_key;
    int option;
  };

  template <int N>
  CRAM_INLINE static Piece piece_of(const Part<N>& part, Stride stride) {
    const auto& [cells, loops] = part.position;
    const int size = static_cast<int>(cells.count()), looped = static_cast<int>(loops.count());
    const int edges =
        static_cast<int>((cells & cells >> 1).count() + (cells & cells >> stride).count());
    // A game ends with no edge and no loop left. A move takes at most seven edges and two loops.
    const int least_moves = std::max((edges + 6) / 7, (looped + 1) / 2);
    const Totals totals{cram::scrambled(part.graph_key), weight_of(part.position, stride),
                        least_moves, (size + looped) / 2};
    return {totals, &part.position, N, stride, nullptr, nullptr, 0};
  }

  template <int N>
  Piece lone_piece(const Position<N>& position, Stride stride) {
    Part<N>* const part = arena_.take<Part<N>>(1);
    *part = {position, drawing_key(position, stride), 0};
    find_graph_keys(scratch_.workspace<N>().graphs, part, 1, stride);
    return piece_of(*part, stride);
  }

  void branch(Piece& piece) {
    piece.with_position([&](const auto& position) { branch(piece, position, piece.stride); });
  }

  template <int N>
  void branch(Piece& piece, const Position<N>& position, Stride stride) {
    if constexpr (N > 1) {
      if (const std::optional<Shape> shape = narrowed(position, stride)) {
        return branch(piece, position_of<N / 2>(*shape), shape->stride);
      }
    }
    auto& [options, graphs] = scratch_.workspace<N>();
    options.build(position, position.cells, stride, [](int, int) {});
    Part<N>* const parts = arena_.take<Part<N>>(options.part_count());
    int part_count = 0;
    for (int i = 0; i < options.part_count(); ++i) {
      parts[part_count] = {options.part(i), options.key(i), options.option_of(i)};
      part_count += any(options.part(i).cells);
    }
    find_graph_keys(graphs, parts, part_count, stride);

    Branch* const branches = arena_.take<Branch>(options.count());
    Piece* const pieces = arena_.take<Piece>(part_count);
    for (int i = 0; i < options.count(); ++i) {
      branches[i] = {{}, nullptr, static_cast<int>(options.lone_loops(i))};
    }
    for (int i = 0; i < part_count; ++i) {
      Branch& owner = branches[parts[i].option];
      pieces[i] = piece_of(parts[i], stride);
      pieces[i].next = std::exchange(owner.pieces, pieces + i);
      owner.totals = owner.totals + pieces[i].totals;
    }
    piece.branches = branches;
    piece.branch_count = options.count();
  }

  Arena& arena_;
  Scratch& scratch_;
};

}  // namespace cram::CRAM_ISA
