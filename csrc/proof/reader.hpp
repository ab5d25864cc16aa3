// Reads the text of a proof, and believes none of it. docs/proofs.md states the format.
#pragma once

#include <charconv>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "catalogue.hpp"
#include "shape.hpp"

namespace cram::proof {

inline constexpr std::uint64_t kMaxBytes = std::uint64_t{2} << 30;
inline constexpr std::size_t kMaxLine = 1 << 20;
inline constexpr unsigned kMaxSide = 1000, kMaxNimber = 255;
inline constexpr int kMaxCells = 512;            // of a claim, and of a misère board once reduced
inline constexpr std::uint64_t kResultLine = 4;  // the claims follow it

struct Refusal : std::runtime_error {
  Refusal(std::uint64_t line, const std::string& why, bool past_limit = false)
      : std::runtime_error("line " + std::to_string(line) + ": " + why), is_limit(past_limit) {}
  bool is_limit;
};

// A reduced position.
struct Sum {
  void add(Shape shape) {
    lone_loops += split(shape, [&](const Shape& part) { parts.push_back(part); });
  }
  int size() const {
    int count = 0;
    for (const Shape& part : parts) count += part.size();
    return count;
  }

  std::vector<Shape> parts;
  unsigned lone_loops = 0;
};

struct Proof {
  bool is_misere = false;
  std::string board_text, result_text;
  Sum board;
  std::optional<unsigned> nimber;    // of the board; none where it is only said not to be 0
  Catalogue components;              // by their drawings
  Catalogue claims;                  // by the sorted numbers of their components
  std::vector<std::uint8_t> values;  // of the claims
};

class Reader {
 public:
  // Takes the text in pieces of any size.
  void read(std::string_view text) {
    bytes_ += text.size();
    require(bytes_ <= kMaxBytes, "a proof has at most 2 GB of text", true);
    while (!text.empty()) {
      const std::size_t end = std::min(text.find('\n'), text.size());
      require(pending_.size() + end <= kMaxLine, "a line has at most 1 MB", true);
      pending_ += text.substr(0, end);
      if (end == text.size()) return;
      end_line();
      text.remove_prefix(end + 1);
    }
  }

  const Proof& finish() {
    if (!pending_.empty()) end_line();
    require(bytes_ > 0, "the file is empty");
    require(has_ended_, "the file is cut short: it has no 'end' line");
    return proof_;
  }

 private:
  void require(bool holds, const char* why, bool is_limit = false) const {
    if (!holds) throw Refusal(line_, why, is_limit);
  }

  static bool skip(std::string_view& text, std::string_view start) {
    if (!text.starts_with(start)) return false;
    text.remove_prefix(start.size());
    return true;
  }

  unsigned number(std::string_view text, unsigned least, unsigned most, const char* why) const {
    unsigned value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    require(error == std::errc() && end == text.data() + text.size(), why);
    require(least <= value && value <= most, why);
    require(text.size() == 1 || text[0] != '0', "a number has no leading zero");
    return value;
  }

  void end_line() {
    std::string_view text = pending_;
    text = text.substr(0, text.find_last_not_of(" \t\r") + 1);
    if (line_ == 1) {
      skip(text, "\xef\xbb\xbf");  // the mark that some editors put before UTF-8
      require(skip(text, "cramsolver proof "), "expected 'cramsolver proof 1', in ASCII");
      require(text.find('\r') == text.npos, "lines must end in LF or CR LF, not in CR alone");
      require(text == "1", "this checker reads only version 1 of the format; get a newer one");
    } else if (line_ == 2) {
      proof_.is_misere = text == "rule misere";
      require(proof_.is_misere || text == "rule normal", "expected 'rule normal' or 'rule misere'");
    } else if (line_ == 3) {
      require(skip(text, "board "), "expected 'board' and a size or a diagram");
      read_board(text);
    } else if (line_ == kResultLine) {
      read_result(text);
    } else if (has_ended_) {
      require(text.empty(), "there is text after the 'end' line");
    } else if (skip(text, "end ")) {
      number(text, proof_.claims.size(), proof_.claims.size(), "that is not the number of claims");
      has_ended_ = true;
    } else {
      read_claim(text);
    }
    pending_.clear();
    ++line_;
  }

