// What the pages that Vivace writes have in common.
#pragma once

#include <string>
#include <string_view>

namespace vivace::detail::render {

/// Any text, made safe for an element or a quoted attribute.
[[nodiscard]] std::string as_html(std::string_view text);

/// By which a content security policy allows one inline script or style.
[[nodiscard]] std::string policy_source(std::string_view text);

}  // namespace vivace::detail::render
