#include <fmt/format.h>

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <vector>

#include "format/rle.hpp"
#include "pattern/states.hpp"
#include "support/memory.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::size_t line_length = 70;

/// Such a pattern is gigabytes of RLE, and takes 14 GiB to read back.
constexpr double max_rle_leaves = 0x1p26;

/// How far from the origin Golly handles RLE.
constexpr std::int64_t golly_reach = 1'000'000'000;

/// Writes counts and symbols, and breaks the lines where Golly does.
class ItemWriter {
 public:
  /// `symbol_bytes` is the room to leave at the end of a line for one symbol.
  ItemWriter(Output& output, std::size_t symbol_bytes)
      : output_(&output), symbol_bytes_(symbol_bytes) {}

  void put(std::int64_t count, char symbol, char prefix = 0) {
    if (count == 0) {
      return;
    }
    std::array<char, 20> digits{};
    const char* end = count == 1
                          ? digits.data()
                          : std::to_chars(digits.data(), digits.data() + digits.size(), count).ptr;
    const auto length = static_cast<std::size_t>(end - digits.data());
    if (column_ + length + symbol_bytes_ > line_length) {
      output_->put('\n');
      column_ = 0;
    }
    output_->put({digits.data(), length});
    if (prefix != 0) {
      output_->put(prefix);
      ++column_;
    }
    output_->put(symbol);
    column_ += length + 1;
  }

  void finish() {
    put(1, '!');
    output_->put('\n');
  }

 private:
  Output* output_;
  std::size_t symbol_bytes_;
  std::size_t column_ = 0;
};

/// Writes runs row by row. The leaves arrive in bands of 32 rows, so one band is buffered.
template <class Square>
class BodyWriter {
 public:
  BodyWriter(ItemWriter& items, std::size_t limit_bytes)
      : items_(&items), limit_bytes_(limit_bytes) {}

  void add_leaf(std::int64_t x, std::int64_t y, const Square& leaf) {
    if (y != band_y_) {
      write_band();
      band_y_ = y;
    }
    for (int row = 0; row < leaf_side; ++row) {
      if (leaf.rows[row] != Row{}) {
        band_[row].push_back({x, leaf.rows[row]});
        ++pieces_;
      }
    }
    if (2 * pieces_ * sizeof(Piece) > limit_bytes_) {  // Vectors grow by doubling.
      throw_out_of_memory(limit_bytes_);
    }
  }

  void write_band() {
    for (int row = 0; row < leaf_side; ++row) {
      if (!band_[row].empty()) {
        items_->put(band_y_ + row - y_, '$');
        y_ = band_y_ + row;
        write_row(band_[row]);
        band_[row].clear();
      }
    }
    pieces_ = 0;
  }

 private:
  using Row = decltype(Square::rows)::value_type;

  struct Piece {
    std::int64_t x;
    Row cells;
  };

  void write_row(const std::vector<Piece>& pieces)
    requires std::same_as<Square, StateLeaf>
  {
    std::int64_t start = 0;  // The run that may yet grow.
    std::int64_t end = 0;
    int state = 1;
    const auto put_run = [&] {
      const int prefix = (state - 1) / states_per_prefix;
      items_->put(end - start, static_cast<char>('A' + (state - 1) % states_per_prefix),
                  static_cast<char>(prefix > 0 ? 'o' + prefix : 0));
    };
    for (const Piece& piece : pieces) {
      for (int column = 0; column < leaf_side; ++column) {
        if (piece.cells[column] == 0) {
          continue;
        }
        if (piece.x + column != end || piece.cells[column] != state) {
          put_run();
          start = piece.x + column;
          items_->put(start - end, '.');
          state = piece.cells[column];
        }
        end = piece.x + column + 1;
      }
    }
    put_run();
  }

  void write_row(const std::vector<Piece>& pieces)
    requires std::same_as<Square, Leaf>
  {
    std::int64_t start = 0;  // The live run that may yet grow.
    std::int64_t end = 0;
    for (const Piece& piece : pieces) {
      for (std::uint64_t bits = piece.cells; bits != 0;) {
        const int first = std::countr_zero(bits);
        const std::uint64_t carried = bits + (std::uint64_t{1} << first);
        if (piece.x + first != end) {
          items_->put(end - start, 'o');
          start = piece.x + first;
          items_->put(start - end, 'b');
        }
        end = piece.x + std::countr_zero(carried);
        bits &= carried;
      }
    }
    items_->put(end - start, 'o');
  }

  ItemWriter* items_;
  std::size_t limit_bytes_;
  std::array<std::vector<Piece>, leaf_side> band_;
  std::size_t pieces_ = 0;
  std::int64_t band_y_ = 0;
  std::int64_t y_ = 0;
};

[[noreturn]] void refuse(std::string_view limit) {
  throw LimitError(
      fmt::format("the pattern is too large for RLE (the limit is {}); save it as .mc", limit));
}

bool within_golly_reach(const Bounds& box) {
  return box.x >= -golly_reach && box.y >= -golly_reach && box.x + box.width - 1 <= golly_reach &&
         box.y + box.height - 1 <= golly_reach;
}

void write_header(const Pattern& pattern, const Bounds& box, const Metadata& metadata,
                  Output& output) {
  // On a bounded grid a pattern without a position would be centred.
  if (box.x != 0 || box.y != 0 || pattern.generation() != 0 || pattern.topology() != Topology()) {
    output.put(fmt::format("#CXRLE Pos={},{}", box.x.get_str(), box.y.get_str()));
    if (pattern.generation() != 0) {
      output.put(" Gen=" + pattern.generation().get_str());
    }
    output.put('\n');
  }
  output.put(comment_lines(metadata));
  output.put(fmt::format("x = {}, y = {}, rule = {}\n", box.width.get_str(), box.height.get_str(),
                         rule_in_files(pattern)));
}

}  // namespace

void write_rle(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
               const Context& context) {
  const CellSet& cells = cells_of(pattern);
  if (cells.leaf_count() > max_rle_leaves) {
    refuse("2^26 occupied squares of 32 x 32 cells");
  }
  const Bounds box = cells.bounds().value_or(Bounds());
  const Bounds frame = margins_of(PatternAccess::data(pattern)).value_or(box);
  if (frame.width > max_span || frame.height > max_span) {
    refuse("2^61 cells on a side");
  }
  if (!within_golly_reach(box)) {
    context.notice(
        "Golly misplaces RLE cells beyond 1,000,000,000 from the origin; use .mc for it");
  }
  write_header(pattern, frame, metadata_in_files(pattern, context), output);
  const bool has_states = pattern.rule().states() > 2;
  ItemWriter items(output, has_states ? 2 : 1);
  const Cell margin{to_int64(box.x - frame.x), to_int64(box.y - frame.y)};
  if (box.width != 0 && has_states) {
    BodyWriter<StateLeaf> body(items, context.limit_bytes);
    for_each_state_leaf(cells, box, [&](std::int64_t x, std::int64_t y, const StateLeaf& leaf) {
      body.add_leaf(margin.x + x, margin.y + y, leaf);
    });
    body.write_band();
  } else if (box.width != 0) {
    BodyWriter<Leaf> body(items, context.limit_bytes);
    cells.for_each_leaf(box, [&](std::int64_t x, std::int64_t y, const Leaf& leaf) {
      body.add_leaf(margin.x + x, margin.y + y, leaf);
    });
    body.write_band();
  }
  items.finish();
  if (const RuleData& rule = data_of(pattern.rule()); rule.has_own_file()) {
    output.put('\n');
    output.put_block(rule.file);
  }
}

}  // namespace vivace::detail::format
