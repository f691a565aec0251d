// The patterns in a link. web/address.js has the link's syntax.
#pragma once

#include <optional>
#include <string>

#include "session/message.hpp"
#include "vivace/io.hpp"

namespace vivace::viewer {

struct LinkedPatterns {
  Pattern start{};
  /// A later generation of `start`, which then need not be computed.
  std::optional<Pattern> later{};
};

/// The request has a `pattern`, which is a name, or else files in its bytes: one of `startBytes`,
/// and perhaps a later one. It may have a `rule`. Since a link may come from anyone, this throws
/// LimitError if they take much time or memory to read. It also throws InputError.
[[nodiscard]] LinkedPatterns patterns_of_link(const Request& request, LoadOptions options);

/// The pattern, whole, as the shorter of RLE and a macrocell file, gzipped. Throws LimitError if it
/// is too large to write quickly.
[[nodiscard]] std::string packed(const Pattern& pattern);

}  // namespace vivace::viewer
