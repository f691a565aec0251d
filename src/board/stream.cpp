#include "vivace/stream.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "board/row_pipeline.hpp"
#include "pattern/packing.hpp"
#include "rule/family.hpp"

namespace vivace {

struct RowStream::State {
  // Sizes `answer` for the new rows, given that `known` rows of the result will be known in all.
  void expect(std::int64_t known) {
    answer = {static_cast<std::size_t>(std::max<std::int64_t>(known - given, 0)),
              static_cast<std::size_t>(pipeline->columns())};
    filled = 0;
  }

  void receive(detail::kernel::ConstBitRows rows, std::int64_t count) {
    if (count > 0 && answer.columns() > 0) {
      detail::kernel::kernels().unpack_rows(detail::erase(answer.view()), filled, count, rows);
    }
    filled += count;
    given += count;
  }

  StreamOptions options;
  std::optional<detail::board::RowPipeline> pipeline{};
  Matrix<std::uint8_t> answer{};
  std::int64_t filled = 0;
  std::int64_t given = 0;
};

RowStream::RowStream(const StreamOptions& options) : state_(std::make_unique<State>(options)) {
  detail::require_forwards(options.generations);
  detail::require_two_state(options.rule, "a stream");
}

RowStream::RowStream(RowStream&&) noexcept = default;
RowStream& RowStream::operator=(RowStream&&) noexcept = default;
RowStream::~RowStream() = default;

Matrix<std::uint8_t> RowStream::push_erased(const detail::ErasedBoard& rows) {
  using namespace detail;
  using namespace detail::board;
  State& state = *state_;
  const auto count = static_cast<std::int64_t>(rows.rows);
  const std::int64_t before = state.pipeline ? state.pipeline->rows_taken() : 0;
  if (count == 0) {
    return {};
  }
  if (before != 0 && std::cmp_not_equal(rows.columns, state.pipeline->columns())) {
    throw_ragged(before, rows.columns, state.pipeline->columns());
  }
  require_data(rows);
  if (rows.columns != 0 && !kernel::kernels().pack_rows(rows, 0, count, {})) {
    throw_at_first_bad_cell(rows, before);
  }
  if (before == 0) {
    state.pipeline.emplace(rows.columns, state.options.generations,
                           kernel::CompiledRule::literal(state.options.rule),
                           state.options.memory_bytes, std::bind_front(&State::receive, &state));
    state.given = 0;
  }
  state.expect(before + count - state.options.generations);
  for (std::int64_t row = 0; row < count; ++row) {
    if (rows.columns != 0) {
      kernel::kernels().pack_rows(rows, row, 1, state.pipeline->next_row());
    }
    state.pipeline->take_row();
  }
  state.pipeline->drain();
  return std::move(state.answer);
}

Matrix<std::uint8_t> RowStream::finish() {
  if (!state_->pipeline) {
    return {};
  }
  state_->expect(state_->pipeline->rows_taken());
  state_->pipeline->finish();
  state_->pipeline.reset();
  return std::move(state_->answer);
}

}  // namespace vivace
