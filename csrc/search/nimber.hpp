// The nimber search for normal play, one component at a time.
//
// A position's value is the least that none of its options has, and an option's value is the xor
// of its components' (Sprague-Grundy). So an option of value v rules out v, and the lack of one
// rules out everything above v. The table holds, for each component, the values still possible.
#pragma once

#include "board/half_turn.hpp"
#include "search/ordering.hpp"
#include "search/scratch.hpp"

namespace cram::CRAM_ISA {

class NimberSearch {
 public:
  NimberSearch(Worker& worker, Scratch& scratch) : worker_(worker), scratch_(scratch) {}

  ValueSet values(const Shape& component, std::optional<Nimber> target) {
    return with_position(component, [&](const auto& position) {
      return values(position, component.stride, target);
    });
  }

  void learn(const Fact& fact) {
    const Stride stride = fact.parts.at(0).stride;
    with_position(fact.parts[0], [&]<int N>(const Position<N>& position) {
      Part<N> part{position, {}, drawing_key(position, stride), {}, 0, kNone};
      find_graph_keys(scratch_.workspace<N>().graphs, &part, 1, stride);
      worker_.remember(part.graph_key, fact.values, Worker::worth_of(fact.nodes));
    });
  }

 private:
  static constexpr int kNone = -1;
  static constexpr Word kClaimFromCells = 18;

  template <int N>
  struct Part {
    Position<N> position;
    Key drawing_key, graph_key;
    ValueSet values;
    int weight;
    int next;  // the next unsolved part of the same option
  };

  struct Option {
    int largest;    // of its unsolved parts, which chain on from there; kNone once it is solved
    Nimber solved;  // the xor of its solved parts
  };

  // The options of a node whose values are not yet known.
  template <int N>
  struct OpenOptions {
    Part<N>* parts;
    Option* options;
    int part_count, count;
  };

  template <int N>
  ValueSet values(const Position<N>& position, Stride stride, std::optional<Nimber> target) {
    const Key key = drawing_key(position, stride);
    Part<N> part{position, key, key, worker_.recall(key), 0, kNone};
    if (part.values.is_single()) return part.values;
    look_up_graphs(&part, 1, stride);
    if (target) narrow(part, stride, *target);
    return part.values;
  }

  // Narrows the part's values until they settle `target`.
  template <int N>
  void narrow(Part<N>& part, Stride stride, Nimber target) {
    part.values &= worker_.recall(part.graph_key);
    if (part.values.settles(target)) return;
    const std::uint64_t nodes_before = worker_.nodes();
    part.values = search(part.position, stride, part.graph_key, part.values, target);
    worker_.remember(part.graph_key, part.values, worker_.worth_since(nodes_before));
    worker_.remember(part.drawing_key, part.values, 0);
    if (const auto nodes = worker_.nodes() - nodes_before; nodes >= worker_.journal.min_nodes) {
      worker_.journal.write({Rule::kNormal, {shape_of(part.position, stride)}, part.values, nodes});
    }
  }

  template <int N>
  ValueSet search(const Position<N>& position, Stride stride, Key key, ValueSet values,
                  Nimber target) {
    if constexpr (N > 1) {
      if (const std::optional<Shape> shape = narrowed(position, stride)) {
        return search(position_of<N / 2>(*shape), shape->stride, key, values, target);
      }
    }
    worker_.count_node();
    const Arena::Frame frame(worker_.arena);
    OpenOptions<N> open;
    // Most nodes end here, on an option that the table knows by its drawing.
    if (expand(position, stride, values, target, open)) return values;
    look_up_graphs(open.parts, open.part_count, stride);
    close_solved_options(open, stride, values);

    const bool is_shared = worker_.has_company && position.cells.count() >= kClaimFromCells;
    const Claims::Hold hold(worker_.claims, key, is_shared);
    while (!values.settles(target)) {
      const Nimber value = values.next_to_settle(target);
      const Arena::Frame picker_frame(worker_.arena);
      Picker picker = candidates(open, value);
      const auto is_wanted = [&] { return values.contains(value) && !values.settles(target); };
      while (is_wanted() && !picker.is_empty()) {
        Option& option = open.options[picker.pick([&](int i) {
          return is_shared && worker_.claims.is_held(open.parts[open.options[i].largest].graph_key);
        })];
        if (test(option, open.parts, stride, value)) values.remove(option.solved);
        if (is_shared) values &= worker_.recall(key);
      }
      if (is_wanted()) values.remove_above(value);
    }
    return values;
  }

  // Settles whether an option has `value`: solves its smaller parts, and asks the largest only
  // about the one value that matters. Returns whether that solved the option.
  template <int N>
  CRAM_INLINE bool test(Option& option, Part<N>* parts, Stride stride, Nimber value) {
    Part<N>& largest = parts[option.largest];
    for (; largest.next != kNone; largest.next = parts[largest.next].next) {
      narrow(parts[largest.next], stride, kExactValue);
      option.solved ^= parts[largest.next].values.least();
    }
    narrow(largest, stride, value ^ option.solved);
    if (!largest.values.is_single()) return false;
    option = {kNone, option.solved ^ largest.values.least()};
    return true;
  }

