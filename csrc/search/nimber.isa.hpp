// The nimber search for normal play, one component at a time.
//
// An option's value is the xor of its components' (Sprague-Grundy). The table holds, for each
// component, the values still possible. A node strikes out the values of the options that are
// known: first those of the killers, then all that its thread knows by their drawings, and then all
// that the table knows. It leaves the rest to settle.isa.hpp.
#pragma once

#include "search/components.isa.hpp"
#include "search/settle.isa.hpp"
#include "search/settle_small.isa.hpp"

namespace cram::CRAM_ISA {

template <class Geometry>
class NimberSearch {
 public:
  NimberSearch(Searcher& searcher, Scratch& scratch) : searcher_(searcher), scratch_(scratch) {
    scratch.set_shortcuts(searcher.shortcuts);
  }

  ValueSet values(const ShapeOn<Geometry>& component, std::optional<Nimber> target) {
    return with_position(component, [&](const auto& position) {
      return values(position, geometry_of(component), target);
    });
  }

  // The key under which a search with shortcuts keeps the component.
  Key key_of(const ShapeOn<Geometry>& shape) {
    const Arena::Frame frame(searcher_.arena);
    const Geometry geometry = geometry_of(shape);
    return with_position(shape, [&]<int N>(const Position<N>& position) {
      Component<N> component{position, {}, drawing_key(position, geometry), {}, kNoComponent};
      find_keys(scratch_.workspace<N, Geometry>().graphs, &component, 1, geometry, searcher_.arena);
      return component.key;
    });
  }

  void learn(const FactOn<ShapeOn<Geometry>>& fact) {
    const Key key = key_of(fact.components.at(0));
    searcher_.remember(fact.shortcuts ? key : key ^ kWithoutShortcuts, fact.values,
                       Searcher::worth_of(fact.nodes));
  }

 private:
  static constexpr int kForecastFromCells = 24;
  static constexpr unsigned kMiss = DrawingCache::kMiss;

  struct Option {
    int first;      // of its unsolved components, which chain on from there
    Nimber solved;  // the xor of its solved components
    MoveOn<Geometry> move;
  };

  template <int N>
  struct Expansion {
    std::span<Option> options;
    std::span<Component<N>> components;  // those that their drawings did not solve
  };

  template <int N>
  ValueSet values(const Position<N>& position, Geometry geometry, std::optional<Nimber> target) {
    const Key key = drawing_key(position, geometry);
    const Nimber known = scratch_.drawings.find(key);
    if (known != DrawingCache::kMiss) return ValueSet::only(known);
    const Arena::Frame frame(searcher_.arena);
    Component<N> component{position, key, key, {}, kNoComponent};
    look_up(std::span(&component, 1), geometry, searcher_, scratch_);
    if (target) narrow(component, geometry, *target);
    return component.values;
  }

  // Narrows the component's values until they settle `target`, or only as far as a `look` does.
  template <int N>
  void narrow(Component<N>& component, Geometry geometry, Nimber target, Look* look = nullptr) {
    Question question{component.key, component.values, target};
    question.values &= searcher_.recall(question.key);
    if (!question.is_settled()) {
      const std::uint64_t nodes_before = searcher_.nodes();
      search(component.position, geometry, question, look);
      const std::uint64_t nodes = searcher_.nodes() - nodes_before;
      searcher_.remember(question.key, question.values, Searcher::worth_of(nodes));
      if (searcher_.journal.wants(question.values, nodes)) {
        write_fact(shape_of(component.position, geometry), question.values, nodes);
      }
    }
    component.values = question.values;
    cache_if_solved(component, scratch_);
  }

  [[gnu::noinline]] void write_fact(const ShapeOn<Geometry>& component, ValueSet values,
                                    std::uint64_t nodes) {
    searcher_.journal.write<ShapeOn<Geometry>>(
        {Rule::kNormal, {component}, values, nodes, false, searcher_.shortcuts});
  }

