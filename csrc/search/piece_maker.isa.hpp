// Takes positions apart into pieces, and builds their options.
#pragma once

#include "search/pieces.isa.hpp"
#include "search/scratch.isa.hpp"

namespace cram::CRAM_ISA {

// Stand-ins keep misère values and nothing else, so alpha-beta has none. Only it reads a position's
// weight and least moves, and only the misère search reads move keys.
enum class Purpose { kAlphaBeta, kMisereValues };

// All that it returns lives in the worker's arena.
template <Purpose kPurpose, class Geometry = Stride>
class PieceMaker {
  using Piece = PieceOn<Geometry>;
  using Branch = BranchOn<Geometry>;
  using Pieces = PiecesOn<Geometry>;
  using Child = ChildOn<Geometry>;

 public:
  PieceMaker(Worker& worker, Scratch& scratch)
      : arena_(worker.arena),
        scratch_(scratch),
        stand_ins_(kIsForValues ? &scratch.stand_ins<Geometry>() : nullptr) {}

  Pieces from(const std::vector<ShapeOn<Geometry>>& parts) {
    Pieces all{arena_.take<Piece>(static_cast<int>(parts.size())), 0, {}};
    const auto add = [&](const Piece& piece) {
      all.pieces[all.count++] = piece;
      all.totals = all.totals + piece.totals;
    };
    for (const auto& shape : parts) {
      const Geometry geometry = geometry_of(shape);
      with_position(shape, [&]<int N>(const Position<N>& position) {
        const Key key = drawing_key(position, geometry);
        if (stand_in(position, geometry, key, all.lone_loops, add)) return;
        Component<N>* const part = arena_.take<Component<N>>(1);
        *part = {position, key, 0};
        find_graph_keys(scratch_.workspace<N, Geometry>().graphs, part, 1, geometry);
        add(piece_of(*part, geometry));
      });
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

  // A branch for each of the options that were last built in the scratch space.
  template <int N>
  std::span<Branch> branches_as_built(const Position<N>& position, Geometry geometry) {
    auto& [options, graphs] = scratch_.workspace<N, Geometry>();
    Branch* const branches = arena_.take<Branch>(options.count());
    for (int i = 0; i < options.count(); ++i) {
      const MoveKey move_key =
          kIsForValues ? move_key_of(position, geometry, options.move(i)) : MoveKey{};
      branches[i] = {{}, nullptr, static_cast<int>(options.lone_loops(i)), move_key};
    }
    Piece* pieces = arena_.take<Piece>(options.part_count());
    const auto attach = [&](const Piece& made, Branch& owner) {
      *pieces = made;
      pieces->next = std::exchange(owner.pieces, pieces);
      owner.totals = owner.totals + pieces++->totals;
    };
    Component<N>* const parts = arena_.take<Component<N>>(options.part_count());
    int part_count = 0;
    for (int i = 0; i < options.part_count(); ++i) {
      const Position<N> part = options.part(i);
      if (!any(part.cells)) continue;
      Branch& owner = branches[options.option_of(i)];
      const auto add = [&](const Piece& made) { attach(made, owner); };
      if (stand_in(part, geometry, options.key(i), owner.lone_loops, add)) continue;
      parts[part_count++] = {part, options.key(i), options.option_of(i)};
    }
    find_graph_keys(graphs, parts, part_count, geometry);
    for (int i = 0; i < part_count; ++i)
      attach(piece_of(parts[i], geometry), branches[parts[i].option]);
    return {branches, branches + options.count()};
  }

 private:
  static constexpr bool kIsForValues = kPurpose == Purpose::kMisereValues;

  template <int N>
  struct Component {
    Position<N> position;
    Key graph_key;
    int option;
  };

  template <int N>
  CRAM_INLINE static Piece piece_of(const Component<N>& part, Geometry geometry) {
    const auto& [cells, loops] = part.position;
    const int size = static_cast<int>(cells.count()), looped = static_cast<int>(loops.count());
    Totals totals{cram::scrambled(part.graph_key), 0, 0, (size + looped) / 2};
    if constexpr (!kIsForValues) {
      const int edges =
          static_cast<int>((cells & cells >> 1).count() + (cells & cells >> geometry).count());
      // A game ends with no edge and no loop left. A move takes at most seven edges and two loops.
      totals.least_moves = std::max((edges + 6) / 7, (looped + 1) / 2);
      totals.weight = weight_of(part.position, geometry);
    }
    return {totals, &part.position, N, geometry, nullptr, nullptr, 0};
  }

  // Returns whether the component has a stand-in. If so, adds its lone loops and its piece.
  template <int N, class Add>
  CRAM_INLINE bool stand_in(const Position<N>& component, Geometry geometry, Key key,
                            int& lone_loops, Add add) {
    if (!kIsForValues || !StandIns<Geometry>::is_small(component, geometry)) return false;
    const StandIn<Geometry> found = stand_ins_->of(component, geometry, key);
    lone_loops += found.lone_loops;
    if (any(found.position.cells)) {
      Component<1>* const part = arena_.take<Component<1>>(1);
      *part = {found.position, found.code, 0};
      add(piece_of(*part, found.geometry));
    }
    return true;
  }

  void branch(Piece& piece) {
    piece.with_position([&](const auto& position) { branch(piece, position, piece.geometry); });
  }

  template <int N>
  void branch(Piece& piece, const Position<N>& position, Geometry geometry) {
    if constexpr (N > 1) {
      if (const std::optional<Shape> shape = narrowed(position, geometry)) {
        return branch(piece, position_of<N / 2>(*shape), shape->stride);
      }
    }
    scratch_.workspace<N, Geometry>().options.build(position, position.cells, geometry,
                                                    [](int, int) {});
    const std::span<Branch> branches = branches_as_built(position, geometry);
    piece.branches = branches.data();
    piece.branch_count = static_cast<int>(branches.size());
  }

  Arena& arena_;
  Scratch& scratch_;
  StandIns<Geometry>* stand_ins_;
};

}  // namespace cram::CRAM_ISA
