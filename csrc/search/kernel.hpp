// The searches of one thread, compiled for one instruction set.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "board/shape.hpp"
#include "graph/graph.hpp"
#include "prover/claim_cache.hpp"
#include "threads/worker.hpp"
#include "values/value_set.hpp"

namespace cram {

enum class Extreme { kShortest, kLongest };

// The most cells of a sum that is searched as a whole. Each lone loop counts for two, where their
// number matters. A game so has at most 250 moves.
inline constexpr int kMaxSumCells = 500;

using OptionVisitor = std::function<bool(const Sum&)>;  // returns true to see no more

class Kernel {
 public:
  explicit Kernel(Worker& its_worker) : worker(its_worker) {}
  virtual ~Kernel() = default;

  Worker& worker;

  // Reduces a position, and adds its components to the sum.
  virtual void add_reduced(const Shape& position, Sum& sum) = 0;

  // The nimber search, of one component in normal play and of a whole sum in misère. It narrows
  // the values until they settle `target`; with no target it only reads the table.
  virtual ValueSet values(const Shape& component, std::optional<Nimber> target) = 0;
  virtual ValueSet misere_values(const std::vector<Shape>& parts, std::optional<Nimber> target) = 0;

  // The same on graphs.
  virtual ValueSet values(const Subgraph& component, std::optional<Nimber> target) = 0;
  virtual ValueSet misere_values(const std::vector<Subgraph>& parts,
                                 std::optional<Nimber> target) = 0;

  // Drops what this thread keeps beside the table.
  virtual void forget() = 0;

  // Puts into the table what another search has proved.
  virtual void learn(const Fact& fact) = 0;

  // For the prover. Both draw each option in `option`. `list_known` shows only those that the table
  // knows to have `value`; in normal play it takes one part.
  virtual void list_options(const std::vector<Shape>& parts, Sum& option,
                            const OptionVisitor& visit) = 0;
  virtual void list_known(const std::vector<Shape>& parts, Rule rule, Nimber value, Sum& option,
                          const OptionVisitor& visit) = 0;

  // Also for the prover, and about what one claim covers. These read only the cache of claims:
  // `list_gaps` shows the options that it does not yet show to differ from `value`.
  virtual Key cache_key(std::span<const Shape> parts, const ClaimCache& claims) = 0;
  virtual bool has_claimed_option(std::span<const Shape> parts, Nimber value,
                                  const ClaimCache& claims) = 0;
  virtual void list_gaps(std::span<const Shape> parts, Nimber value, const ClaimCache& claims,
                         Sum& option, const std::function<void(const Sum&)>& visit) = 0;

  // Alpha-beta. `known_to_win` only reads the table.
  virtual bool wins(const Sum& sum, Rule rule) = 0;
  virtual std::optional<bool> known_to_win(const Sum& sum, Rule rule) = 0;
  virtual bool ends_within(const Sum& sum, Rule rule, int moves) = 0;  // remoteness <= moves
  virtual int remoteness(const Sum& sum, Rule rule) = 0;

  // The fewest or the most moves that a component can last.
  virtual int game_length(const Shape& component, Extreme extreme) = 0;
};

using KernelFactory = std::unique_ptr<Kernel> (*)(Worker&);

// The names of the kernels that this CPU can run, the fastest last.
std::vector<std::string> available_kernels();

// Throws std::invalid_argument for any other name.
KernelFactory kernel_named(const std::string& name);

}  // namespace cram
