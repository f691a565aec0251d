#include "board/group.hpp"

#include <algorithm>
#include <vector>

#include "board/sheet.hpp"
#include "engine/dense/slices.hpp"
#include "kernel/typed_board.hpp"
#include "pattern/packing.hpp"
#include "rule/family.hpp"

namespace vivace::detail::board {
namespace {

using Kind = kernel::SliceRule::Kind;

bool is_contiguous(const ErasedBoard& boards) {
  return boards.find_row == nullptr && boards.column_stride == 1 &&
         std::cmp_equal(boards.row_stride, boards.columns);
}

/// The batch as one board, which has a row for each of the batch's contiguous boards.
ErasedBoard as_rows(ErasedBoard boards) {
  boards.columns *= std::exchange(boards.rows, std::exchange(boards.boards, 1));
  boards.row_stride = boards.board_stride;
  return boards;
}

/// Calls `work(board, first_row, rows, bits)` for the rows of each packed board. Flat boards that
/// follow each other in the batch take a single call.
void for_each_block(const PackedBoards& packed, const ErasedBoard& boards, const auto& work) {
  const std::span<const std::size_t> numbers = packed.numbers;
  const ErasedBoard flat = as_rows(boards);
  for (std::size_t index = 0, count = 1; index < numbers.size(); index += count) {
    if (!packed.is_flat) {
      work(kernel::board_at(boards, numbers[index]), 0, boards.rows, packed.board(index));
      continue;
    }
    for (count = 1;
         index + count < numbers.size() && numbers[index + count] == numbers[index] + count;) {
      ++count;
    }
    work(flat, numbers[index], count, packed.board(index));
  }
}

/// Many boards that share the bits of a Slices, or a few that are each cut into many parts.
class SlicedGroup final : public Group {
 public:
  SlicedGroup(const BatchJob& job, const kernel::SliceRule& rule, std::int64_t count,
              std::int64_t generations)
      : job_(job), rule_(rule), rows_(static_cast<std::int64_t>(job.boards.rows)) {
    slices_.arrange(
        {static_cast<std::int64_t>(job.boards.columns), rows_, job.wrap, job.wrap, generations},
        count, is_contiguous(job.boards));
    rows_ = slices_.is_flat() ? 1 : rows_;
    packed_.resize(std::min(slices_.capacity(), count) * board_words());
  }

  [[nodiscard]] std::size_t capacity() const override { return packed_.size() / board_words(); }
  [[nodiscard]] std::int64_t vectors() const override { return slices_.vectors(); }

  void load(std::span<const std::size_t> numbers) override {
    numbers_ = numbers;
    auto* const bytes = reinterpret_cast<std::uint8_t*>(packed_.data());
    const auto pack = [&](const ErasedBoard& board, std::int64_t row, std::int64_t rows,
                          kernel::ConstBitRows bits) {
      if (!kernel::kernels().pack_rows(board, row, rows,
                                       {bytes + (bits.first - bytes), bits.stride})) {
        throw_at_first_bad_cell(job_.boards);
      }
    };
    for_each_block(view(0, numbers.size()), job_.boards, pack);
    slices_.load(std::ssize(numbers),
                 [&](std::int64_t board, std::int64_t y) { return row_of(board, y); });
    if (rule_.kind != Kind::circuit) {
      load_rules();
    }
  }

  void step() override { slices_.advance(rule_, rule_, 1); }

  PackedBoards boards(std::size_t first, std::size_t end) override {
    const std::int64_t used =
        slices_.is_flat() ? slices_.row_words() : ceil_divide(job_.boards.columns, 64);
    slices_.store(static_cast<std::int64_t>(first), static_cast<std::int64_t>(end),
                  [&](std::int64_t board, std::int64_t y, const std::uint64_t* row) {
                    std::copy_n(row, used, row_of(board, y));
                  });
    return view(first, end);
  }

  // The slices' own words will not do, since the bits that no board uses may never repeat.
  std::span<const std::uint64_t> words(std::size_t first) override {
    static_cast<void>(boards(first, numbers_.size()));
    return packed_;
  }

 private:
  [[nodiscard]] std::int64_t board_words() const { return rows_ * slices_.row_words(); }

  std::uint64_t* row_of(std::int64_t board, std::int64_t y) {
    return &packed_[(board * rows_ + y) * slices_.row_words()];
  }

  PackedBoards view(std::size_t first, std::size_t end) {
    return {numbers_.subspan(first, end - first),
            {reinterpret_cast<std::uint8_t*>(row_of(static_cast<std::int64_t>(first), 0)),
             8 * slices_.row_words()},
            8 * board_words(),
            slices_.is_flat()};
  }

