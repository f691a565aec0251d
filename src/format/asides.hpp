// Comments can say things that would change the result: a rule, or a script that adds cells.
#pragma once

#include "format/codec.hpp"

namespace vivace::detail {

/// Gives a notice for each. Throws InputError if a script after the pattern holds its only cells.
void report_asides(const Reading& reading, const Context& context);

}  // namespace vivace::detail