  void read_board(std::string_view text) {
    proof_.board_text = text;
    std::string diagram(text);
    if (const std::size_t x = text.find('x'); x != text.npos) {
      const char* const why = "a size is ROWSxCOLS, each from 1 to 1000";
      const std::string row(number(text.substr(x + 1), 1, kMaxSide, why), '.');
      diagram.clear();
      for (auto r = number(text.substr(0, x), 1, kMaxSide, why); r > 0; --r) diagram += row + '|';
    }
    require(diagram.find('o') == diagram.npos, "the board itself has no looped cells");
    for_each_region(diagram, [&](const Shape& region) { proof_.board.add(region); });
    const bool fits = !proof_.is_misere || proof_.board.size() <= kMaxCells;
    require(fits, "a misere board has at most 512 cells once reduced", true);
  }

  void read_result(std::string_view text) {
    proof_.result_text = text;
    if (text == "winner first") return;
    if (text == "winner second") text = "nimber 0";
    require(skip(text, "nimber "), "expected 'winner first', 'winner second' or 'nimber N'");
    proof_.nimber = number(text, 0, kMaxNimber, "a nimber is a number from 0 to 255");
  }

  void read_claim(std::string_view text) {
    std::u32string ids;
    int cells = 0;
    for (std::size_t end; (end = text.find(' ')) != text.npos; text.remove_prefix(end + 1)) {
      const std::size_t before = ids.size();
      for_each_region(std::string(text.substr(0, end)), [&](Shape region) {
        cells += region.size();
        require(cells <= kMaxCells, "a claim has at most 512 cells", true);
        const Drawing drawing(region);
        reduce(region);
        const int size = shape_of(drawing.view()).size();
        const bool is_reduced =
            size > 1 && region.size() == size && Drawing(region).view() == drawing.view();
        require(is_reduced, "a diagram of a claim is reduced, and is not a lone cell");
        ids += proof_.components.add(drawing.view());
      });
      require(ids.size() == before + 1, "a diagram of a claim is one connected component");
    }
    require(!ids.empty(), "expected a claim, 'DIAGRAM NIMBER', or 'end COUNT'");
    require(proof_.is_misere || ids.size() == 1, "in normal play a claim has one diagram");
    const unsigned value = number(text, 0, kMaxNimber, "a claim ends in a nimber from 0 to 255");
    std::sort(ids.begin(), ids.end());
    require(proof_.claims.add(ids) == proof_.values.size(), "this position was claimed before");
    proof_.values.push_back(static_cast<std::uint8_t>(value));
  }

  // Calls `visit` on each connected region of a diagram, cropped, and turned to stand upright.
  template <class Visit>
  void for_each_region(std::string diagram, Visit visit) const {
    if (!diagram.ends_with('|')) diagram += '|';
    const int pitch = static_cast<int>(diagram.find('|')) + 1;  // a row and its bar
    const int size = static_cast<int>(diagram.size());
    for (int i = 0; i < size; ++i) {
      const char c = diagram[i];
      require(c == '.' || c == '#' || c == 'o' || c == '|', "a diagram is made of . # o and |");
      require((c == '|') == (i % pitch == pitch - 1), "the rows of a diagram differ in length");
    }
    const bool fits = pitch > 1 && pitch <= int{kMaxSide} + 1 && size / pitch <= int{kMaxSide};
    require(fits, "a diagram has 1 to 1000 cells a side");

    struct Cell {
      int row, col;
      bool is_looped;
    };
    std::vector<Cell> region;
    const auto take = [&](int i) {
      if (i < 0 || i >= size || diagram[i] == '#' || diagram[i] == '|') return;
      region.push_back({i / pitch, i % pitch, diagram[i] == 'o'});
      diagram[i] = '#';
    };
    for (int start = 0; start < size; ++start) {
      region.clear();
      take(start);
      if (region.empty()) continue;
      int top = region[0].row, bottom = top, left = region[0].col, right = left;
      for (std::size_t next = 0; next < region.size(); ++next) {
        const Cell cell = region[next];
        bottom = std::max(bottom, cell.row);
        left = std::min(left, cell.col), right = std::max(right, cell.col);
        for (const int step : {-pitch, -1, 1, pitch}) take(cell.row * pitch + cell.col + step);
      }
      const int height = bottom - top + 1, width = right - left + 1;
      require(std::min(height, width) <= kMaxWidth && std::max(height, width) <= kMaxHeight,
              "a region spans at most 16 by 128 cells", true);
      Shape shape(std::max(height, width));
      for (const Cell& cell : region) {
        int r = cell.row - top, c = cell.col - left;
        if (width > height) std::swap(r, c);
        shape.cells[r + 1] |= 1u << c;
        shape.loops[r + 1] |= unsigned{cell.is_looped} << c;
      }
      visit(shape);
    }
  }

  Proof proof_;
  std::string pending_;  // of the current line
  std::uint64_t line_ = 1, bytes_ = 0;
  bool has_ended_ = false;
};

}  // namespace cram::proof
