// Canonical forms of misère games (Conway, On Numbers and Games, chapter 12).
//
// A game is the set of its options. Take a game H, and give it further options from each of which
// a move leads back to H. The result can stand for H in any sum: whoever wins with H answers each
// new move by going back. If H has no options, the new game must also be a win by itself, since
// its winner could no longer win by having no move. A form has all such options pruned.
#pragma once

#include <cstdint>
#include <map>
#include <unordered_map>
#include <vector>

#include "table/key.hpp"

namespace cram {

class Forms {
 public:
  using Id = std::uint32_t;  // above those of its options
  static constexpr Id kEnded = 0, kOneMove = 1;

  Forms();

  Id with_options(std::vector<Id> options);
  Id sum(Id a, Id b);

  // A hash of the whole tree, so the same on every thread.
  Key code(Id form) const { return forms_[form].code; }

 private:
  struct Form {
    const std::vector<Id>* options;  // sorted
    Key code;
    bool mover_wins;
  };

  bool reverses_to(const std::vector<Id>& options, Id simpler) const;

  std::vector<Form> forms_;
  std::map<std::vector<Id>, Id> ids_;
  std::unordered_map<std::uint64_t, Id> sums_;
};

}  // namespace cram