  template <int N>
  void search(const Position<N>& position, Geometry geometry, Question& question, Look* look) {
    if constexpr (N > 1) {
      if (const std::optional<Shape> shape = narrowed(position, geometry)) {
        return search(position_of<N / 2>(*shape), shape->stride, question, look);
      }
    }
    searcher_.count_node();
    const int size = static_cast<int>(position.cells.count());
    if constexpr (N == 1) {
      if (question.target < kHuge && is_worth_a_glimpse(size))
        glimpse(position, geometry, question);
      if (question.is_settled()) return;
    }
    const Arena::Frame frame(searcher_.arena);
    const Expansion<N> expansion = expand(position, geometry, question);
    if (question.is_settled()) return;
    look_up(expansion.components, geometry, searcher_, scratch_);
    const std::span<Option> open = close_solved(expansion, question.values);
    if (question.is_settled()) return;

    Component<N>* const components = expansion.components.data();
    const std::span<Candidate> candidates = candidates_of(open, components);
    const auto tester = [&](Candidate& candidate, Nimber value, Look* deeper) {
      test(candidate, components, geometry, value, deeper);
    };
    if (size < kForecastFromCells) {
      const auto size_of = [&](const Candidate& candidate) {
        return components[candidate.option].size();
      };
      return settle_small(searcher_.arena, question, candidates, size_of, tester);
    }
    describe(candidates, open, components, position, geometry);
    Settler::settle(searcher_, scratch_.history, kNormalModel, question, candidates, look,
                    searcher_.has_company, tester);
  }

  // Solves the option's smaller components, and asks the largest only about the one value that
  // matters.
  template <int N>
  CRAM_INLINE void test(Candidate& candidate, Component<N>* components, Geometry geometry,
                        Nimber value, Look* look) {
    Component<N>& largest = components[candidate.option];
    for (; largest.next != kNoComponent; largest.next = components[largest.next].next) {
      narrow(components[largest.next], geometry, kExactValue);
      candidate.offset ^= components[largest.next].values.least();
    }
    candidate.is_vague = false;
    narrow(largest, geometry, value ^ candidate.offset, look);
    candidate.values = largest.values;
  }

  // Rules out the tallies of the options that were last built. A move to the target becomes a
  // killer.
  template <int N, class Moves>
  CRAM_INLINE void strike(const Options<N, Moves>& options, std::span<const unsigned> tallies,
                          Question& question) {
    ValueSet values = question.values;
    for (const unsigned tally : tallies) values.remove(tally);
    question.values = values;
    if (N > 1 || question.target >= kHuge || values.contains(question.target)) return;
    const auto witness = std::ranges::find(tallies, question.target) - tallies.begin();
    scratch_.killers<Geometry>(question.target).put_first(options.move(static_cast<int>(witness)));
  }

  // Rules out the values of the killers' options, where their drawings are known.
  CRAM_INLINE void glimpse(const Position<1>& position, Geometry geometry, Question& question) {
    auto& options = scratch_.workspace<1, Geometry>().options;
    options.glimpse(position, scratch_.killers<Geometry>(question.target), geometry,
                    kCachedCopies<1>);
    unsigned tallies[kGlimpsed];
    for (int i = 0; i < kGlimpsed; ++i) {
      const unsigned has_rest = -unsigned{any(options.component(kGlimpsed + i).cells)};
      const Nimber first = scratch_.drawings.find(options.key(i));
      const Nimber rest = scratch_.drawings.find(options.key(kGlimpsed + i)) & has_rest;
      const unsigned missing = (first | rest | (i < options.count() ? 0 : kMiss)) & kMiss;
      tallies[i] = (first ^ rest ^ (options.lone_loops(i) & 1)) | missing;
    }
    strike(options, tallies, question);
  }

