// Checking one board against the answer that someone claims for it.
#include <fmt/format.h>

#include "check/explanation.hpp"
#include "format/json_matrix.hpp"
#include "format/source.hpp"
#include "rule/family.hpp"
#include "support/text.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/input.hpp"

namespace vivace::detail::check {
namespace {

// A verdict and its JSON hold each cell several times, in some 100 bytes in all.
constexpr int most_cells = 1 << 22;
// That many cells, with a line and some indentation for each.
constexpr std::size_t most_text_bytes = std::size_t{16} * most_cells;

Rows rows_of(const Pattern& pattern, const Integer& margin) {
  const Bounds frame = pattern.frame();
  const Integer width = frame.width + 2 * margin;
  const Integer height = frame.height + 2 * margin;
  if (width * height > most_cells || width > most_cells || height > most_cells) {
    throw LimitError(fmt::format("check takes a board of at most {} cells{}", most_cells,
                                 margin == 0 ? "" : ", with the room that it needs to grow"));
  }
  const Matrix<std::uint8_t> cells = pattern.board().cells;
  Rows rows;
  for (std::size_t row = 0; row < cells.rows(); ++row) {
    rows.emplace_back(cells[row].begin(), cells[row].end());
  }
  return rows;
}

Edges edges_of(const Pattern& pattern) {
  const Topology& grid = pattern.topology();
  if (grid == Topology()) {
    return Edges::infinite;
  }
  if (grid.is_finite() && grid == Topology::plane(grid.width(), grid.height())) {
    return Edges::dead;
  }
  if (grid.is_finite() && grid == Topology::torus(grid.width(), grid.height())) {
    return Edges::wrap;
  }
  throw InputError(
      fmt::format("check takes dead, wrapped or infinite edges, but not the grid {}", grid.name()));
}

std::string text_of_file(const std::string& name, Task& task) {
  const format::ByteSource source = format::file_source(name, name, task);
  std::string text;
  std::vector<char> piece(std::size_t{1} << 16U);
  while (const std::size_t count = source.read(piece)) {
    if (text.append(piece.data(), count).size() > most_text_bytes) {
      throw LimitError(fmt::format("{} is too large to be an answer", printable(name)));
    }
  }
  return text;
}

/// A JSON matrix is taken as it is, so that a leftover code or a short row is a wrong answer, and
/// not bad input.
Rows read_answer(const std::string& answer, const LoadOptions& of_input, Task& task) {
  const bool is_file = !answer.starts_with("[[") && names_file(answer);
  const std::string text = is_file ? text_of_file(answer, task) : answer;
  if (std::optional<Rows> cells = format::json_matrix(text)) {
    return *cells;
  }
  const LoadOptions options{.rule = Rule().name(),
                            .name = is_file ? answer : "",
                            .memory_bytes = of_input.memory_bytes,
                            .alive = of_input.alive,
                            .read_as = of_input.read_as,
                            .keep_rectangle = true};
  return rows_of(is_file ? parse(text, options, task.control())
                         : read_input(answer, options, task.control()).pattern,
                 0);
}

}  // namespace
}  // namespace vivace::detail::check

vivace::Verdict vivace::check_answer(const std::string& input, const std::string& answer,
                                     std::int64_t generations, const LoadOptions& options,
                                     const Control& control) {
  using namespace detail::check;
  detail::Task task(control);
  LoadOptions as_step_reads = options;
  as_step_reads.keep_rectangle = true;
  const Pattern pattern = read_input(input, as_step_reads, task.control()).pattern;
  const Exercise exercise{edges_of(pattern), pattern.rule(), generations};
  exercise.validate();
  if (pattern.rule().next(0) && !detail::data_of(pattern.rule()).is_literal) {
    throw InputError("under a B0 rule, check takes a matrix, and not a pattern file");
  }
  const Rows board = rows_of(pattern, exercise.edges == Edges::infinite ? generations : 0);
  const Trial trial = judge(board, {.cells = read_answer(answer, options, task)}, exercise, task);
  Verdict verdict;
  if (!trial.is_right()) {
    verdict = explain(trial, trial.has_cells() ? diagnose_one(trial, exercise, task) : Diagnosis(),
                      exercise, task);
  }
  verdict.boards = 1;
  return verdict;
}
