#include "pattern/apgcode.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <string>

#include "format/codec.hpp"
#include "pattern/marks.hpp"
#include "support/text.hpp"
#include "vivace/analysis.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::format {
namespace {

// A pattern that is not periodic is run for this many generations before it is refused a code.
constexpr std::int64_t max_code_period = 10'000;

/// Whether `text` is `start`, a number, an underscore and anything.
bool has_prefix(std::string_view text, std::string_view start) {
  const std::size_t end = text.find_first_not_of("0123456789", start.size());
  return starts_with_any_case(text, start) && end != npos && end > start.size() && text[end] == '_';
}

bool has_cells(std::string_view code) {
  return has_prefix(code, "xs") || has_prefix(code, "xp") || has_prefix(code, "xq");
}

bool recognizes_apgcode(std::string_view head) {
  head = trim(head);
  return has_cells(head) || has_prefix(head, "yl") || head.starts_with("ov_") ||
         head.starts_with("zz_");
}

CellSet read_code(std::string_view line, std::size_t limit_bytes) {
  if (!has_cells(line)) {
    throw InputError(quote(line) + " holds no cells; only apgcodes with xs, xp or xq do");
  }
  const std::string code = absl::AsciiStrToLower(std::string(line));
  const std::string prefix = code.substr(0, code.find('_'));
  if (prefix.size() + 1 == code.size()) {
    throw InputError("the apgcode is truncated: it ends with '_'");
  }
  CellSet cells =
      decode_apgcode_cells(std::string_view(code).substr(prefix.size() + 1), limit_bytes);
  if (prefix[1] == 's' && prefix.substr(2) != cells.population().get_str()) {
    throw InputError(fmt::format("the apgcode begins {}, but has {} cells", quote(prefix),
                                 cells.population().get_str()));
  }
  return cells;
}

Reading read_apgcode(Input& input, const Context& context) {
  Reading reading;
  bool is_first = true;
  input.skip_space();
  for_each_line(input, [&](std::string_view line) {
    if (std::exchange(is_first, false)) {
      reading.data.cells = read_code(trim(line), context.limit_bytes);
    } else if (!trim(line).empty()) {
      throw InputError(fmt::format("unexpected {} after the apgcode", quote(line)));
    }
  });
  return reading;
}

void write_apgcode(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
                   const Context& context) {
  output.put(pattern.with_edges(Edges::infinite).apgcode({context.limit_bytes}));
  output.put('\n');
}

}  // namespace

const Codec apgcode_codec{.format = Format::apgcode,
                          .name = "apgcode",
                          .extensions = {".apgcode", ".apg"},
                          .holds = Holds::cells,
                          .recognizes = recognizes_apgcode,
                          .read = read_apgcode,
                          .write = write_apgcode};

}  // namespace detail::format

std::string Pattern::apgcode(const AlgebraOptions& options, const Control& control) const {
  detail::require_no_walls(*this, "an apgcode");
  const Pattern living = without_marks(*this);
  detail::require_two_state(living.rule(), "an apgcode");
  const Analysis analysis =
      analyze(living, {detail::format::max_code_period, options.memory_bytes}, control);
  if (detail::format::has_cells(analysis.apgcode)) {
    return analysis.apgcode;
  }
  if (analysis.kind == PatternKind::dies && living.empty()) {
    return "xs0_0";
  }
  if (analysis.apgcode.starts_with("zz_") || detail::traits_of(living.rule()).fills_empty_space) {
    throw InputError("the pattern has no apgcode, because it would run differently off its grid");
  }
  const Reason reason = analysis.reason.empty() ? Reason::budget : reason_named(analysis.reason);
  if (reason == Reason::interrupted || reason == Reason::time_limit) {
    throw StopError(reason);
  }
  if (reason == Reason::memory || !analysis.apgcode.empty()) {
    throw LimitError("the pattern is too large for an apgcode; the format mc can hold it");
  }
  throw InputError(
      fmt::format("only a still life, oscillator or spaceship has an apgcode, and this pattern "
                  "does not recur within {} generations{}",
                  detail::format::max_code_period,
                  topology() == Topology() ? "" : " on its grid " + topology().name()));
}

}  // namespace vivace
