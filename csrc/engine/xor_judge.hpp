// Normal play by the nimber search: a board's value is the xor of its areas' (Sprague-Grundy).
#pragma once

#include <optional>
#include <vector>

#include "engine/judge.hpp"

namespace cram {

class XorJudge final : public Judge {
 public:
  using Judge::Judge;

  bool wins() override { return !has_nimber(0); }
  std::optional<bool> move_leaves(const AreaMove& move, Nimber target, Effort effort) override;
  std::optional<bool> known_to_have(Nimber target) override;
  Nimber known_offset() override;
  std::optional<Move> winning_move() override;

  Nimber nimber();
  bool has_nimber(Nimber value);

 private:
  using Areas = std::vector<const Area*>;

  // The xor of some areas, as a known number and what is left to search.
  struct Terms {
    void add(const Sum& sum);
    void put_largest_last();

    Nimber known = 0;
    std::vector<const Shape*> parts;  // the largest last
    Areas too_large;
  };

  static Areas unpaired(const Layout& layout);
  Terms terms_of(const Areas& areas) const;
  std::optional<Nimber> value(const Terms& terms, Effort effort);
  std::optional<bool> has_value(Terms terms, Nimber target, Effort effort);
  Nimber value(const Area& area) { return *value(terms_of({&area}), Effort::kSearch); }
  std::optional<Nimber> value_beside(const Area& area, Effort effort);

  // The moves of an area come in a row, and all ask for the value of the same other areas.
  const Area* last_area_ = nullptr;
  Nimber beside_last_area_ = 0;
  std::optional<Nimber> total_;

  Sum remains_;  // kept only to save allocations
};

}  // namespace cram