  void load_rules() {
    const std::span<const RuleList::Key> keys = job_.rules.keys();
    if (rule_.kind == Kind::counts) {
      const CountRule only = keys.empty() ? *count_rule_of(table_of(job_.rule)) : 0;
      rule_.masks = slices_.masks(std::ssize(numbers_), 1, [&](std::int64_t board, auto /*word*/) {
        return keys.empty() ? only : keys[numbers_[board]];
      });
      return;
    }
    rule_.masks = slices_.masks(
        std::ssize(numbers_), std::ssize(life_table), [&](std::int64_t board, std::int64_t word) {
          return table_of(
              keys.empty()
                  ? job_.rule
                  : job_.rules.others()[keys[numbers_[board]] - RuleList::first_other])[word];
        });
  }

  const BatchJob& job_;
  kernel::SliceRule rule_;
  engine::dense::Slices slices_;
  /// The rows that a board has in `packed_`.
  std::int64_t rows_;
  /// The boards, as they go into the slices and come out.
  std::vector<std::uint64_t> packed_;
  std::span<const std::size_t> numbers_;
};

/// One board in plain rows.
class PlainBoard final : public Group {
 public:
  PlainBoard(const BatchJob& job, const kernel::Circuit& circuit, const Sheet::Shape& shape)
      : job_(job), circuit_(circuit), sheet_(shape, job.wrap, memory_.reserve(shape.words())) {}

  [[nodiscard]] std::size_t capacity() const override { return 1; }
  [[nodiscard]] std::int64_t vectors() const override {
    return sheet_.shape().rows * sheet_.row_words() / kernel::kernels().lanes;
  }

  void load(std::span<const std::size_t> numbers) override {
    numbers_ = numbers;
    if (!kernel::kernels().pack_rows(kernel::board_at(job_.boards, numbers[0]), 0,
                                     sheet_.shape().rows, sheet_.cells(1))) {
      throw_at_first_bad_cell(job_.boards);
    }
  }

  void step() override { sheet_.step(circuit_); }

  PackedBoards boards(std::size_t /*first*/, std::size_t /*end*/) override {
    return {numbers_, sheet_.cells(1)};
  }

  std::span<const std::uint64_t> words(std::size_t /*first*/) override {
    sheet_.clear_beside_cells();
    return sheet_.rows(1, sheet_.shape().rows);
  }

 private:
  const BatchJob& job_;
  const kernel::Circuit& circuit_;
  kernel::VectorBuffer memory_;
  Sheet sheet_;
  std::span<const std::size_t> numbers_;
};

/// Compares rough counts of processor cycles for the whole job. A plain step takes 6 for a vector,
/// 4 for a row's sides and 50 for a board. A sliced one takes 4 for a vector, and slicing takes 14
/// for a vector and 20 for a row.
bool is_plain_faster(const BatchJob& job, const Sheet::Shape& board, std::int64_t count,
                     std::int64_t generations) {
  const auto lanes = static_cast<double>(kernel::kernels().lanes);
  const auto columns = static_cast<double>(board.columns);
  const auto rows = static_cast<double>(count * board.rows);
  const auto steps = static_cast<double>(generations);
  const auto frames = static_cast<double>(job.schedule.frames);
  const double plain = steps * (rows * (4 + 6 * static_cast<double>(board.row_words()) / lanes) +
                                50 * static_cast<double>(count));
  // A thin board leaves bits idle. Small boards that fill the bits by themselves go in and out
  // whole.
  const double vectors = std::max(rows / 64, 2.0) * std::max(columns / lanes, 8.0);
  const bool is_flat =
      is_contiguous(job.boards) && count >= 16 * lanes && board.rows * board.columns <= 4096;
  const double sliced = steps * 4 * vectors + 14 * vectors + (is_flat ? 0 : 20 * rows);
  constexpr double setting_up = 12'000;
  return frames * plain < frames * sliced + setting_up;
}

}  // namespace

void PackedBoards::unpack(const ErasedBoard& boards) const {
  for_each_block(*this, boards, kernel::kernels().unpack_rows);
}

std::unique_ptr<Group> make_group(const BatchJob& job, const kernel::SliceRule& rule,
                                  std::int64_t count, std::int64_t generations) {
  const Sheet::Shape board{static_cast<std::int64_t>(job.boards.columns),
                           static_cast<std::int64_t>(job.boards.rows)};
  if (rule.kind == Kind::circuit && is_plain_faster(job, board, count, generations)) {
    return std::make_unique<PlainBoard>(job, *rule.circuit, board);
  }
  return std::make_unique<SlicedGroup>(job, rule, count, generations);
}

}  // namespace vivace::detail::board
