#pragma once

#include "session/message.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace::viewer {

/// The power of two of the generations a second that are asked for.
[[nodiscard]] int speed_of(const Editor& editor);

/// What changes from frame to frame.
[[nodiscard]] Json status_of(const Editor& editor);

/// What does not: the name and comments, the rule and the grid.
[[nodiscard]] Json about_of(const Pattern& pattern);

/// The built-in patterns, and the limit on a request.
[[nodiscard]] Json menus();

}  // namespace vivace::viewer
