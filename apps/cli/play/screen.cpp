#include "play/screen.hpp"

#include <langinfo.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <csignal>
#include <cstdlib>
#include <sstream>
#include <string_view>

// Otherwise ncurses defines macros with common names, such as `move` and `erase`.
#define NCURSES_NOMACROS
#include <curses.h>

namespace vivace::cli::play {
namespace {

// On many terminals ncurses reports no drags, or no columns past 223. So the terminal is asked
// directly for xterm's drag reports (1002) in decimal form (1006), and this file parses them.
constexpr std::string_view mouse_on = "\033[?1002h\033[?1006h\033[?2004h";
constexpr std::string_view mouse_off = "\033[?2004l\033[?1006l\033[?1002l";
constexpr const char* mouse_prefix = "\033[<";
constexpr int mouse_code = KEY_MAX - 1;

// In mode 2004 the terminal puts these round pasted text, which would otherwise be taken for keys.
constexpr const char* paste_start = "\033[200~";
constexpr const char* paste_end = "\033[201~";
constexpr int paste_start_code = KEY_MAX - 2;
constexpr int paste_end_code = KEY_MAX - 3;

// How long to wait for the rest of an escape sequence. The Escape key is delayed by this much.
constexpr int sequence_milliseconds = 50;

constexpr std::array crash_signals{SIGABRT, SIGBUS, SIGFPE, SIGILL, SIGSEGV};

void send(std::string_view codes) {
  [[maybe_unused]] const ssize_t ignored = ::write(STDOUT_FILENO, codes.data(), codes.size());
}

void release_terminal() {
  send(mouse_off);
  endwin();
}

// This is not safe in a signal handler. But the process is dying, and it may save the terminal.
void on_crash(int signal) {
  std::signal(signal, SIG_DFL);
  release_terminal();
  std::raise(signal);
}

struct Look {
  Highlight highlight;
  short color;  // Of 256, and legible on both dark and light backgrounds.
  short basic_color;
  attr_t attributes;
};

constexpr short default_color = -1;

// In the order of Highlight.
constexpr std::array<Look, 10> looks{{
    {Highlight::plain, default_color, default_color, A_NORMAL},
    {Highlight::faint, 244, default_color, A_DIM},
    {Highlight::strong, default_color, default_color, A_BOLD},
    {Highlight::alert, 167, COLOR_RED, A_BOLD},
    {Highlight::bar, default_color, default_color, A_REVERSE},
    {Highlight::badge, 36, COLOR_CYAN, A_REVERSE | A_BOLD},
    {Highlight::cursor, 208, COLOR_YELLOW, A_BOLD},
    {Highlight::sparse_cells, 31, COLOR_BLUE, A_NORMAL},
    {Highlight::cells, 36, COLOR_CYAN, A_NORMAL},
    {Highlight::dense_cells, 142, COLOR_YELLOW, A_NORMAL},
}};

short pair_of(Highlight highlight) { return static_cast<short>(static_cast<int>(highlight) + 1); }

void choose_colors() {
  const char* no_color = std::getenv("NO_COLOR");
  if ((no_color != nullptr && *no_color != '\0') || !has_colors()) {
    return;
  }
  start_color();
  use_default_colors();
  for (const Look& look : looks) {
    // With more colours than that, a number is red, green and blue rather than a place in a
    // palette.
    init_pair(pair_of(look.highlight), COLORS == 256 ? look.color : look.basic_color,
              default_color);
  }
}

/// The nearest of the terminal's colours.
int terminal_color(std::optional<std::uint32_t> color) {
  if (!color || COLORS > 256) {
    return color ? static_cast<int>(*color) : default_color;
  }
  const auto level = [&](unsigned shift, unsigned steps) {
    return static_cast<int>(((*color >> shift & 0xffU) * steps + 127) / 255);
  };
  constexpr int first_in_cube = 16;
  return COLORS == 256 ? first_in_cube + 36 * level(16, 5) + 6 * level(8, 5) + level(0, 5)
                       : std::max(level(16, 1) + 2 * level(8, 1) + 4 * level(0, 1), 1);
}

int pair_of(const TextRun& run) {
  if (COLORS == 0) {
    return 0;
  }
  const int own = run.tint.front
                      ? alloc_pair(terminal_color(run.tint.front), terminal_color(run.tint.back))
                      : -1;
  return own >= 0 ? own : pair_of(run.highlight);
}

/// Reads `button;column;row` and the final M, or m for a release.
std::optional<Mouse> read_mouse() {
  std::string report;
  wtimeout(stdscr, sequence_milliseconds);
  int last = wgetch(stdscr);
  for (; last == ';' || (last >= '0' && last <= '9'); last = wgetch(stdscr)) {
    report += last == ';' ? ' ' : static_cast<char>(last);
  }
  wtimeout(stdscr, 0);
  unsigned button = 0;
  int column = 0;
  int row = 0;
  if (!(std::istringstream(report) >> button >> column >> row) || column < 1 || column > COLS ||
      row < 1 || row > LINES || (last != 'M' && last != 'm')) {
    return std::nullopt;
  }
  const Place place{column - 1, row - 1};
  if (last == 'm') {
    return Mouse{Mouse::Action::release, place};
  }
  constexpr unsigned modifier_keys = 4 | 8 | 16;
  switch (button & ~modifier_keys) {
    case 0:
      return Mouse{Mouse::Action::press, place};
    case 1:
    case 2:
      return Mouse{Mouse::Action::other_press, place};
    case 32:
    case 33:
    case 34:
      return Mouse{Mouse::Action::drag, place};
    case 64:
      return Mouse{Mouse::Action::wheel_up, place};
    case 65:
      return Mouse{Mouse::Action::wheel_down, place};
    default:
      return std::nullopt;
  }
}

Paste read_paste() {
  Paste paste;
  wtimeout(stdscr, 20 * sequence_milliseconds);
  for (int code = wgetch(stdscr); code != ERR && code != paste_end_code; code = wgetch(stdscr)) {
    const bool is_space = code == '\t' || code == '\n' || code == '\r';
    if ((code >= ' ' || is_space) && code < KEY_CODE_YES && code != key::backspace &&
        paste.text.size() <= Paste::longest) {
      paste.text += static_cast<char>(code);
    }
  }
  wtimeout(stdscr, 0);
  return paste;
}

std::optional<Event> event_of(int code) {
  switch (code) {
    case mouse_code:
      return read_mouse();
    case paste_start_code:
      return read_paste();
    case KEY_LEFT:
      return key::left;
    case KEY_RIGHT:
      return key::right;
    case KEY_UP:
      return key::up;
    case KEY_DOWN:
      return key::down;
    case KEY_ENTER:
      return key::enter;
    case KEY_BACKSPACE:
    case '\b':
      return key::backspace;
    default:
      return code < KEY_CODE_YES ? std::optional<Event>(code) : std::nullopt;
  }
}

/// Standard input may have been a pipe that brought the pattern.
std::FILE* open_keyboard() {
  std::FILE* keyboard =
      isatty(STDIN_FILENO) != 0 ? fdopen(dup(STDIN_FILENO), "r") : std::fopen("/dev/tty", "r");
  if (keyboard == nullptr) {
    throw IoError("cannot read keys from the terminal", {errno, std::generic_category()});
  }
  return keyboard;
}

}  // namespace

Screen::Screen() : keyboard_(open_keyboard(), std::fclose), screen_(nullptr, delscreen) {
  // Frames are UTF-8, also where no locale is set.
  std::setlocale(LC_CTYPE, "");
  if (std::string_view(nl_langinfo(CODESET)) != "UTF-8") {
    std::setlocale(LC_CTYPE, "C.UTF-8");
  }
  screen_.reset(newterm(nullptr, stdout, keyboard_.get()));
  if (!screen_ || tigetstr("cup") == nullptr) {
    endwin();
    const char* name = std::getenv("TERM");
    throw Error(std::string("cannot draw on a terminal with TERM=") +
                (name != nullptr ? name : ""));
  }
  for (const int signal : crash_signals) {
    std::signal(signal, on_crash);
  }
  cbreak();
  noecho();
  curs_set(0);
  keypad(stdscr, true);
  wtimeout(stdscr, 0);
  set_escdelay(sequence_milliseconds);
  // ncurses gives a key sequence a new meaning only after its old one has been removed.
  for (const auto& [sequence, code] : {std::pair{mouse_prefix, mouse_code},
                                       {paste_start, paste_start_code},
                                       {paste_end, paste_end_code}}) {
    define_key(sequence, 0);
    define_key(sequence, code);
  }
  choose_colors();
  send(mouse_on);
}

Screen::~Screen() {
  for (const int signal : crash_signals) {
    std::signal(signal, SIG_DFL);
  }
  release_terminal();
}

std::optional<Event> Screen::next_event() {
  for (int code = wgetch(stdscr); code != ERR; code = wgetch(stdscr)) {
    if (const std::optional<Event> event = event_of(code)) {
      return event;
    }
  }
  return std::nullopt;
}

TerminalSize Screen::measure() {
  if (const std::optional<TerminalSize> size = terminal_size(Stream::output)) {
    resizeterm(size->rows, size->columns);
  }
  clearok(curscr, true);
  return {.columns = COLS, .rows = LINES};
}

void Screen::show(const Frame& frame) {
  werase(stdscr);
  for (const TextRun& run : frame) {
    int pair = pair_of(run);
    wattr_set(stdscr, looks[static_cast<std::size_t>(run.highlight)].attributes, 0, &pair);
    mvwaddstr(stdscr, run.place.row, run.place.column, run.text.c_str());
  }
  wrefresh(stdscr);
}

void Screen::suspend() {
  release_terminal();
  const auto handler = std::signal(SIGTSTP, SIG_DFL);
  std::raise(SIGTSTP);
  std::signal(SIGTSTP, handler);
  wrefresh(stdscr);
  send(mouse_on);
}

}  // namespace vivace::cli::play
