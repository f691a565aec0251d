// A Verdict for people.
#include <absl/strings/str_split.h>
#include <fmt/format.h>

#include <algorithm>

#include "check/boards.hpp"
#include "format/json_matrix.hpp"
#include "support/text.hpp"

namespace vivace::detail::check {
namespace {

constexpr std::size_t line_width = 80;
// Three boards of this many columns fit side by side.
constexpr int shown_side = 12;

std::string paragraphs(const std::string& text) {
  std::string lines;
  for (const absl::string_view paragraph : absl::StrSplit(text, '\n', absl::SkipEmpty())) {
    std::string line;
    for (const absl::string_view word : absl::StrSplit(paragraph, ' ')) {
      if (!line.empty() && line.size() + word.size() >= line_width) {
        lines += '\n' + std::exchange(line, "");
      }
      line += (line.empty() ? "" : " ") + std::string(word);
    }
    lines += '\n' + line + '\n';
  }
  return lines;
}

std::string indented(const std::string& message) {
  std::string lines;
  for (absl::string_view line : absl::StrSplit(message, '\n')) {
    absl::ConsumeSuffix(&line, "\r");
    lines += "\n  " + printable(std::string(line));
  }
  return lines + '\n';
}

/// The title, and then the rows that are in the window. The cell `marked` is in brackets.
std::vector<std::string> drawing(const char* title, const Rows& board, const Window& window,
                                 std::optional<Position> marked) {
  const auto cells_of = [&](int row) {
    const std::span<const int> cells = board[row];
    return cells.subspan(window.left)
        .first(std::min<std::size_t>(window.width, cells.size() - window.left));
  };
  const int end = std::min(height_of(board), window.top + window.height);
  std::size_t digits = 1;
  for (int row = window.top; row < end; ++row) {
    for (const int cell : cells_of(row)) {
      digits = std::max(digits, std::to_string(cell).size());
    }
  }
  std::vector<std::string> lines{fmt::format(" {}", title)};
  for (int row = window.top; row < end; ++row) {
    std::string& line = lines.emplace_back(" ");
    for (const int cell : cells_of(row)) {
      line += fmt::format("{:>{}} ", cell, digits);
    }
    if (marked && std::cmp_equal(marked->row, row)) {
      const std::size_t start = (marked->column - window.left) * (digits + 1);
      line[start] = '[';
      line[start + digits + 1] = ']';
    }
  }
  return lines;
}

std::string side_by_side(const std::vector<std::vector<std::string>>& drawings) {
  const auto size = [](const auto& item) { return item.size(); };
  std::vector<std::string> lines(std::ranges::max(drawings, {}, size).size());
  for (const std::vector<std::string>& drawn : drawings) {
    const std::size_t width = std::ranges::max(drawn, {}, size).size();
    for (std::size_t row = 0; row < lines.size(); ++row) {
      lines[row] += fmt::format(" {:<{}}", row < drawn.size() ? drawn[row] : "", width);
    }
  }
  std::string text = "\n";
  for (const std::string& line : lines) {
    text += line.substr(0, line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::string boards_text(const Verdict& verdict) {
  const int height = height_of(verdict.board);
  const int width = width_of(verdict.board);
  const Position cell = verdict.cell.value_or(Position{});
  const auto first_shown = [](std::size_t middle, int size) {
    return std::clamp(static_cast<int>(middle) - shown_side / 2, 0, std::max(0, size - shown_side));
  };
  const Window window{first_shown(cell.row, height), first_shown(cell.column, width), shown_side,
                      shown_side};
  std::vector<std::vector<std::string>> drawings{
      drawing("board  ", verdict.board, window, verdict.cell),
      drawing("right  ", verdict.expected, window, verdict.cell)};
  if (verdict.got) {
    drawings.push_back(drawing("yours", *verdict.got, window, verdict.cell));
  }
  std::string text = side_by_side(drawings);
  if (height > shown_side || width > shown_side) {
    text += paragraphs(
        fmt::format("Only a part of the board fits here. It begins at row {}, column {}.",
                    window.top, window.left));
  }
  return text;
}

}  // namespace
}  // namespace vivace::detail::check

std::string vivace::to_text(const Verdict& verdict) {
  using namespace detail::check;
  if (verdict.status == Verdict::Status::right) {
    return verdict.boards == 1 ? "right\n"
                               : fmt::format("right on all {} boards\n", verdict.boards);
  }
  std::string text = fmt::format("wrong: {}\n", verdict.cause);
  text += verdict.board.empty() ? "" : boards_text(verdict);
  text += paragraphs(verdict.explanation) + paragraphs(verdict.advice);
  text += verdict.message.empty() ? "" : indented(verdict.message);
  if (verdict.boards > 1 || (!verdict.board.empty() && !verdict.got)) {
    text += fmt::format("\nTo try it yourself: {}\n", detail::format::matrix_json(verdict.given));
  }
  return text;
}
