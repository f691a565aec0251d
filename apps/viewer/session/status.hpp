#pragma once

#include "session/message.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace::viewer {

/// The facts that may change with every frame.
[[nodiscard]] Json status_of(const Editor& editor);

/// The facts that seldom change: the name and comments, the rule and the grid.
[[nodiscard]] Json about_of(const Pattern& pattern);

/// The built-in patterns, and the limit on a request.
[[nodiscard]] Json menus();

}  // namespace vivace::viewer
