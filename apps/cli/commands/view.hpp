#pragma once

#include "common/command.hpp"

namespace vivace::cli {

inline constexpr Option no_open_option{"--no-open", "", "Only print the URL, and open no browser."};
inline constexpr Option port_option{"--port", "N", "Listen on this port (default: any free one)."};

/// It is defined by the viewer's server, or else in `absent/`.
int view_in_browser(const Arguments& arguments);

}  // namespace vivace::cli
