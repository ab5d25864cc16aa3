// Checks each claim of a proof from the claims about smaller positions, and the result from them
// all. Nothing in this folder includes anything of the solver.
#pragma once

#include <atomic>
#include <functional>
#include <future>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

#include "reader.hpp"

namespace cram::proof {

class Checker {
 public:
  // `tick` is called often, and stops the check by throwing.
  Checker(const Proof& proof, std::function<void()> tick) : proof_(proof), tick_(std::move(tick)) {}

  void check_result() {
    const std::optional<unsigned> value = value_of(ids_of(proof_.board), proof_.board.lone_loops);
    if (proof_.nimber ? value == proof_.nimber : differs_from(proof_.board, 0)) return;
    throw Refusal(kResultLine, value ? "the claims give the board nimber " + std::to_string(*value)
                                     : "the claims do not settle this result for the board");
  }

  // A nimber is the least number that no option has.
  void check_claim(Id claim) {
    const std::uint64_t line = kResultLine + 1 + claim;
    const unsigned nimber = proof_.values[claim];
    Sum position;
    for (const Id id : proof_.claims[claim]) {
      position.parts.push_back(shape_of(proof_.components[id]));
    }
    for (unsigned lower = 0; lower < nimber; ++lower) {
      if (has_option_with(position, lower)) continue;
      throw Refusal(line, "no option is shown to have nimber " + std::to_string(lower));
    }
    for (std::size_t i = 0; i < position.parts.size(); ++i) {
      Sum others = position, option;
      others.parts.erase(others.parts.begin() + static_cast<std::ptrdiff_t>(i));
      const bool has_gap = any_move(position.parts[i], [&](const Shape& after) {
        option = others;
        option.add(after);
        return !differs_from(option, nimber);
      });
      if (!has_gap) continue;
      throw Refusal(line, "nothing shows that the option " + text_of(option) +
                              " has a nimber other than " + std::to_string(nimber));
    }
  }

 private:
  Id id_of(const Shape& part) const { return proof_.components.find(Drawing(part).view()); }

  std::u32string ids_of(const Sum& position) const {
    std::u32string ids;
    for (const Shape& part : position.parts) ids += id_of(part);
    return ids;
  }

  // The nimber that the claims give to some components and lone loops, if they give one.
  std::optional<unsigned> value_of(std::u32string_view ids, unsigned lone_loops) {
    if (ids.find(kUnknown) != ids.npos) return std::nullopt;
    unsigned value = lone_loops % 2;
    if (!proof_.is_misere) {  // each claim brought one new component, so they share their numbers
      for (const Id id : ids) value ^= proof_.values[id];
      return value;
    }
    if (ids.empty()) return value ^ 1;
    sorted_ = ids;
    std::sort(sorted_.begin(), sorted_.end());
    const Id claim = proof_.claims.find(sorted_);
    return claim == kUnknown ? std::nullopt : std::optional(value ^ proof_.values[claim]);
  }

  bool differs_from(const Sum& position, unsigned nimber) {
    tick_();
    const std::u32string ids = ids_of(position);
    const std::optional<unsigned> value = value_of(ids, position.lone_loops);
    return value ? *value != nimber : has_option_with(position, ids, nimber);
  }

  bool has_option_with(const Sum& position, unsigned nimber) {
    return has_option_with(position, ids_of(position), nimber);
  }

  bool has_option_with(const Sum& position, const std::u32string& ids, unsigned nimber) {
    const auto unknown = std::count(ids.begin(), ids.end(), kUnknown);
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (unknown > (ids[i] == kUnknown)) continue;  // a move here would leave an unknown part
      const bool is_found = any_move(position.parts[i], [&](Shape& after) {
        option_.assign(ids).erase(i, 1);
        const unsigned loops = split(after, [&](const Shape& part) { option_ += id_of(part); });
        return value_of(option_, position.lone_loops + loops) == nimber;
      });
      if (is_found) return true;
    }
    return false;
  }

  static std::string text_of(const Sum& position) {
    std::string text;
    for (const Shape& part : position.parts) {
      unsigned all = 0;
      for (int r = 1; r <= part.height; ++r) all |= part.cells[r];
      for (int r = 1; r <= part.height; ++r) {
        for (unsigned cell = all & -all; cell & all; cell <<= 1) {
          text += part.loops[r] & cell ? 'o' : part.cells[r] & cell ? '.' : '#';
        }
        text += r < part.height ? '|' : ' ';
      }
    }
    for (unsigned i = 0; i < position.lone_loops; ++i) text += "o ";
    return "'" + (text.empty() ? "#" : text.substr(0, text.size() - 1)) + "'";
  }

  const Proof& proof_;
  std::function<void()> tick_;
  std::u32string option_, sorted_;  // kept only to save allocations
};

// Returns if the proof holds, and else throws the Refusal of the first line that fails. The calling
// thread alone calls `poll`, with the number of claims begun; what that throws stops the check.
inline void check(const Proof& proof, unsigned threads, const std::function<void(Id)>& poll) {
  struct Outrun {};
  std::atomic<Id> next = 0, first_bad = proof.claims.size();
  const auto work = [&](bool is_caller) {
    Id claim = 0;
    Checker checker(proof, [&] {
      if (is_caller) poll(claim);
      if (claim >= first_bad) throw Outrun{};
    });
    try {
      while ((claim = next++) < first_bad) checker.check_claim(claim);
    } catch (const Refusal&) {
      for (Id seen = first_bad; claim < seen && !first_bad.compare_exchange_weak(seen, claim););
    } catch (const Outrun&) {
    }
  };
  Checker alone(proof, [&] { poll(0); });
  alone.check_result();
  std::vector<std::future<void>> helpers;
  try {
    try {
      while (helpers.size() + 1 < threads) {
        helpers.push_back(std::async(std::launch::async, work, false));
      }
    } catch (const std::system_error&) {  // no more can start, and fewer will do
    }
    work(true);
  } catch (...) {
    first_bad = 0;  // ends the helpers, for which their futures wait
    throw;
  }
  for (std::future<void>& helper : helpers) helper.get();
  if (first_bad < proof.claims.size()) alone.check_claim(first_bad);  // fails again, and says why
}

}  // namespace cram::proof
