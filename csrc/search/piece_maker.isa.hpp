// Takes positions apart into pieces, and builds their options.
#pragma once

#include "board/length_bounds.isa.hpp"
#include "search/pieces.isa.hpp"
#include "search/scratch.isa.hpp"

namespace cram::CRAM_ISA {

// Stand-ins keep misère values and nothing else, so alpha-beta has none. Only it needs tight bounds
// on a game's length.
enum class Purpose { kAlphaBeta, kMisereValues };

// An option, as far as it is known without the keys of graphs.
struct Sketch {
  Key drawing;  // as in Totals
  int lone_loops;
};

// All that it returns lives in the worker's arena.
template <Purpose kPurpose, class Geometry = Stride>
class PieceMaker {
  using Piece = PieceOn<Geometry>;
  using Branch = BranchOn<Geometry>;
  using Pieces = PiecesOn<Geometry>;
  using Child = ChildOn<Geometry>;

 public:
  PieceMaker(Worker& worker, Scratch& scratch)
      : worker_(worker),
        arena_(worker.arena),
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
        *part = {position, key, key, 0};
        find_graph_keys(scratch_.workspace<N, Geometry>().graphs, part, 1, geometry, arena_);
        add(piece_of(*part, geometry));
      });
    }
    return all;
  }

  // The options, with those of equal pieces listed once. Most nodes need not pay for their codes:
  // the moves in the largest piece go first to `glance` as a span of sketches, and if that returns
  // true, there are no children.
  template <class Glance>
  std::span<Child> children_of(Pieces& parent, Glance glance) {
    const std::span<Piece> pieces(parent.pieces, parent.pieces + parent.count);
    const auto largest = std::ranges::max_element(
        pieces, {}, [](const Piece& piece) { return piece.totals.most_moves; });
    if (largest != pieces.end() && !largest->branches) {
      const Key others = parent.totals.drawing - largest->totals.drawing;
      branch(*largest, [&](const auto& options, Geometry geometry) {
        return glance(sketches_of(options, geometry, others));
      });
      if (!largest->branches) return {};
    }
    int most = 0;
    for (Piece& piece : pieces) {
      if (!piece.branches) branch(piece, [](const auto&, Geometry) { return false; });
      most += piece.branch_count;
      if constexpr (!kIsGrid<Geometry>) worker_.tick_among(piece.branch_count);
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
      const MoveKey move_key = move_key_of(position, geometry, options.move(i));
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
      parts[part_count++] = {part, options.key(i), options.key(i), options.option_of(i)};
    }
    find_graph_keys(graphs, parts, part_count, geometry, arena_);
    for (int i = 0; i < part_count; ++i)
      attach(piece_of(parts[i], geometry), branches[parts[i].option]);
    return {branches, branches + options.count()};
  }

 private:
  static constexpr bool kIsForValues = kPurpose == Purpose::kMisereValues;

  template <int N>
  struct Component {
    Position<N> position;
    Key graph_key, drawing_key;
    int option;
    Colours colours = {};
  };

  template <int N>
  CRAM_INLINE static Piece piece_of(const Component<N>& part, Geometry geometry) {
    const auto& [cells, loops] = part.position;
    const int size = static_cast<int>(cells.count()), looped = static_cast<int>(loops.count());
    Totals totals{cram::scrambled(part.graph_key), cram::scrambled(part.drawing_key), 0,
                  (size + looped) / 2};
    if constexpr (!kIsForValues) {
      const LengthBounds length = length_bounds(part.position, geometry);
      totals.least_moves = length.least;
      totals.most_moves = length.most;
    }
    return {totals, &part.position, N, geometry, part.colours, nullptr, nullptr, 0};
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
      Short* const colour = arena_.take<Short>(1);  // one for the whole form
      *colour = static_cast<Short>(found.code.low);
      *part = {found.position, found.code, found.code, 0, {colour, 1}};
      add(piece_of(*part, found.geometry));
    }
    return true;
  }

  template <class BuiltOptions>
  CRAM_INLINE std::span<const Sketch> sketches_of(const BuiltOptions& options, Geometry geometry,
                                                  Key others) {
    const int count = options.count(), part_count = options.part_count();
    Sketch* const sketches = arena_.take<Sketch>(count);
    for (int i = 0; i < count; ++i) sketches[i] = {others, static_cast<int>(options.lone_loops(i))};
    for (int i = 0; i < part_count; ++i) {
      const auto part = options.part(i);
      Sketch& owner = sketches[options.option_of(i)];
      if (!any(part.cells)) continue;
      Key key = options.key(i);
      if (kIsForValues && StandIns<Geometry>::is_small(part, geometry)) {
        const StandIn<Geometry> found = stand_ins_->of(part, geometry, key);
        owner.lone_loops += found.lone_loops;
        key = found.code;  // if nothing stands in, this is zero, and stays so when it is mixed
      }
      owner.drawing = owner.drawing + cram::scrambled(key);
    }
    return {sketches, sketches + count};
  }

  // Builds the piece's options, and then its branches unless `is_enough(options, geometry)`.
  template <class IsEnough>
  CRAM_INLINE void branch(Piece& piece, IsEnough is_enough) {
    piece.with_position(
        [&](const auto& position) { branch(piece, position, piece.geometry, is_enough); });
  }

  template <int N, class IsEnough>
  void branch(Piece& piece, const Position<N>& position, Geometry geometry, IsEnough is_enough) {
    if constexpr (N > 1) {
      if (const std::optional<Shape> shape = narrowed(position, geometry)) {
        return branch(piece, position_of<N / 2>(*shape), shape->stride, is_enough);
      }
    }
    auto& options = scratch_.workspace<N, Geometry>().options;
    options.build(position, position.cells, geometry, [](int, int) {});
    if (is_enough(options, geometry)) return;
    const std::span<Branch> branches = branches_as_built(position, geometry);
    piece.branches = branches.data();
    piece.branch_count = static_cast<int>(branches.size());
  }

  Worker& worker_;
  Arena& arena_;
  Scratch& scratch_;
  StandIns<Geometry>* stand_ins_;
};

}  // namespace cram::CRAM_ISA