  // The open options that may have `value`.
  template <int N>
  CRAM_INLINE Picker candidates(const OpenOptions<N>& open, Nimber value) {
    Picker picker(worker_.arena, open.count);
    for (int i = 0; i < open.count; ++i) {
      const Option option = open.options[i];
      if (option.largest == kNone) continue;
      const Part<N>& part = open.parts[option.largest];
      const bool splits = part.next != kNone;
      if (!splits && !part.values.contains(value ^ option.solved)) continue;
      picker.add(i,
                 part.weight + cost_from_values(part.values, value ^ option.solved) - 32 * splits);
    }
    return picker;
  }

  // Builds the options, and rules out the values of those that the table knows. Returns whether
  // that settles the target; if not, lists the other options.
  template <int N>
  bool expand(const Position<N>& position, Stride stride, ValueSet& values, Nimber target,
              OpenOptions<N>& open) {
    Options<N>& options = scratch_.workspace<N>().options;
    const Table::View table = worker_.table.view();
    options.build(position, position.cells, stride, [&](int begin, int end) {
      for (int i = begin; i < end; ++i) table[options.key(i).low].prefetch();
    });

    // An option's tally is the xor of its solved parts, plus kUnsolved for each other part.
    constexpr unsigned kUnsolved = 64;
    const int count = options.count(), part_count = options.part_count();
    auto* const tallies = worker_.arena.take<unsigned>(count);
    auto* const known = worker_.arena.take<ValueSet>(part_count);
    for (int i = 0; i < count; ++i) tallies[i] = options.lone_loops(i) & 1;
    for (int i = 0; i < part_count; ++i) {
      const Key key = options.key(i);
      known[i] = ValueSet::from_table(table[key.low].find(key));
      const unsigned if_solved = -unsigned{known[i].is_single()};
      unsigned& tally = tallies[options.option_of(i)];
      tally = (tally ^ (known[i].least() & if_solved)) + (kUnsolved & ~if_solved);
    }
    for (int i = 0; i < count; ++i) values.remove(tallies[i]);
    if (values.settles(target)) return true;

    open = {worker_.arena.take<Part<N>>(part_count), worker_.arena.take<Option>(count), 0, count};
    for (int i = 0; i < count; ++i) open.options[i] = {kNone, tallies[i] % kUnsolved};
    for (int i = 0; i < part_count; ++i) {
      int& first = open.options[options.option_of(i)].largest;
      const int is_open = !known[i].is_single();
      open.parts[open.part_count] = {
          options.part(i), options.key(i), options.key(i), known[i], 0, first};
      first += (open.part_count - first) & -is_open;
      open.part_count += is_open;
    }
    return false;
  }

  // A second look at parts that their drawings did not solve: by graph, and by half-turn.
  template <int N>
  void look_up_graphs(Part<N>* parts, int count, Stride stride) {
    find_graph_keys(scratch_.workspace<N>().graphs, parts, count, stride);
    for (int i = 0; i < count; ++i) worker_.table.prefetch(parts[i].graph_key);
    for (Part<N>& part : std::span(parts, parts + count)) {
      part.weight = weight_of(part.position, stride);
      if (!worker_.shortcuts) continue;
      const HalfTurn verdict = half_turn_verdict(part.position, stride);
      if (verdict == HalfTurn::kSecondWins) part.values = ValueSet::only(0);
      if (verdict == HalfTurn::kFirstWins) part.values.remove(0);
    }
    for (Part<N>& part : std::span(parts, parts + count)) {
      part.values &= worker_.recall(part.graph_key);
      if (part.values.is_single()) worker_.remember(part.drawing_key, part.values, 0);
    }
  }

  // Folds solved parts into their options, puts each option's largest part first, and keeps only
  // the options that are still open.
  template <int N>
  CRAM_INLINE void close_solved_options(OpenOptions<N>& open, Stride, ValueSet& values) {
    int kept = 0;
    for (int i = 0; i < open.count; ++i) {
      Option option{kNone, open.options[i].solved};
      for (int j = open.options[i].largest, next; j != kNone; j = next) {
        Part<N>& part = open.parts[j];
        next = part.next;
        if (part.values.is_single()) {
          option.solved ^= part.values.least();
        } else if (option.largest == kNone || part.weight > open.parts[option.largest].weight) {
          part.next = std::exchange(option.largest, j);
        } else {
          part.next = std::exchange(open.parts[option.largest].next, j);
        }
      }
      values.remove(option.largest == kNone ? option.solved : kHuge);
      open.options[kept] = option;
      kept += option.largest != kNone;
    }
    open.count = kept;
  }

  Worker& worker_;
  Scratch& scratch_;
};

}  // namespace cram::CRAM_ISA
