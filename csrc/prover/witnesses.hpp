// Finds the smaller claims from which the checker will accept a claim. docs/proofs.md has its
// rules.
//
// A witness is an option of a wanted value. One that is claimed already costs nothing; failing that
// the simplest that the table knows is taken, and failing that the search finds one again.
#pragma once

#include <optional>
#include <vector>

#include "prover/ledger.hpp"
#include "search/kernel.hpp"

namespace cram {

// The work of one thread.
class Witnesses {
 public:
  // `shown` holds the units that need no more work to differ from some value.
  Witnesses(Kernel& kernel, Rule rule, Ledger& ledger, KeySet& shown)
      : kernel_(kernel), rule_(rule), ledger_(ledger), shown_(shown) {}

  void support(const Claim& claim);

  // Each adds the claims that show a true statement about a position.
  void show_value(const Sum& position, Nimber value);
  void show_other_than(const Sum& position, Nimber value);

 private:
  template <class Visit>
  void for_each_unit(const Sum& position, Visit visit) const;
  template <class Visit>
  void for_each_option(const std::vector<Shape>& parts, Visit visit);

  ValueSet values(Unit unit, std::optional<Nimber> target);
  bool has_value(const Sum& position, Nimber value);
  double cost_of(const Sum& position) const;
  bool claim_known_option(const std::vector<Shape>& parts, Nimber value);
  bool claim_searched_option(const std::vector<Shape>& parts, Nimber value);

  Kernel& kernel_;
  Rule rule_;
  Ledger& ledger_;
  KeySet& shown_;

  // Kept only to save allocations.
  Sum listed_, best_;
  std::vector<Shape> open_, asked_;
};

}  // namespace cram
