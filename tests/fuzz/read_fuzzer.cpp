// Any bytes, as a file, a stream or a rule, must be read or refused with one of our errors, and
// whatever is read must survive being written. `make fuzz` runs this.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <optional>
#include <string>
#include <string_view>

#include "format/scanner/scanner.hpp"
#include "pattern/partial_data.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/io.hpp"

namespace {

using namespace vivace;

/// Small, so that the limits are met often and no input is slow.
constexpr std::size_t memory_bytes = std::size_t{256} << 10U;

void require(bool condition) {
  if (!condition) {
    std::abort();
  }
}

/// The result of `work`, or nothing if it refuses its input with a one-line message.
template <class Work>
auto unless_refused(Work work) -> std::optional<decltype(work())> {
  try {
    return work();
  } catch (const Error& error) {
    require(std::string_view(error.what()).find_first_of("\n\r\x1b") == std::string_view::npos);
    return std::nullopt;
  }
}

void check_round_trip(const Pattern& pattern, Format format) {
  const auto text = unless_refused(
      [&] { return to_string(pattern, {.form = format, .memory_bytes = memory_bytes}); });
  if (text) {
    const Pattern copy = parse(*text, {.memory_bytes = 1024 * memory_bytes});
    require(format == Format::plaintext ? copy.population() == pattern.population()
                                        : copy == pattern);
  }
}

void check_file(std::string_view text) {
  const auto pattern = unless_refused([&] { return parse(text, {.memory_bytes = memory_bytes}); });
  if (!pattern) {
    return;
  }
  const Bounds frame = pattern->frame();
  if (frame.width < 300 && frame.height < 300) {
    for (const Format format : {Format::rle, Format::life, Format::pbm, Format::plaintext}) {
      if (format == Format::rle || !is_from_file(pattern->rule())) {  // The others embed no rule.
        check_round_trip(*pattern, format);
      }
    }
  }
  check_round_trip(*pattern, Format::macrocell);
}

/// A board that is written in its own form must come back with its size and cells.
void check_answer(std::string_view text) {
  const auto read_text = [](std::string_view bytes, std::size_t memory) {
    return detail::format::read_document(detail::format::text_source(bytes), "",
                                         {.memory_bytes = memory, .keep_rectangle = true});
  };
  const auto document = unless_refused([&] { return read_text(text, memory_bytes); });
  if (!document || keeps_generation(document->form.format()) ||
      document->form.format() == Format::apgcode || document->pattern.frame().width > 300 ||
      document->pattern.frame().height > 300) {
    return;
  }
  const Pattern& pattern = document->pattern;
  if (const auto answer =
          unless_refused([&] { return to_string(pattern, {.form = document->form}); });
      answer && !is_from_file(pattern.rule())) {
    const Pattern copy = read_text(*answer, 1024 * memory_bytes).pattern;
    require(copy.topology() == pattern.topology() && copy.rule() == pattern.rule() &&
            copy.digest() == pattern.digest());
  }
}

void check_stream(std::string_view text) {
  unless_refused([&] {
    detail::format::Input input(detail::format::text_source(text), memory_bytes, true);
    const auto ignore = [](std::string_view /*notice*/) {};
    detail::format::scanner::Scanner reader(
        input, {memory_bytes, ignore},
        [](auto words, std::int64_t width) { require(std::ssize(words) == (width + 63) / 64); });
    reader.read_stream();
    require(reader.matrix().row() > 0);
    return true;
  });
}

void check_rule(std::string_view text) {
  if (const auto pattern = unless_refused([&] { return Pattern().with_rule(text); })) {
    const std::string name = pattern->rule().name() + pattern->topology().name();
    require(is_from_file(pattern->rule()) || Pattern().with_rule(name) == *pattern);
    check_round_trip(*pattern, Format::rle);
  }
}

void check_partial(std::string_view text) {
  if (const auto partial = unless_refused([&] { return parse_partial(text); })) {
    const detail::PartialData& data = partial->data();
    require(data.width > 0 && data.height > 0 && data.generations() > 0 &&
            data.generations() * data.box().size() == std::ssize(data.cells));
    for (const detail::PartialCell cell : data.cells) {
      require(cell.variable >= 0 && cell.variable < data.variables);
    }
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  check_file(text);
  check_answer(text);
  check_stream(text);
  check_rule(text);
  check_partial(text);
  return 0;
}
