#include "engine/record.hpp"

#include <bit>
#include <stdexcept>

#include "search/kernel.hpp"

namespace cram {
namespace {

constexpr unsigned kMisereFlag = 1, kAlphaBetaFlag = 2;

void require(bool holds, const char* fault) {
  if (!holds) throw std::invalid_argument(fault);
}

void put(std::string& out, std::uint64_t byte) { out.push_back(static_cast<char>(byte)); }

std::size_t plane_bytes(std::size_t cells) { return (cells + 7) / 8; }

void put_part(std::string& out, const Grid& part) {
  put(out, static_cast<unsigned>(part.rows()));
  put(out, static_cast<unsigned>(part.cols()));
  const std::vector<Cell>& cells = part.cells();
  const std::size_t size = plane_bytes(cells.size());
  unsigned char planes[2 * kMaxBits / 8] = {};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    planes[i / 8] |= (cells[i] != Cell::kTaken) << i % 8;
    planes[size + i / 8] |= (cells[i] == Cell::kLooped) << i % 8;
  }
  out.append(reinterpret_cast<const char*>(planes), 2 * size);
}

class Reader {
 public:
  explicit Reader(std::string_view bytes) : rest_(bytes) {}

  std::string_view rest() const { return rest_; }

  // A fact without its parts.
  Fact head() {
    const unsigned search = byte(), cost = byte();
    std::uint32_t bits = 0;
    for (int i = 0; i < 4; ++i) bits |= byte() << 8 * i;
    require(search <= (kMisereFlag | kAlphaBetaFlag), "a record names an unknown search");
    require(cost >= 1 && cost <= 64, "a record has an impossible cost");
    require(bits != 0, "a record leaves its position no value");
    if (bits >> kHuge) bits |= 1u << kHuge;
    return {search & kMisereFlag ? Rule::kMisere : Rule::kNormal,
            {},
            ValueSet::of_bits(bits),
            std::uint64_t{1} << (cost - 1),
            (search & kAlphaBetaFlag) != 0};
  }

  std::vector<Shape> position() {
    std::vector<Shape> parts(byte());
    int cells = 0;
    for (Shape& shape : parts) {
      shape = part();
      cells += shape.size();
    }
    require(cells <= kMaxSumCells, "a position has too many cells");
    return parts;
  }

  void skip_position() {
    for (unsigned parts = byte(); parts > 0; --parts) {
      const unsigned rows = byte(), cols = byte();
      take(2 * plane_bytes(rows * cols));
    }
  }

 private:
  std::string_view take(std::size_t count) {
    require(count <= rest_.size(), "a record is cut short");
    const std::string_view taken = rest_.substr(0, count);
    rest_.remove_prefix(count);
    return taken;
  }

  unsigned byte() { return static_cast<unsigned char>(take(1)[0]); }

  Shape part() {
    const int rows = static_cast<int>(byte()), cols = static_cast<int>(byte());
    require(rows > 0 && cols > 0 && bits_for_box(rows, cols) <= kMaxBits,
            "a part has an impossible size");
    const auto count = static_cast<std::size_t>(rows * cols), size = plane_bytes(count);
    const std::string_view free = take(size), looped = take(size);
    std::uint8_t cells[kMaxBits];
    unsigned any_free = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const unsigned f = static_cast<unsigned char>(free[i]);
      const unsigned l = static_cast<unsigned char>(looped[i]);
      require((l & ~f) == 0, "a part has a loop on a taken cell");
      require(i + 1 < size || f >> (count - 8 * i) == 0, "a part has a cell outside its box");
      any_free |= f;
      for (unsigned bit = 0; bit < 8; ++bit) cells[8 * i + bit] = (f >> bit & 1) + (l >> bit & 1);
    }
    require(any_free != 0, "a part has no cell");
    return shape_of(Grid(rows, cols, cells));
  }

  std::string_view rest_;
};

}  // namespace

std::uint32_t portable_bits(ValueSet values) {
  return values.bits() | (values.contains(kHuge) ? ~0u << kHuge : 0);
}

std::string encode_position(const std::vector<Grid>& parts) {
  std::string out;
  put(out, parts.size());
  for (const Grid& part : parts) put_part(out, part);
  return out;
}

std::vector<Shape> decode_position(std::string_view bytes) {
  Reader reader(bytes);
  std::vector<Shape> parts = reader.position();
  require(reader.rest().empty(), "a position has bytes after its end");
  return parts;
}

std::string encode_facts(const std::vector<Fact>& facts) {
  static_assert(kMaxSumCells / 2 < 256, "one byte counts the parts, of two cells or more");
  std::string out;
  for (const Fact& fact : facts) {
    put(out, (fact.rule == Rule::kMisere) * kMisereFlag + fact.alphabeta * kAlphaBetaFlag);
    put(out, static_cast<unsigned>(std::bit_width(fact.nodes | 1)));
    for (int i = 0; i < 4; ++i) put(out, portable_bits(fact.values) >> 8 * i);
    put(out, fact.parts.size());
    for (const Shape& part : fact.parts) put_part(out, grid_of(part));
  }
  return out;
}

std::vector<Fact> decode_facts(std::string_view records) {
  std::vector<Fact> facts;
  for (Reader reader(records); !reader.rest().empty();) {
    facts.push_back(reader.head());
    facts.back().parts = reader.position();
  }
  return facts;
}

std::string costly_records(std::string_view records, std::uint64_t min_nodes) {
  std::string out;
  for (Reader reader(records); !reader.rest().empty();) {
    const std::string_view from = reader.rest();
    const bool is_costly = reader.head().nodes >= min_nodes;
    reader.skip_position();
    if (is_costly) out += from.substr(0, from.size() - reader.rest().size());
  }
  return out;
}

}  // namespace cram
