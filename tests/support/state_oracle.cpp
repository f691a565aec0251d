#include "support/state_oracle.hpp"

#include <optional>

#include "vivace/detail/front_end.hpp"

namespace vivace::testing {
namespace {

// All that `generations` can reach.
Bounds stage_of(const Pattern& start, std::int64_t margin) {
  const Bounds live = occupied_bounds(start).value_or(Bounds{});
  const std::int64_t width = start.topology().width();
  const std::int64_t height = start.topology().height();
  return {width != 0 ? Integer(-(width / 2)) : live.x - margin,
          height != 0 ? Integer(-(height / 2)) : live.y - margin,
          width != 0 ? Integer(width) : live.width + 2 * margin,
          height != 0 ? Integer(height) : live.height + 2 * margin};
}

Matrix<std::uint8_t> next_states(const Matrix<std::uint8_t>& cells, Cell corner,
                                 const Topology& grid, const Law& law) {
  const auto width = static_cast<std::int64_t>(cells.columns());
  const auto height = static_cast<std::int64_t>(cells.rows());
  const auto state_at = [&](std::int64_t x, std::int64_t y) -> int {
    if (x < 0 || x >= width || y < 0 || y >= height) {
      const std::optional<Cell> seen = grid.resolve({x + corner.x, y + corner.y});
      x = seen ? seen->x - corner.x : -1;
      y = seen ? seen->y - corner.y : -1;
    }
    return x >= 0 && x < width && y >= 0 && y < height ? cells[y][x] : 0;
  };
  const std::int64_t first_sum = grid.is_finite() ? 0 : corner.x + corner.y;
  Matrix<std::uint8_t> next = cells;
  for (std::int64_t y = 0; y < height; ++y) {
    for (std::int64_t x = 0; x < width; ++x) {
      next[y][x] = law.next([&](int dx, int dy) { return state_at(x + dx, y + dy); },
                            (first_sum + x + y) % 2 != 0);
    }
  }
  return next;
}

}  // namespace

Pattern state_oracle(const Pattern& start, const Law& law, int generations) {
  const Bounds stage = stage_of(start, std::int64_t{law.reach} * generations);
  const Cell corner{to_int64(stage.x), to_int64(stage.y)};
  Matrix<std::uint8_t> cells = start.board(stage).cells;
  for (int done = 0; done < generations; ++done) {
    cells = next_states(cells, corner, start.topology(), law);
  }
  const Pattern model = start.cropped({}).with_generation(start.generation() + generations);
  return model | Pattern(cells.view(), start.rule()).translated(stage.x, stage.y);
}

Pattern state_soup(Dice& dice, int width, int height, const std::string& rule, int states) {
  const Rule parsed = Pattern().with_rule(rule).rule();
  Matrix<std::uint8_t> cells(height, width);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int any = dice.roll(0, (states != 0 ? states : parsed.states()) - 1);
      cells[y][x] = dice.roll(0, 2) == 0 ? any : dice.roll(0, 1);
    }
  }
  return Pattern(cells.view(), parsed)
      .translated(dice.roll(-70, 70), dice.roll(-70, 70))
      .with_rule(rule);
}

void check_law(const Pattern& start, const Law& law, const std::vector<Engine>& engines,
               const std::vector<int>& steps) {
  SCOPED_TRACE(start.rule().name() + start.topology().name());
  std::vector<Pattern> expected{start};
  for (const int step : steps) {
    expected.push_back(state_oracle(expected.back(), law, step));
  }
  const auto check_engine = [&](Engine engine) {
    Universe universe(start, {.engine = engine});
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Pattern& wanted = expected[index + 1];
      universe.advance(steps[index]);
      ASSERT_TRUE(universe.population() == wanted.population() && universe.pattern() == wanted)
          << engine_name(engine) << " differs at generation " << wanted.generation();
    }
  };
  on_every_target([&] { std::ranges::for_each(engines, check_engine); });
}

}  // namespace vivace::testing
