#include "common/summary.hpp"

#include <algorithm>
#include <optional>
#include <string>

#include "common/picture.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {

void print_summary(const RunResult& result, bool as_json, Stream stream) {
  const std::string text = as_json ? to_json(summarize(result)) : to_text(summarize(result));
  if (std::optional<TerminalSize> room = terminal_size(stream); room && !as_json) {
    // The text and the next prompt must fit too.
    room->rows -= static_cast<int>(std::ranges::count(text, '\n')) + 1;
    print(stream, picture(without_marks(result.pattern), *room));
  }
  print(stream, text);
}

}  // namespace vivace::cli
