// One kernel. This file is compiled once per instruction set, into a namespace of its own.
//
// The order below matters. Standard and shared headers come first, and are compiled for the
// baseline: the linker keeps one copy of each of their inline functions, and that copy must run on
// every CPU. Only then does the target widen, so the kernel's headers include no others.
#include "search/kernel.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cassert>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <tuple>
#include <type_traits>
#include <utility>

#include "board/zobrist.hpp"
#include "ordering/history.hpp"
#include "prover/proof_kernel.hpp"
#include "search/drawing_cache.hpp"
#include "table/direct_cache.hpp"
#include "threads/visit.hpp"
#include "values/forms.hpp"
#include "values/question.hpp"
#include "values/score.hpp"

#if defined CRAM_AVX512
#include <immintrin.h>
#define CRAM_ISA avx512
#define CRAM_TARGET "avx2,bmi,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl"
#elif defined CRAM_AVX2
#include <immintrin.h>
#define CRAM_ISA avx2
#define CRAM_TARGET "avx2,bmi,bmi2,popcnt"
#else
#define CRAM_ISA baseline
#endif

#define CRAM_PRAGMA_TEXT(...) _Pragma(#__VA_ARGS__)
#define CRAM_PRAGMA(...) CRAM_PRAGMA_TEXT(__VA_ARGS__)
#if defined CRAM_TARGET && defined __clang__
CRAM_PRAGMA(clang attribute push(__attribute__((target(CRAM_TARGET))), apply_to = function))
#elif defined CRAM_TARGET
CRAM_PRAGMA(GCC push_options)
CRAM_PRAGMA(GCC target(CRAM_TARGET))
#endif

#include "prover/proof_kernel.isa.hpp"
#include "search/alphabeta.isa.hpp"
#include "search/game_length.isa.hpp"
#include "search/misere.isa.hpp"
#include "search/nimber.isa.hpp"

namespace cram::CRAM_ISA {
namespace {

class Searches final : public Kernel {
 public:
  using Kernel::Kernel;

  void add_reduced(const Shape& position, Sum& sum) override {
    with_position(position, [&](const auto& p) { add_components(p, position.stride, sum); });
  }

  ValueSet values(const Shape& component, std::optional<Nimber> target) override {
    return NimberSearch<Stride>(searcher, scratch_).values(component, target);
  }

  ValueSet misere_values(const std::vector<Shape>& components,
                         std::optional<Nimber> target) override {
    return MisereSearch<Stride>(searcher, scratch_).values(components, target);
  }

  ValueSet values(const Subgraph& component, std::optional<Nimber> target) override {
    return NimberSearch<Adjacency>(searcher, scratch_).values(component, target);
  }

  ValueSet misere_values(const std::vector<Subgraph>& components,
                         std::optional<Nimber> target) override {
    return MisereSearch<Adjacency>(searcher, scratch_).values(components, target);
  }

  void forget() override { scratch_.forget(); }

  void learn(const Fact& fact) override {
    if (fact.alphabeta) return AlphaBeta(searcher, scratch_, fact.rule).learn(fact);
    if (fact.rule == Rule::kMisere) return MisereSearch<Stride>(searcher, scratch_).learn(fact);
    NimberSearch<Stride>(searcher, scratch_).learn(fact);
  }

  void learn(const GraphFact& fact) override {
    if (fact.rule == Rule::kMisere) return MisereSearch<Adjacency>(searcher, scratch_).learn(fact);
    NimberSearch<Adjacency>(searcher, scratch_).learn(fact);
  }

  Key key_of(const std::vector<Shape>& components) override {
    const Arena::Frame frame(searcher.arena);
    return TermMaker<Stride>(searcher, scratch_, Purpose::kAlphaBeta).from(components).totals.code;
  }

  Key key_of(const std::vector<Subgraph>& components) override {
    NimberSearch<Adjacency> search(searcher, scratch_);
    Key code{};
    for (const Subgraph& component : components)
      code = code + cram::scrambled(search.key_of(component));
    return code;
  }

  ProofKernel& for_proofs() override { return proof_steps_; }

  bool wins(const Sum& sum, Rule rule) override {
    return AlphaBeta(searcher, scratch_, rule).wins(sum);
  }

  std::optional<bool> known_to_win(const Sum& sum, Rule rule) override {
    return AlphaBeta(searcher, scratch_, rule).known_to_win(sum);
  }

  bool ends_within(const Sum& sum, Rule rule, int moves) override {
    return AlphaBeta(searcher, scratch_, rule).ends_within(sum, moves);
  }

  int remoteness(const Sum& sum, Rule rule) override {
    return AlphaBeta(searcher, scratch_, rule).remoteness(sum);
  }

  int game_length(const Shape& component, Extreme extreme) override {
    return LengthSearch(searcher, scratch_, extreme).length(component);
  }

 private:
  Scratch scratch_;
  ProofSteps proof_steps_{searcher, scratch_};
};

}  // namespace

std::unique_ptr<Kernel> make_kernel(Searcher& searcher) {
  return std::unique_ptr<Kernel>(new Searches(searcher));
}

}  // namespace cram::CRAM_ISA

#if defined CRAM_TARGET && defined __clang__
CRAM_PRAGMA(clang attribute pop)
#elif defined CRAM_TARGET
CRAM_PRAGMA(GCC pop_options)
#endif
