// Takes positions apart into terms, and builds their options.
#pragma once

#include "board/length_bounds.isa.hpp"
#include "search/scratch.isa.hpp"
#include "search/sketches.isa.hpp"
#include "search/terms.isa.hpp"

namespace cram::CRAM_ISA {

// Stand-ins keep misère values and nothing else, so alpha-beta has none. Only it needs tight bounds
// on a game's length.
enum class Purpose { kAlphaBeta, kMisereValues };

// A component on its way to being a term.
template <int N>
struct RawTerm {
  Position<N> position;
  Key key, drawing;  // the second is mixed as in Totals
  int option;
  Colours colours = {};
};

// All that it returns lives in the searcher's arena.
template <class Geometry>
class TermMaker {
  using Term = TermOn<Geometry>;
  using Branch = BranchOn<Geometry>;
  using Terms = TermsOn<Geometry>;
  using Child = ChildOn<Geometry>;

 public:
  TermMaker(Searcher& searcher, Scratch& scratch, Purpose purpose)
      : searcher_(searcher),
        arena_(searcher.arena),
        scratch_(scratch),
        stand_ins_(purpose == Purpose::kMisereValues ? &scratch.stand_ins<Geometry>() : nullptr) {}

  Terms from(const std::vector<ShapeOn<Geometry>>& components) {
    Terms all{arena_.take<Term>(static_cast<int>(components.size())), 0, {}};
    for (const auto& shape : components) {
      const Geometry geometry = geometry_of(shape);
      with_position(shape, [&]<int N>(const Position<N>& position) {
        const Key key = drawing_key(position, geometry);
        if (stand_ins_ && StandIns<Geometry>::is_small(position, geometry)) {
          const StandIn<Geometry>& found = stand_ins_->of(position, geometry, key);
          all.lone_loops += found.lone_loops;
          if (any(found.position.cells)) make(all.terms[all.count++], found);
          return;
        }
        RawTerm<N>* const component = arena_.take<RawTerm<N>>(1);
        *component = {position, key, cram::scrambled(key), 0};
        find_keys(scratch_.workspace<N, Geometry>().graphs, component, 1, geometry, arena_);
        make(all.terms[all.count++], *component, geometry);
      });
    }
    for (int i = 0; i < all.count; ++i) all.totals = all.totals + all.terms[i].totals;
    return all;
  }

  // The options, with those of equal terms listed once. Most nodes need not pay for their codes.
  // So moves in the largest term go first to `glance` as a span of sketches: those of the
  // `killers`, unless that is null, and then all. If it finds them enough, there are no children.
  template <class Judge>
  std::span<Child> children_of(Terms& parent, Killers<MoveOn<Geometry>>* killers, Judge glance) {
    if (parent.count == 0) return {};
    const std::span<Term> terms(parent.terms, parent.terms + parent.count);
    Term& largest = *std::ranges::max_element(
        terms, {}, [](const Term& term) { return term.totals.most_moves; });
    bool is_partial = false;
    if (!largest.branches) {
      const Key others = parent.totals.drawing - largest.totals.drawing;
      with_narrowest(largest, [&]<int N>(const Position<N>& position, Geometry geometry) {
        auto& options = scratch_.workspace<N, Geometry>().options;
        const auto is_enough = [&](const Draft& draft) {
          const Glance found = glance(draft.sketches);
          if (N == 1 && killers && found.witness >= 0)
            killers->put_first(options.move(found.witness));
          return found.is_enough;
        };
        if constexpr (N == 1) {
          if (killers && is_worth_a_glimpse(2 * largest.totals.most_moves)) {
            options.glimpse(position, *killers, geometry);
            const Draft few =
                draft_of<Detail::kGlimpse>(options, geometry, others, stand_ins_, arena_);
            if (is_enough(few)) return;
          }
        }
        const Draft draft = build(position, geometry, others);
        if (is_enough(draft)) return;
        give_branches(largest, branches_of(draft, position, geometry));
        is_partial = largest.branch_count < options.count();
      });
      if (!largest.branches) return {};
    }
    int most = 0;
    for (Term& term : terms) {
      if (!term.branches) branch(term);
      most += term.branch_count;
      if constexpr (!kIsGrid<Geometry>) searcher_.tick_among(term.branch_count);
    }
    Child* const children = arena_.take<Child>(most);
    Child* end = children;
    for (int i = 0; i < parent.count; ++i) {
      const Term& term = parent.terms[i];
      bool is_repeat = false;
      for (int j = 0; j < i; ++j) is_repeat |= parent.terms[j].totals.code == term.totals.code;
      if (is_repeat) continue;
      const Totals others = parent.totals - term.totals;
      for (int j = 0; j < term.branch_count; ++j) {
        *end++ = {others + term.branches[j].totals, term.branches + j, i};
      }
    }
    if (is_partial) largest.branches = nullptr;  // what is done here may not be so in an option
    return {children, end};
  }

  Terms after(const Terms& parent, const Child& child) {
    int most = parent.count;
    for (const Term* term = child.branch->terms; term; term = term->next) ++most;
    Terms all{arena_.take<Term>(most), 0, child.totals};
    for (int i = 0; i < parent.count; ++i) {
      all.terms[all.count] = parent.terms[i];
      all.count += i != child.term;
    }
    for (const Term* term = child.branch->terms; term; term = term->next) {
      all.terms[all.count++] = *term;
    }
    return all;
  }

