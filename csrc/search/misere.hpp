// The nimber search for misère play, on whole positions.
//
// The value is the least that no option has, but 1 where there is no option; 0 is a loss for the
// player to move. Values of components do not combine, and no strategy of normal play holds. The
// one law is that a lone loop xors the value with 1 (Conway, On Numbers and Games, chapter 12), so
// positions are stored without theirs.
#pragma once

#include "search/pieces.hpp"

namespace cram::CRAM_ISA {

class MisereSearch {
 public:
  MisereSearch(Worker& worker, Scratch& scratch) : worker_(worker), maker_(worker, scratch) {}

  ValueSet values(const std::vector<Shape>& parts, std::optional<Nimber> target) {
    const Arena::Frame frame(worker_.arena);
    Pieces position = maker_.from(parts);
    const ValueSet known = worker_.recall(key_of(position.totals));
    return !target || known.settles(*target) ? known : search(position, known, *target);
  }

  void learn(const Fact& fact) {
    const Arena::Frame frame(worker_.arena);
    const Key key = key_of(maker_.from(fact.parts).totals);
    worker_.remember(key, fact.values, Worker::worth_of(fact.nodes));
  }

 private:
  static constexpr int kClaimFromWeight = 400;

  static Key key_of(const Totals& totals) {
    constexpr Key kKind = random_key(KeyKind::kMisereValue);
    return totals.code ^ kKind;
  }

  static Nimber parity_of(const Child& child) { return child.branch->lone_loops & 1; }

  // Narrows the values until they settle `target`.
  ValueSet search(Pieces& position, ValueSet values, Nimber target) {
    const Key key = key_of(position.totals);
    const std::uint64_t nodes_before = worker_.nodes();
    worker_.count_node();
    if (position.count == 0) values = ValueSet::only(1);

    const std::span<Child> children = maker_.children_of(position);
    const int count = static_cast<int>(children.size());
    ValueSet* const known = worker_.arena.take<ValueSet>(count);
    for (const Child& child : children) worker_.table.prefetch(key_of(child.totals));
    for (int i = 0; i < count; ++i) {
      known[i] = worker_.recall(key_of(children[i].totals));
      values.remove(known[i].is_single() ? known[i].least() ^ parity_of(children[i]) : kHuge);
    }

    const bool is_shared = worker_.has_company && position.totals.weight >= kClaimFromWeight;
    const Claims::Hold hold(worker_.claims, key, is_shared && !values.settles(target));
    while (!values.settles(target)) {
      const Nimber value = values.next_to_settle(target);
      Picker picker(worker_.arena, count);
      for (int i = 0; i < count; ++i) {
        const Nimber wanted = value ^ parity_of(children[i]);
        if (!known[i].contains(wanted)) continue;
        picker.add(i, children[i].totals.weight + cost_from_values(known[i], wanted));
      }
      const auto is_wanted = [&] { return values.contains(value) && !values.settles(target); };
      while (is_wanted() && !picker.is_empty()) {
        const int i = picker.pick(
            [&](int j) { return is_shared && worker_.claims.is_held(key_of(children[j].totals)); });
        narrow(position, children[i], known[i], value ^ parity_of(children[i]));
        if (known[i].is_single()) values.remove(known[i].least() ^ parity_of(children[i]));
        if (is_shared) values &= worker_.recall(key);
      }
      if (is_wanted()) values.remove_above(value);
    }
    worker_.remember(key, values, worker_.worth_since(nodes_before));
    if (const auto nodes = worker_.nodes() - nodes_before; nodes >= worker_.journal.min_nodes) {
      worker_.journal.write({Rule::kMisere, position.shapes(), values, nodes});
    }
    return values;
  }

  CRAM_INLINE void narrow(const Pieces& parent, const Child& child, ValueSet& values,
                          Nimber target) {
    values &= worker_.recall(key_of(child.totals));
    if (values.settles(target)) return;
    const Arena::Frame frame(worker_.arena);
    Pieces position = maker_.after(parent, child);
    values = search(position, values, target);
  }

  Worker& worker_;
  PieceMaker maker_;
};

}  // namespace cram::CRAM_ISA