  // Builds the options, and rules out the values of those whose drawings are all known. Lists the
  // options only if that leaves the question open.
  template <int N>
  Expansion<N> expand(const Position<N>& position, Geometry geometry, Question& question) {
    auto& options = scratch_.workspace<N, Geometry>().options;
    const DrawingCache& drawings = scratch_.drawings;
    const auto prefetch = [&](int begin, int end) {
      for (int i = begin; i < end; ++i) drawings.prefetch(options.key(i));
    };
    options.build(position, position.cells, geometry, prefetch, kCachedCopies<N>);

    // An option's tally is the xor of its solved components, plus kMiss for each other component.
    const int count = options.count(), component_count = options.component_count();
    if constexpr (!kIsGrid<Geometry>) searcher_.tick_among(count);
    auto* const tallies = searcher_.arena.take<unsigned>(count);
    int* const unsolved = searcher_.arena.take<int>(component_count);
    int unsolved_count = 0;
    const auto find = [&](int component) {
      const Nimber known = drawings.find(options.key(component));
      unsolved[unsolved_count] = component;
      unsolved_count += static_cast<int>(known / kMiss);
      return known;
    };
    for (int i = 0; i < count; ++i) tallies[i] = find(i) ^ (options.lone_loops(i) & 1);
    for (int i = count; i < component_count; ++i) {
      const Nimber known = find(i);
      unsigned& tally = tallies[options.option_of(i)];
      tally = (tally ^ known % kMiss) + (known & kMiss);
    }
    strike(options, {tallies, tallies + count}, question);
    if (question.is_settled()) return {};

    Option* const all = searcher_.arena.take<Option>(count);
    Component<N>* const components = searcher_.arena.take<Component<N>>(unsolved_count);
    for (int i = 0; i < count; ++i) all[i] = {kNoComponent, tallies[i] % kMiss, options.move(i)};
    for (int j = 0; j < unsolved_count; ++j) {
      const int i = unsolved[j], next = std::exchange(all[options.option_of(i)].first, j);
      components[j] = {options.component(i), options.key(i), options.key(i), {}, next};
    }
    return {{all, all + count}, {components, components + unsolved_count}};
  }

  // Folds solved components into their options, and rules out the values of the options so solved.
  // Returns the others, each with its largest component first.
  template <int N>
  CRAM_INLINE static std::span<Option> close_solved(const Expansion<N>& expansion,
                                                    ValueSet& values) {
    const auto [options, components] = expansion;
    std::size_t kept = 0;
    for (const Option& listed : options) {
      int first = kNoComponent;
      Nimber solved = listed.solved;
      for (int j = listed.first, next; j != kNoComponent; j = next) {
        Component<N>& component = components[j];
        next = component.next;
        if (component.values.is_single()) {
          solved ^= component.values.least();
        } else if (first == kNoComponent || component.size() > components[first].size()) {
          component.next = std::exchange(first, j);
        } else {
          component.next = std::exchange(components[first].next, j);
        }
      }
      values.remove(first == kNoComponent ? solved : kHuge);
      options[kept] = {first, solved, listed.move};
      kept += first != kNoComponent;
    }
    return options.first(kept);
  }

  template <int N>
  CRAM_INLINE std::span<Candidate> candidates_of(std::span<Option> options,
                                                 const Component<N>* components) {
    Candidate* const candidates = searcher_.arena.take<Candidate>(static_cast<int>(options.size()));
    Candidate* candidate = candidates;
    for (const Option& option : options) {
      const Component<N>& largest = components[option.first];
      candidate->begin(largest.key, largest.values, option.solved, option.first);
      candidate++->is_vague = largest.next != kNoComponent;
    }
    return {candidates, candidate};
  }

  template <int N>
  CRAM_INLINE void describe(std::span<Candidate> candidates, std::span<Option> options,
                            const Component<N>* components, const Position<N>& parent,
                            Geometry geometry) {
    const int parent_size = static_cast<int>(parent.cells.count());
    for (std::size_t i = 0; i < options.size(); ++i) {
      if constexpr (!kIsGrid<Geometry>) searcher_.tick_among(options.size());
      candidates[i].move_key = move_key_of(parent, geometry, options[i].move);
      Description& description = candidates[i].description;
      description.clear();
      for (int j = options[i].first; j != kNoComponent; j = components[j].next) {
        add_traits(components[j].position, geometry, description);
        add_patterns(components[j].colours, description);
      }
      description.add(kCellsLost, parent_size - description.traits[kCells]);
    }
  }

  Searcher& searcher_;
  Scratch& scratch_;
};

}  // namespace cram::CRAM_ISA