  // A branch for each of the options that were last built in the scratch space.
  template <int N>
  std::span<Branch> branches_as_built(const Position<N>& position, Geometry geometry) {
    const auto& options = scratch_.workspace<N, Geometry>().options;
    return branches_of(draft_of<Detail::kFull>(options, geometry, {}, stand_ins_, arena_), position,
                       geometry);
  }

 private:
  template <int N>
  Draft build(const Position<N>& position, Geometry geometry, Key others) {
    auto& options = scratch_.workspace<N, Geometry>().options;
    options.build(position, position.cells, geometry, [](int, int) {});
    return draft_of<Detail::kFull>(options, geometry, others, stand_ins_, arena_);
  }

  // Those of the options that are not done.
  template <int N>
  std::span<Branch> branches_of(const Draft& draft, const Position<N>& position,
                                Geometry geometry) {
    auto& [options, graphs] = scratch_.workspace<N, Geometry>();
    RawTerm<N>* const components = arena_.take<RawTerm<N>>(static_cast<int>(draft.kept.size()));
    int component_count = 0;
    for (const int i : draft.kept) {
      components[component_count] = {options.component(i), options.key(i), draft.drawings[i],
                                     options.option_of(i)};
      component_count += !draft.sketches[options.option_of(i)].is_done;
    }

    Branch* const branches = arena_.take<Branch>(options.count());
    Branch** const branch_of = arena_.take<Branch*>(options.count());
    Branch* end = branches;
    for (int i = 0; i < options.count(); ++i) {
      end->totals = {};
      end->terms = nullptr;
      end->lone_loops = static_cast<int>(options.lone_loops(i));
      end->move_key = move_key_of(position, geometry, options.move(i));
      branch_of[i] = end;
      end += !draft.sketches[i].is_done;
    }
    Term* term = arena_.take<Term>(options.component_count());
    const auto attach = [&](int option) {
      Branch& owner = *branch_of[option];
      term->next = std::exchange(owner.terms, term);
      owner.totals = owner.totals + term++->totals;
    };
    for (const int i : draft.replaced) {
      if (draft.sketches[options.option_of(i)].is_done) continue;
      const StandIn<Geometry>& found =
          stand_ins_->of(options.component(i), geometry, options.key(i));
      // The sketch's count would not do, as a better stand-in may have been found since.
      branch_of[options.option_of(i)]->lone_loops += found.lone_loops;
      if (!any(found.position.cells)) continue;
      make(*term, found);
      attach(options.option_of(i));
    }
    find_keys(graphs, components, component_count, geometry, arena_);
    for (const RawTerm<N>& component : std::span(components, components + component_count)) {
      make(*term, component, geometry);
      attach(component.option);
    }
    return {branches, end};
  }

  // A term is written field by field: copying one that was just written stalls the CPU.
  template <int N>
  CRAM_INLINE void make(Term& term, const Position<N>& position, Geometry geometry, Key code,
                        Key drawing, Colours colours) {
    term.totals.code = code;
    term.totals.drawing = drawing;
    LengthBounds length{0, static_cast<int>(position.cells.count() + position.loops.count()) / 2};
    if constexpr (kIsGrid<Geometry>) {
      if (!stand_ins_) length = length_bounds(position, geometry);
    }
    term.totals.least_moves = length.least;
    term.totals.most_moves = length.most;
    term.position = &position;
    term.words = N;
    term.geometry = geometry;
    term.colours = colours;
    term.branches = nullptr;
  }

  template <int N>
  CRAM_INLINE void make(Term& term, const RawTerm<N>& component, Geometry geometry) {
    make(term, component.position, geometry, cram::scrambled(component.key), component.drawing,
         component.colours);
  }

  CRAM_INLINE void make(Term& term, const StandIn<Geometry>& found) {
    const StandIn<Geometry>& copy = *arena_.take<StandIn<Geometry>>(1) = found;
    make(term, copy.position, copy.geometry, found.code, found.code, {&copy.colour, 1});
  }

  static void give_branches(Term& term, std::span<const Branch> branches) {
    term.branches = branches.data();
    term.branch_count = static_cast<int>(branches.size());
  }

  void branch(Term& term) {
    with_narrowest(term, [&](const auto& position, Geometry geometry) {
      give_branches(term, branches_of(build(position, geometry, {}), position, geometry));
    });
  }

  // Calls `visit(position, geometry)` with the term in the fewest words that hold it.
  template <class Visit>
  CRAM_INLINE static void with_narrowest(const Term& term, Visit visit) {
    term.with_position(
        [&](const auto& position) { with_narrowest(position, term.geometry, visit); });
  }

  template <int N, class Visit>
  static void with_narrowest(const Position<N>& position, Geometry geometry, Visit& visit) {
    if constexpr (N > 1) {
      if (const std::optional<Shape> shape = narrowed(position, geometry)) {
        return with_narrowest(position_of<N / 2>(*shape), shape->stride, visit);
      }
    }
    visit(position, geometry);
  }

  Searcher& searcher_;
  Arena& arena_;
  Scratch& scratch_;
  StandIns<Geometry>* const stand_ins_;  // null for alpha-beta
};

}  // namespace cram::CRAM_ISA
