// Every documented way to write a board reads back as that board, and so does the answer to it.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>
#include <random>
#include <string>
#include <vector>

#include "format/codec.hpp"
#include "vivace/universe.hpp"

namespace vivace {
namespace {

using Grid = Matrix<std::uint8_t>;

struct SymbolPair {
  std::string dead;
  std::string alive;

  [[nodiscard]] bool is_words() const {
    const auto is_word = [](const std::string& text) { return text.size() > 1 && text[0] > 0; };
    return is_word(dead) || is_word(alive);
  }
};

std::vector<SymbolPair> documented_pairs() {
  std::vector<SymbolPair> pairs{{"0.0", "1.0"}, {"FALSE", "TRUE"}, {"0L", "1L"},
                                {"off", "on"},  {"no", "yes"},     {"dead", "alive"}};
  for (const char* dead : {"0", ".", "-", "_", "·", "F", "░", "□", "○", "⬜", "⚪"}) {
    for (const char* alive :
         {"1", "O", "o", "*", "X", "x", "#", "@", "+", "T", "█", "■", "●", "🟩", "🔴"}) {
      pairs.push_back({dead, alive});
    }
  }
  return pairs;
}

/// The text round the cells. In `start`, R and C stand for the rows and the columns.
struct TextLayout {
  std::string separator;
  std::string start{};
  std::string row_start{};
  std::string row_end{};
  std::string between = "\n";
  std::string end = "\n";
  std::string quote{};
};

std::vector<TextLayout> documented_layouts() {
  std::vector<TextLayout> layouts;
  for (const char* separator : {"", " ", ",", ", ", ";", "|", " | ", "\t"}) {
    for (const char* start : {"", "R C\n", "Generation 4:\nRxC\n", "R\nC\n", "My first board\n"}) {
      layouts.push_back({separator, start});
    }
  }
  layouts.insert(layouts.end(), {{.separator = ",", .quote = "\""},
                                 {"", "+---+\n", "|", "|", "\n", "\n+---+\n"},
                                 {" ", "+---+\n", "| ", " |", "\n", "\n+---+\n"},
                                 {" | ", "+---+\n", "| ", " |", "\n+---+\n", "\n+---+\n"},
                                 {",", "[", "[", "]", ",", "]\n"},
                                 {", ", "[", "[", "]", ", ", "]\n", "\""},
                                 {" ", "[", "[", "]", "\n ", "]\n"},
                                 {", ", "int b[R][C]{", "{", "}", ",\n", "};\n", "'"},
                                 {", ", "b = (", "(", ")", ", ", ")\n", "'"},
                                 {"", "b = [\n", "\"", "\"", ",\n", ",\n]\n"},
                                 {" ", "A = [", "", "", "; ", "];\n"}});
  return layouts;
}

std::string text_of(const Grid& board, const SymbolPair& pair, const TextLayout& layout) {
  std::string text;
  for (const char byte : layout.start) {
    text += byte == 'R'   ? std::to_string(board.rows())
            : byte == 'C' ? std::to_string(board.columns())
                          : std::string(1, byte);
  }
  for (std::size_t row = 0; row < board.rows(); ++row) {
    text += (row > 0 ? layout.between : "") + layout.row_start;
    for (std::size_t column = 0; column < board.columns(); ++column) {
      text += column > 0 ? layout.separator : "";
      text += layout.quote + (board[row][column] != 0 ? pair.alive : pair.dead) + layout.quote;
    }
    text += layout.row_end;
  }
  return text + layout.end;
}

Grid random_grid(std::size_t rows, std::size_t columns, unsigned quarters, std::mt19937& dice) {
  Grid board(rows, columns);
  for (std::size_t row = 0; row < rows; ++row) {
    std::ranges::generate(board[row], [&] { return dice() % 4 < quarters; });
  }
  return board;
}

Document read_for_step(const std::string& text, LoadOptions options = {}) {
  options.keep_rectangle = true;
  return detail::format::read_document(detail::format::text_source(text), "text", options);
}

/// As `vivace step`.
std::string stepped_text(const std::string& text, int generations,
                         const LoadOptions& options = {}) {
  const Document document = read_for_step(text, options);
  return to_string(evolve(document.pattern, generations, {.threads = 1}), {.form = document.form});
}

void expect_steps_as(const std::string& text, Grid board, const LoadOptions& options = {}) try {
  const Pattern read = read_for_step(text, options).pattern;
  ASSERT_TRUE(read.topology().is_finite() && read.board().cells == board) << text;
  step(board.view(), {.generations = 2,
                      .edges = options.edges.value_or(Edges::dead),
                      .rule = Rule(options.rule.value_or("B3/S23"))});
  const std::string once = stepped_text(text, 1, options);
  const Pattern twice = read_for_step(stepped_text(once, 1, options), options).pattern;
  ASSERT_TRUE(twice.topology() == read.topology() && twice.board().cells == board) << text << once;
} catch (const Error& error) {
  FAIL() << text << error.what();
}

/// Such texts are refused, or are other boards by the rule that a line that could be cells is
/// cells.
bool has_other_reading(const Grid& board, const SymbolPair& pair, const TextLayout& layout) {
  const bool is_narrow = board.columns() == 1;
  const bool is_size_a_row = layout.start.starts_with('R') && is_narrow && board.rows() == 1;
  const bool is_padding_dead = layout.row_start == "| " && is_narrow;
  const bool is_comment_in_code =
      layout.quote.empty() && layout.start.ends_with('[') && pair.alive == "#";
  return is_size_a_row || is_padding_dead || is_comment_in_code ||
         (pair.is_words() && layout.separator.empty());
}

TEST(Boards, InEveryDocumentedFormReadBackAndStepTwice) {
  constexpr unsigned sampled = 12;
  std::mt19937 dice(1);
  const std::vector<TextLayout> layouts = documented_layouts();
  for (const SymbolPair& pair : documented_pairs()) {
    for (const TextLayout& layout : layouts) {
      const std::size_t side = 2 + dice() % 4;
      for (const Grid& board :
           {random_grid(1, 1, 2, dice), random_grid(1, side, dice() % 5, dice),
            random_grid(side, 1, dice() % 5, dice), random_grid(side, 2 + dice() % 3, 0, dice),
            random_grid(side, 2 + dice() % 3, 4, dice), random_grid(2, 2, 3, dice),
            random_grid(side, 2 + dice() % 10, 2, dice)}) {
        // The usual symbols get every shape, and the others a sample, so that the test is quick.
        const bool is_usual = pair.dead + pair.alive == "01" || pair.dead + pair.alive == ".1" ||
                              pair.dead + pair.alive == "0#";
        if ((is_usual || dice() % sampled == 0) && !has_other_reading(board, pair, layout)) {
          expect_steps_as(text_of(board, pair, layout), board);
        }
      }
    }
  }
}

TEST(Boards, InSymbolsThatNeedTheirPartnerStepTwice) {
  std::mt19937 dice(2);
  for (int round = 0; round < 300; ++round) {
    // Each has both symbols, and is mostly dead, but its answer may not be.
    Grid board = random_grid(3, 3 + dice() % 3, 2, dice);
    std::ranges::fill(board[0], 0);
    board[1][0] = board[1][1] = 1;
    const LoadOptions options{.rule = round % 2 == 0 ? "B3/S23" : "B12345678/S012345678"};
    for (const auto& [pair, layout] : std::vector<std::pair<SymbolPair, TextLayout>>{
             {{" ", "█"}, {""}},
             {{" ", "X"}, {""}},
             {{" ", "*"}, {"", "+---+\n", "|", "|", "\n", "\n+---+\n"}},
             {{" ", "X"}, {" | ", "+---+\n", "| ", " |", "\n+---+\n", "\n+---+\n"}},
             {{" ", "#"}, {"", "[", "\"", "\"", ", ", "]\n"}},
             {{"", "1"}, {","}},
             {{"", "x"}, {"\t"}},
             {{"⬜", "⬛"}, {""}},
             {{"⬛", "🟩"}, {""}},
             {{".", "B"}, {" "}}}) {
      expect_steps_as(text_of(board, pair, layout), board, options);
    }
  }
}

TEST(Boards, WithASlipAreRefusedOrKeepTheirSize) {
  std::mt19937 dice(6);
  const std::vector<SymbolPair> pairs = documented_pairs();
  const std::vector<TextLayout> layouts = documented_layouts();
  for (int round = 0; round < 6000; ++round) {
    const SymbolPair& pair = pairs[dice() % pairs.size()];
    const TextLayout& layout = layouts[dice() % layouts.size()];
    const Grid board = random_grid(2 + dice() % 3, 3 + dice() % 3, dice() % 5, dice);
    std::string text = text_of(board, pair, layout);
    const std::string& cell = board[0][0] != 0 ? pair.alive : pair.dead;
    const std::size_t place = text.find(cell, dice() % 2 * (dice() % text.size()));
    // A row of `o` with a number in it is RLE.
    if (pair.alive == "o" || pair.alive == "O" || has_other_reading(board, pair, layout) ||
        !layout.start.empty() || place == text.npos) {
      continue;
    }
    text.replace(place, cell.size(), std::array{"q", "2", "#", "!", "O", "?"}[dice() % 6]);
    try {
      const Bounds frame = read_for_step(text).pattern.frame();
      // A line that begins with `!` is a remark, as in a plaintext file.
      const bool is_remark = text.starts_with('!') || text.find("\n!") != text.npos;
      EXPECT_TRUE(is_remark || (frame.width == board.columns() && frame.height == board.rows()))
          << text;
    } catch (const InputError&) {
      continue;
    }
  }
}

TEST(Boards, HoldTheTrueCellsUnderB0) {
  std::mt19937 dice(3);
  for (const char* rule : {"B0/S", "B03/S23", "B0123/S012345678", "R2,C0,M0,S3..9,B0..2,NM"}) {
    for (const Edges edges : {Edges::dead, Edges::wrap}) {
      const Grid board = random_grid(5 + dice() % 9, 5 + dice() % 70, 2, dice);
      const LoadOptions options{.rule = rule, .edges = edges};
      for (const SymbolPair& pair : {SymbolPair{"0", "1"}, SymbolPair{".", "O"}}) {
        expect_steps_as(text_of(board, pair, {""}), board, options);
      }
      const Pattern odd = evolve(parse(text_of(board, {"0", "1"}, {","}), options), 1);
      // A pattern file holds what differs from the background, and runs the same.
      const SaveOptions as_csv{.form = Format::csv};
      EXPECT_EQ(to_string(evolve(parse(to_string(odd)), 2), as_csv),
                to_string(evolve(odd, 2), as_csv));
    }
  }
}

TEST(Boards, InJsonAreWhatTheJsonLibraryReads) {
  std::mt19937 dice(4);
  for (int round = 0; round < 200; ++round) {
    Grid board = random_grid(1 + dice() % 6, 1 + dice() % 6, 2, dice);
    const auto json_of = [&] {
      const nlohmann::json matrix =
          nlohmann::json::parse(text_of(board, {"0", "1"}, {",", "[", "[", "]", ",", "]"}));
      const nlohmann::json object{{"a \"[[\"", {1, 2}}, {"board", matrix}, {"z", {{"}", nullptr}}}};
      return (round % 2 == 0 ? matrix : object).dump(round % 3 - 1) + '\n';
    };
    const std::string before = json_of();
    step(board.view());
    EXPECT_EQ(nlohmann::json::parse(stepped_text(before, 1)), nlohmann::json::parse(json_of()));
  }
}

TEST(Boards, InJsonDoNotPassOverARuleOrEdges) {
  const auto object = [](const std::string& member) {
    return R"({"board":[[1,1]],)" + member + "}";
  };
  for (const char* member : {R"("wrap":true)", R"("Edges":"torus")", R"("Rule":"B2/S")",
                             R"("rules":"B2/S")", R"("birth":[2])", R"("survive":[])"}) {
    EXPECT_THROW((void)parse(object(member)), InputError) << member;
    EXPECT_EQ(parse(object(member), {.rule = "B2/S", .edges = Edges::wrap}).population(), 2);
  }
  std::string nested;
  for (int depth = 0; depth < 300'000; ++depth) {
    nested += "[1,";
  }
  nested += "1" + std::string(300'000, ']');
  EXPECT_EQ(parse(object(R"("other":)" + nested)).population(), 2);
  EXPECT_EQ(parse(object(R"("wrap":false,"birth":[3],"survive":[2, 3])")).population(), 2);
}

TEST(Coordinates, FollowAnyHeadingThatPutsRowsFirst) {
  const std::vector<Cell> flat{{2, 5}, {3, 5}, {4, 5}};
  for (const std::string heading : {"Rows,Cols", "row_index,col_index", "pos_y,pos_x", "y,x,"}) {
    const std::string text = heading + "\n5,2\n5,3\n5,4\n";
    EXPECT_EQ(parse(text).cells(), flat) << heading;
    EXPECT_EQ(parse(stepped_text(text, 2)).cells(), flat) << heading;
  }
  EXPECT_EQ(parse("row,column,\n5,2,\n5,3,\n5,4,\n").cells(), flat);
  EXPECT_EQ(parse("rows cols\n2 2\n0 1\n1 1\n").topology(), Topology::plane(2, 2));
}

TEST(Coordinates, ReadBackAndStepTwice) {
  std::mt19937 dice(5);
  const std::vector<TextLayout> layouts{{" "},
                                        {", "},
                                        {",", "row,column\n"},
                                        {" ", "size 5 x 4\n"},
                                        {",", "[", "[", "]", ",", "]\n"},
                                        {", ", "[", "(", ")", ", ", "]\n"},
                                        {", ", "cells = (", "(", ")", ", ", ")\n"},
                                        {", ", "live = {", "(", ")", ", ", "}\n"}};
  int unaided = 0;
  for (int round = 0; round < 4000; ++round) {
    const TextLayout& layout = layouts[round % layouts.size()];
    const bool has_size = layout.start.starts_with("size");
    const bool is_swapped = layout.start.starts_with("row");
    const std::int64_t corner = has_size ? 0 : static_cast<std::int64_t>(dice() % 4) - 1;
    std::vector<Cell> cells(dice() % 7);
    std::string text = layout.start;
    for (Cell& cell : cells) {
      cell = {corner + static_cast<int>(dice() % 3), corner + static_cast<int>(dice() % 3)};
      text += (&cell == cells.data() ? "" : layout.between) + layout.row_start +
              std::to_string(is_swapped ? cell.y : cell.x) + layout.separator +
              std::to_string(is_swapped ? cell.x : cell.y) + layout.row_end;
    }
    text += layout.end;
    if (text == "\n") {
      text = "x y\n";
    }
    const Pattern asked = parse(text, {.edges = Edges::infinite, .read_as = ReadAs::coordinates});
    ASSERT_EQ(asked.cells(), Pattern(cells).cells()) << text;

    // Only the first call is told what it reads.
    const std::string once = stepped_text(text, 1, {.read_as = ReadAs::coordinates});
    const Pattern start = parse(text, {.read_as = ReadAs::coordinates});
    ASSERT_EQ(parse(stepped_text(once, 1)), evolve(start, 2)) << text << once;

    // Without that, it is those cells or is refused, unless it is a matrix of 0 and 1.
    try {
      const Pattern read = parse(text);
      unaided += read == start ? 1 : 0;
      const bool is_matrix = read.topology() == Topology::plane(2, std::ssize(cells)) ||
                             read.topology() == Topology::plane(2, std::ssize(cells) - 1);
      ASSERT_TRUE(read == start || is_matrix) << text;
    } catch (const InputError&) {
      continue;
    }
  }
  EXPECT_GT(unaided, 2500);
}

}  // namespace
}  // namespace vivace
