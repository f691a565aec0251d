// The status line, the line below it, and the help.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <string_view>

#include "play/frame.hpp"

namespace vivace::cli::play {
namespace {

// The help must fit a screen of 80 x 24.
constexpr std::array<std::string_view, 19> help_lines{
    "╭────────────────────────────── Keys ──────────────────────────────╮",
    "│                                                                  │",
    "│  space   play or pause          arrows  pan (also h j k l)       │",
    "│  n b     one generation, back   HJKL    pan far                  │",
    "│  tab     one frame              + -     zoom in, out             │",
    "│  ] [     faster, slower         f       fit the pattern          │",
    "│  } {     much faster, slower    F       follow the pattern       │",
    "│  r       rewind to the start                                     │",
    "│                                 click   flip a cell              │",
    "│  d       draw with a cursor     drag    draw or erase            │",
    "│  enter   flip the cell there    right-drag  pan                  │",
    "│  c C     next, previous state   wheel   zoom                     │",
    "│  esc     stop drawing           paste   add a pattern, as RLE    │",
    "│  u U     undo, redo                                              │",
    "│                                                                  │",
    "│  s       save                   q       quit                     │",
    "│                                                                  │",
    "│                       Any key closes this                        │",
    "╰──────────────────────────────────────────────────────────────────╯"};

bool begins_character(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) != 0x80; }

int length_of(std::string_view text) {
  return static_cast<int>(std::ranges::count_if(text, begins_character));
}

std::string clipped(std::string_view text, int length) {
  std::size_t end = 0;
  while (end < text.size() && (!begins_character(text[end]) || length-- > 0)) {
    ++end;
  }
  return std::string(text.substr(0, end));
}

std::string padded(std::string_view text, int length) {
  return clipped(text, length).append(std::max(length - length_of(text), 0), ' ');
}

/// `1,234,567` or, cut short when long, `1.267e30`.
std::string number(const Integer& value) {
  constexpr std::size_t most_digits = 13;
  const std::string sign = value < 0 ? "-" : "";
  std::string digits = Integer(abs(value)).get_str();
  if (digits.size() > most_digits) {
    return fmt::format("{}{}.{}e{}", sign, digits[0], digits.substr(1, 3), digits.size() - 1);
  }
  for (auto place = std::ssize(digits) - 3; place > 0; place -= 3) {
    digits.insert(place, ",");
  }
  return sign + digits;
}

/// The scale, as the ratio of braille dots to cells along a side.
std::string zoom_name(int scale) {
  constexpr int last_in_decimal = 9;
  const int exponent = scale - scale::braille;
  if (exponent <= 0) {
    return fmt::format("{}:1", 1 << -exponent);
  }
  return exponent <= last_in_decimal ? fmt::format("1:{}", 1 << exponent)
                                     : fmt::format("1:2^{}", exponent);
}

std::string speed_name(const Editor& editor) {
  constexpr int last_in_decimal = 512;
  const Integer stride = editor.stride();
  if (stride == 1) {
    return fmt::format("{} gen/s", editor.frames_per_second());
  }
  return stride <= last_in_decimal
             ? fmt::format("{} gen/frame", to_int64(stride))
             : fmt::format("2^{} gen/frame", mpz_sizeinbase(stride.get_mpz_t(), 2) - 1);
}

std::string_view state_name(const Viewer& viewer) {
  if (viewer.editor().is_slow()) {
    return "Working";
  }
  if (viewer.editor().is_playing()) {
    return "Playing";
  }
  return viewer.cursor() ? "Drawing" : "Paused";
}

void add_status(const Viewer& viewer, Frame& frame) {
  const auto [columns, row] = viewer.camera().size();
  const Pattern& pattern = viewer.pattern();
  const std::string state = fmt::format(" {:<8}", state_name(viewer));
  const std::string status =
      fmt::format("{} Gen {}  Pop {}  {}  {}{}", state, number(pattern.generation()),
                  number(pattern.population()), speed_name(viewer.editor()), pattern.rule().name(),
                  pattern.topology().name());
  const std::string zoom = fmt::format("  Zoom {} ", zoom_name(viewer.camera().scale()));
  const bool has_room = length_of(status + zoom) <= columns;
  frame.push_back(
      {{0, row},
       Highlight::bar,
       has_room ? padded(status, columns - length_of(zoom)) + zoom : padded(status, columns)});
  frame.push_back({{0, row}, Highlight::badge, clipped(state, columns)});
}

/// It is empty if no question is open.
std::string question(const Viewer& viewer) {
  switch (viewer.dialog()) {
    case Dialog::file_name:
      return fmt::format("Save as: {}█", viewer.file_name());
    case Dialog::overwrite:
      return fmt::format("Replace {}?  y yes · n no", viewer.file_name());
    case Dialog::quit:
      return "Quit and drop the unsaved edits?  y yes · n no · s save";
    case Dialog::rewind:
      return "Rewind and drop the unsaved edits?  y yes · n no · s save";
    default:
      return "";
  }
}

/// Long text grows upwards, over the status line, so that its end is not lost.
void add_text(std::string_view text, Highlight highlight, TerminalSize board, Frame& frame) {
  const std::string shown = " " + printable(text);
  const int screen_rows = board.rows + footer_rows;
  const int rows = std::min((length_of(shown) + board.columns - 1) / board.columns, screen_rows);
  frame.push_back({{0, screen_rows - rows}, highlight, padded(shown, rows * board.columns)});
}

void add_hints(const Viewer& viewer, Frame& frame) {
  const auto [columns, board_rows] = viewer.camera().size();
  const std::optional<Point>& cursor = viewer.cursor();
  const bool is_running = viewer.editor().is_playing() || viewer.editor().is_slow();
  const std::string keys =
      cursor ? fmt::format("enter flip · {}esc done · ? help",
                           viewer.pattern().rule().states() > 2
                               ? fmt::format("c state {} · ", viewer.pen())
                               : "")
             : fmt::format("space {} · d draw · ? help · q quit", is_running ? "pause" : "play");
  const std::string hints =
      fmt::format("  {}{} ", viewer.has_unsaved_edits() ? "edited: s save · " : "", keys);
  const std::string title = cursor ? fmt::format("x {}  y {}", number(cursor->x), number(cursor->y))
                                   : printable(viewer.pattern().metadata().name);
  const int hints_column = std::max(columns - length_of(hints), 0);
  frame.push_back({{0, board_rows + 1}, Highlight::strong, clipped(" " + title, hints_column)});
  frame.push_back({{hints_column, board_rows + 1}, Highlight::plain, hints});
}

void add_help(TerminalSize board, Frame& frame) {
  const int left = std::max((board.columns - length_of(help_lines[0])) / 2, 0);
  int row = std::max((board.rows - static_cast<int>(help_lines.size())) / 2, 0);
  for (const std::string_view line : help_lines) {
    frame.push_back({{left, row++}, Highlight::plain, clipped(line, board.columns)});
  }
}

}  // namespace

Frame draw_controls(const Viewer& viewer) {
  const TerminalSize board = viewer.camera().size();
  const Message& message = viewer.message();
  Frame frame;
  add_status(viewer, frame);
  if (const std::string asked = question(viewer); !asked.empty()) {
    add_text(asked, Highlight::strong, board, frame);
  } else if (!message.text.empty()) {
    add_text(message.text, message.is_error ? Highlight::alert : Highlight::plain, board, frame);
  } else {
    add_hints(viewer, frame);
  }
  if (viewer.dialog() == Dialog::help) {
    add_help(board, frame);
  }
  return frame;
}

}  // namespace vivace::cli::play
