#include "render/html.hpp"

#include <absl/strings/escaping.h>
#include <absl/strings/str_replace.h>

#include "support/text.hpp"

namespace vivace::detail::render {

std::string as_html(std::string_view text) {
  return absl::StrReplaceAll(printable(valid_utf8(text)),
                             {{"&", "&amp;"}, {"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}});
}

std::string policy_source(std::string_view text) {
  const auto digest = sha256_of(text);
  return "'sha256-" + absl::Base64Escape(std::string(digest.begin(), digest.end())) + "'";
}

}  // namespace vivace::detail::render
