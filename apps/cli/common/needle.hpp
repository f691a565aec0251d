// What `find` and `replace` share.
#pragma once

#include "common/command.hpp"

namespace vivace::cli {

inline constexpr Option needle_argument{
    "NEEDLE", "", "Look for this pattern. It may be anything that INPUT may be."};
inline constexpr Option exact_option{"--exact", "",
                                     "Match only the needle's own orientation and phase."};

}  // namespace vivace::cli
