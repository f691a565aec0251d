#include "search/sat/partial_cells.hpp"

#include <algorithm>

#include "support/disjoint_sets.hpp"

namespace vivace::detail::search::sat {
namespace {

// Sets of terms that are equal. Term 2 n is the state of variable or cell n, and term 2 n + 1 is
// its opposite. The variables come first, so terms 0 and 1 are dead and alive.
class Ties {
 public:
  Ties(const PartialData& drawing, const SearchOptions& options, Task& task)
      : drawing_(drawing),
        options_(options),
        task_(task),
        generations_(std::max(drawing.generations(), options.period)),
        sets_(2 * (drawing.variables + generations_ * drawing.box().size())) {}

  void add_drawing() {
    for_each_cell(drawing_.generations(), [&](std::int64_t generation, Cell cell) {
      if (const PartialCell& drawn = drawing_.at(generation, cell);
          drawn.kind == PartialCell::Kind::named) {
        tie(generation, cell, 2 * drawn.variable + (drawn.is_opposite ? 1 : 0));
      }
    });
    drawing_.box().for_each([&](Cell cell) {
      bool is_unchanging = false;
      for (std::int64_t generation = 0; generation < drawing_.generations(); ++generation) {
        is_unchanging |= drawing_.at(generation, cell).kind == PartialCell::Kind::unchanging;
      }
      for (std::int64_t generation = 1; is_unchanging && generation < generations_; ++generation) {
        tie(generation, cell, term(0, cell));
      }
    });
  }

  void add_symmetry(const BoxSymmetry& symmetry) {
    for_each_cell(generations_, [&](std::int64_t generation, Cell cell) {
      for (const Cell image : symmetry.orbit(cell)) {
        tie(generation, cell, term(generation, image));
      }
    });
  }

  void add_period() {
    for (std::int64_t later = options_.period; later > 0 && later < generations_; ++later) {
      stepped_area(options_).for_each([&](Cell cell) {
        tie(later, cell,
            term(later - options_.period, {cell.x - options_.dx, cell.y - options_.dy}));
      });
    }
  }

  // Fixes the cells whose known neighbours leave them no choice.
  void add_rule(const Steps& steps) {
    for (std::int64_t generation = 0; generation < step_count(drawing_, options_); ++generation) {
      stepped_area(options_).for_each([&](Cell cell) {
        task_.check();
        const std::optional<bool> next =
            forced_next(steps[generation % 2].table(), generation, cell);
        if (next && obeys_rule(drawing_, options_, generation + 1, cell)) {
          tie(generation + 1, cell, *next ? 1 : 0);
        }
      });
    }
  }

  void write(PartialCells& cells) {
    cells.contradiction = contradiction_;
    if (contradiction_) {
      return;
    }
    // A set's root is its least term, so a set and its opposite have the two terms of one number.
    std::vector<Literal> literals(drawing_.variables + generations_ * drawing_.box().size());
    literals[0] = never;
    cells.layers.assign(generations_, Layer(drawing_.box()));
    for_each_cell(generations_, [&](std::int64_t generation, Cell cell) {
      const int root = sets_.root(term(generation, cell));
      Literal& literal = literals[root / 2];
      literal = literal == 0 ? ++cells.variables : literal;
      cells.layers[generation].set(cell, root % 2 == 0 ? literal : -literal);
    });
  }

 private:
  void for_each_cell(std::int64_t generations, const auto& visit) {
    for (std::int64_t generation = 0; generation < generations; ++generation) {
      drawing_.box().for_each([&](Cell cell) {
        task_.check();
        visit(generation, cell);
      });
    }
  }

  [[nodiscard]] int term(std::int64_t generation, Cell cell) const {
    if (generation == generations_) {
      return term(generation - options_.period, {cell.x - options_.dx, cell.y - options_.dy});
    }
    const std::int64_t number = (generation * drawing_.height + cell.y) * drawing_.width + cell.x;
    return drawing_.box().holds(cell) ? static_cast<int>(2 * (drawing_.variables + number)) : 0;
  }

  void tie(std::int64_t generation, Cell cell, int other) {
    const int own = term(generation, cell);
    if (sets_.root(own) != sets_.root(other ^ 1)) {
      sets_.join(own, other);
      sets_.join(own ^ 1, other ^ 1);
    } else if (!contradiction_) {
      contradiction_ = {cell.x, cell.y, generation};
    }
  }

  std::optional<bool> forced_next(const RuleTable& table, std::int64_t generation, Cell cell) {
    unsigned alive = 0;
    unsigned unknown = 0;
    box_around(cell, 1).for_each([&](Cell near) {
      const int root = sets_.root(term(generation, near));
      alive = 2 * alive + (root == 1 ? 1 : 0);
      unknown = 2 * unknown + (root > 1 ? 1 : 0);
    });
    for (unsigned some = unknown; some != 0; some = (some - 1) & unknown) {
      if (look_up(table, alive | some) != look_up(table, alive)) {
        return std::nullopt;
      }
    }
    return look_up(table, alive);
  }

  const PartialData& drawing_;
  const SearchOptions& options_;
  Task& task_;
  std::int64_t generations_;
  DisjointSets sets_;
  std::optional<Contradiction> contradiction_;
};

}  // namespace

PartialCells::PartialCells(const PartialData& drawing, const SearchOptions& options,
                           const Steps& steps, const BoxSymmetry& symmetry, Task& task) {
  Ties ties(drawing, options, task);
  ties.add_drawing();
  ties.add_symmetry(symmetry);
  ties.add_period();
  ties.add_rule(steps);
  ties.write(*this);
}

std::int64_t step_count(const PartialData& drawing, const SearchOptions& options) {
  return options.period == 0 ? drawing.generations() - 1 : options.period;
}

bool obeys_rule(const PartialData& drawing, const SearchOptions& options, std::int64_t generation,
                Cell cell) {
  if (generation >= drawing.generations() && generation == options.period) {
    return obeys_rule(drawing, options, 0, {cell.x - options.dx, cell.y - options.dy});
  }
  return generation >= drawing.generations() || !drawing.box().holds(cell) ||
         drawing.at(generation, cell).obeys_rule;
}

Box stepped_area(const SearchOptions& options) {
  const Box box = box_at(0, 0, options.width, options.height);
  return box.grown(1).joined(box.moved({options.dx, options.dy}));
}

}  // namespace vivace::detail::search::sat
