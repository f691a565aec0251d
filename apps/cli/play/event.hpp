// The user's keys, clicks and pastes, described without any terminal library's types.
#pragma once

#include <cstdint>
#include <string>
#include <variant>

namespace vivace::cli::play {

/// A character's place on the screen, counted from 0 at the top left.
struct Place {
  int column = 0;
  int row = 0;

  friend bool operator==(const Place&, const Place&) = default;
};

/// A byte that was typed, or one of the values in `key`.
using Key = int;

namespace key {
constexpr Key interrupt = 'C' - '@';
constexpr Key erase_line = 'U' - '@';
constexpr Key tab = '\t';
constexpr Key enter = '\n';
constexpr Key escape = 27;
constexpr Key backspace = 127;
constexpr Key left = 256;
constexpr Key right = 257;
constexpr Key up = 258;
constexpr Key down = 259;
}  // namespace key

struct Mouse {
  enum class Action : std::uint8_t { press, other_press, drag, release, wheel_up, wheel_down };

  /// `press` means the left button.
  Action action = Action::press;
  Place place{};
};

/// Pasted text. Control characters other than tabs and line ends have been removed.
struct Paste {
  /// Longer text is cut off just beyond this length.
  static constexpr std::size_t longest = std::size_t{16} << 20U;

  std::string text;
};

using Event = std::variant<Key, Mouse, Paste>;

}  // namespace vivace::cli::play
