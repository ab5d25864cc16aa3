// A whole position as a list of components, for the searches that cannot take them one by one.
//
// Each component's Zobrist key is mixed into a code, and the codes are added. So moving, flipping
// or bending one component leaves the position's code alone, and a move updates it by a
// subtraction and an addition. A move changes one piece; the others keep their branches.
#pragma once

#include "search/geometry.isa.hpp"

namespace cram::CRAM_ISA {

// The figures of a position that add up over its components.
struct Totals {
  Key code;
  Key drawing;  // as `code`, but from the keys of drawings, which are far cheaper and agree less
  int least_moves, most_moves;  // bounds on the length of any game

  Totals operator+(const Totals& other) const {
    return {code + other.code, drawing + other.drawing, least_moves + other.least_moves,
            most_moves + other.most_moves};
  }
  Totals operator-(const Totals& other) const {
    return {code - other.code, drawing - other.drawing, least_moves - other.least_moves,
            most_moves - other.most_moves};
  }
};

template <class Geometry>
struct BranchOn;

template <class Geometry>
struct PieceOn {
  Totals totals;
  const void* position;  // a Position<words>
  int words;
  Geometry geometry;
  Colours colours;
  const PieceOn* next;                 // of the same branch
  const BranchOn<Geometry>* branches;  // null until they are built
  int branch_count;

  template <class Visit>
  CRAM_INLINE auto with_position(Visit visit) const {
    if constexpr (kIsGrid<Geometry>) {
      if (words != 1) {
        if (words == 2) return visit(*static_cast<const Position<2>*>(position));
        return visit(*static_cast<const Position<4>*>(position));
      }
    }
    return visit(*static_cast<const Position<1>*>(position));
  }

  int size() const {
    return with_position([](const auto& p) { return static_cast<int>(p.cells.count()); });
  }
};

// What one move turns a piece into.
template <class Geometry>
struct BranchOn {
  Totals totals;
  const PieceOn<Geometry>* pieces;
  int lone_loops;
  MoveKey move_key;
};

// A position less its lone loops.
template <class Geometry>
struct PiecesOn {
  PieceOn<Geometry>* pieces;
  int count;
  Totals totals;
  int lone_loops = 0;  // that stand-ins have split off

  std::vector<ShapeOn<Geometry>> shapes() const {
    std::vector<ShapeOn<Geometry>> all;
    for (const auto& piece : std::span(pieces, pieces + count)) {
      all.push_back(
          piece.with_position([&](const auto& p) { return shape_of(p, piece.geometry); }));
    }
    return all;
  }
};

// One option of a position: `branch` takes the place of piece number `piece`.
template <class Geometry>
struct ChildOn {
  Totals totals;
  const BranchOn<Geometry>* branch;
  int piece;
};

// Describes the options of one position to the model: the pieces that each keeps, and its new ones.
template <class Geometry>
class Describer {
 public:
  static constexpr int kNoPiece = -1;

  explicit Describer(const PiecesOn<Geometry>& parent) : parent_(parent) {}

  CRAM_INLINE void describe_child(const ChildOn<Geometry>& child, Description& option) {
    if (child.piece != changed_) keep_all_but(child.piece);
    option = kept_;
    for (auto* piece = child.branch->pieces; piece; piece = piece->next) add(*piece, option);
    option.add(kCellsLost, parent_size_ - option.traits[kCells]);
  }

 private:
  void keep_all_but(int changed) {
    changed_ = changed;
    kept_.clear();
    parent_size_ = 0;
    for (int i = 0; i < parent_.count; ++i) {
      if (i != changed) add(parent_.pieces[i], kept_);
      parent_size_ += parent_.pieces[i].size();
    }
  }

  static void add(const PieceOn<Geometry>& piece, Description& option) {
    piece.with_position(
        [&](const auto& position) { add_traits(position, piece.geometry, option); });
    add_patterns(piece.colours, option);
  }

  const PiecesOn<Geometry>& parent_;
  int changed_ = kNoPiece - 1, parent_size_ = 0;
  Description kept_;
};

using Piece = PieceOn<Stride>;
using Branch = BranchOn<Stride>;
using Pieces = PiecesOn<Stride>;
using Child = ChildOn<Stride>;

}  // namespace cram::CRAM_ISA
