#include "vivace/io.hpp"

#include <absl/strings/ascii.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "format/asides.hpp"
#include "format/codec.hpp"
#include "format/file_rule.hpp"
#include "format/rle.hpp"
#include "format/scanner/coordinates.hpp"
#include "format/scanner/literal.hpp"
#include "format/scanner/outline.hpp"
#include "format/true_cells.hpp"
#include "format/writer.hpp"
#include "rule/rule_text.hpp"
#include "support/atomic_file.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace {
namespace detail::format {

struct FormAccess {
  static const Dialect* dialect(const Form& form) { return form.dialect_.get(); }
  static Form make(Format format, const std::optional<Dialect>& dialect) {
    Form form(format);
    if (dialect) {
      form.dialect_ = std::make_shared<const Dialect>(*dialect);
    }
    return form;
  }
};

namespace {

/// In the order in which they are asked to recognise an input.
constexpr std::array codecs = {
    &macrocell_codec, &mcell_codec,     &life_codec, &rle_codec, &apgcode_codec,
    &json_codec,      &plaintext_codec, &csv_codec,  &tsv_codec, &digits_codec,
    &pbm_codec,       &npy_codec,       &png_codec,  &pgm_codec,
};

/// Among the formats that can be written.
const Codec* find_codec(auto matches) {
  const auto found = std::ranges::find_if(
      codecs, [&](auto* codec) { return codec->write != nullptr && matches(*codec); });
  return found == codecs.end() ? nullptr : *found;
}

const Codec* codec_of(Format format) {
  return find_codec([&](const Codec& codec) { return codec.format == format; });
}

std::string listed_formats() { return fmt::to_string(fmt::join(format_names(), ", ")); }

const Codec* codec_for(std::string_view head) {
  const auto found = std::ranges::find_if(
      codecs, [&](auto* codec) { return codec->recognizes != nullptr && codec->recognizes(head); });
  return found == codecs.end() ? nullptr : *found;
}

const Codec* binary_codec_for(std::string_view head) {
  const auto found = std::ranges::find_if(
      codecs, [&](auto* codec) { return codec->is_binary && codec->recognizes(head); });
  return found == codecs.end() ? nullptr : *found;
}

/// Moves past a post's text, to a code block or a line that opens a format, if there is one.
void skip_prose(Input& input) {
  const std::string_view head = input.look_ahead();
  for (std::string_view rest = head; !rest.empty();) {
    const std::size_t start = head.size() - rest.size();
    const std::string_view line = trim(take_line(rest));
    if (is_fence(line)) {
      input.enter_code_block();
      input.skip(head.size() - rest.size());
      return;
    }
    constexpr std::array<std::string_view, 5> openings{"[M2]", "#Life 1.0", "#MCell",
                                                       "!Name:", "[["};
    const auto opens = [line](std::string_view text) { return starts_with_any_case(line, text); };
    if (std::ranges::any_of(openings, opens) || scanner::find_opening(line) != npos) {
      input.skip(start);
      return;
    }
  }
}

const Codec* codec_at(Input& input, const Context& context, bool takes_doubtful_board) {
  const int states = context.states;
  if (const Codec* codec = codec_for(input.look_ahead())) {
    return codec;
  }
  if (states > 2 && is_body_with_states(input.look_ahead())) {
    return &rle_codec;
  }
  if (rule::file::is_rule_file(input.look_ahead())) {
    throw InputError("this is a rule file, not a pattern; name its rule with the option 'rule'");
  }
  const std::optional<scanner::Outline> board = scanner::find_board(input, context);
  const bool is_board = board && (board->is_certain || takes_doubtful_board);
  return is_board || scanner::has_coordinates(input.look_ahead(), context) ? &scanner::board_codec
                                                                           : nullptr;
}

const Codec& recognize(Input& input, const Context& context) {
  if (input.is_binary()) {
    return *binary_codec_for(input.look_ahead());
  }
  require_text(input);
  if (is_fence(trim(input.look_ahead()))) {
    input.enter_code_block();
    input.skip_space();
    if (input.peek_line().find_first_of("=$[") == npos) {
      input.skip_line();
    }
  }
  const Codec* codec = codec_at(input, context, false);
  if (codec == nullptr) {
    skip_prose(input);
    codec = codec_at(input, context, true);
  }
  if (codec != nullptr && codec->is_binary) {
    throw InputError("text before its header shows that a binary file was saved as text");
  }
  if (codec != nullptr) {
    return *codec;
  }
  input.skip_space();
  throw InputError(fmt::format("{} does not begin a pattern in a known format ({})",
                               quote(input.peek_line()), format_names()));
}

/// The rule that the options choose. They may name the pattern's `own` rule, even if that was
/// embedded in its file.
std::optional<RuleAndGrid> rule_of(const LoadOptions& options, const Rule& own) {
  if (!options.rule) {
    return std::nullopt;
  }
  rule::file::RuleSearch search{.folders = options.rules};
  if (data_of(own).has_own_file()) {
    search.embedded = rule::file::RuleText{data_of(own).file};
  }
  return parse_rule_and_grid(*options.rule, search);
}

/// How many states the options' rule has, as far as is known before the input is read.
int states_of(const LoadOptions& options) try {
  return rule_of(options, Rule()).value_or(RuleAndGrid()).rule.states();
} catch (const InputError&) {
  return max_states;
}

Pattern apply_options(Pattern pattern, bool is_board, const LoadOptions& options) {
  const std::optional<RuleAndGrid> chosen = rule_of(options, pattern.rule());
  const std::optional<Topology> grid = chosen ? chosen->topology : std::nullopt;
  if (options.edges && grid.value_or(Topology()) != Topology()) {
    throw InputError("give edges or a rule with a grid, not both");
  }
  // An empty board gets no edges, because a grid cannot have a side of 0.
  const bool is_void = is_board && (pattern.frame().width == 0 || pattern.frame().height == 0);
  if (chosen) {
    pattern = with_topology(pattern.with_rule(chosen->rule), grid.value_or(pattern.topology()),
                            options.memory_bytes);
  }
  return !is_void && (options.edges || (is_board && !grid))
             ? with_edges(pattern, options.edges.value_or(Edges::dead), options.memory_bytes)
             : pattern;
}

const Codec& writer_of(const Form& form) {
  const Codec* codec = codec_of(form.format());
  if (codec == nullptr) {
    throw InputError("unknown format; the formats are " + listed_formats());
  }
  return *codec;
}

void write_pattern(const Pattern& pattern, const Form& form, const SaveOptions& options, Task& task,
                   Output& output, const std::filesystem::path& file = {}) {
  const auto notice = [&](std::string_view message) {
    if (options.notice) {
      options.notice(message);
    }
  };
  Writer(writer_of(form), FormAccess::dialect(form), pattern, file)
      .write(output, {task.limit_bytes(), notice}, task);
}

std::string input_name(const LoadOptions& options, std::string_view otherwise) {
  return printable(options.name.empty() ? otherwise : options.name);
}

}  // namespace

Document read_document(ByteSource source, const std::string& name, const LoadOptions& options) {
  Input input(std::move(source), memory_limit(options.memory_bytes));
  std::vector<std::string> notices;  // Held back, so that a bad input gets its error alone.
  const auto notice = [&](std::string_view message) { notices.emplace_back(message); };
  const Context context{
      .limit_bytes = memory_limit(options.memory_bytes),
      .notice = notice,
      .replaces_rule = options.rule.has_value(),
      .alive = options.alive,
      .states = states_of(options),
      .rule_folders = options.rules,
      .read_as = options.read_as,
      .replaces_edges = options.edges || options.rule.value_or("").find(':') != npos};
  bool is_board = false;
  bool is_bare = false;
  const auto read_all = [&] {
    const Codec* codec = &recognize(input, context);
    if (!options.alive.empty() && !codec->takes_alive) {
      throw InputError(
          "the format says which cells are alive; the option 'alive' is for boards in text, and "
          "pictures");
    }
    Reading reading = codec->read(input, context);
    restore_spelling(reading.data);
    report_asides(reading, context);
    is_bare = reading.dialect && reading.dialect->is_bare;
    const bool is_drawing = is_bare && reading.dialect->pairs == Dialect::Pairs::none;
    is_board =
        codec->holds == Holds::board || reading.is_board || (is_drawing && options.keep_rectangle);
    Document document{from_pattern_file(make_pattern(std::move(reading.data)), context),
                      FormAccess::make(reading.format.value_or(codec->format), reading.dialect)};
    input.skip_rest();
    return document;
  };
  Document document =
      located([&] { return input.was_binary() ? name : fmt::format("{}:{}", name, input.line()); },
              read_all);
  const auto settle_grid = [&] {
    const Pattern pattern = apply_options(document.pattern, is_board, options);
    return is_board || (is_bare && pattern.topology().is_finite()) ? as_true_cells(pattern)
                                                                   : pattern;
  };
  document.pattern = located([&] { return name; }, settle_grid);
  if (options.notice) {
    for (const std::string& message : notices) {
      options.notice(fmt::format("{}: {}", name, message));
    }
  }
  return document;
}

bool is_binary_format(std::string_view head) { return binary_codec_for(head) != nullptr; }

}  // namespace detail::format

Form plain(const Form& form) {
  const detail::format::Dialect* dialect = detail::format::FormAccess::dialect(form);
  return dialect == nullptr || detail::format::is_plain(*dialect, form.format()) ? form
                                                                                 : form.format();
}

std::string_view format_name(Format format) noexcept {
  const detail::format::Codec* codec = detail::format::codec_of(format);
  return codec == nullptr ? "unknown" : codec->name;
}

Format format_named(std::string_view name) {
  const std::string lower = absl::AsciiStrToLower(std::string(name));
  const auto* found = detail::format::find_codec([&](const detail::format::Codec& codec) {
    return !lower.empty() && (codec.name == lower || codec.long_name == lower ||
                              std::ranges::count(codec.extensions, "." + lower) != 0);
  });
  if (found == nullptr) {
    throw InputError(fmt::format("unknown format {}; the formats are {}", detail::quote(name),
                                 detail::format::listed_formats()));
  }
  return found->format;
}

std::optional<Format> format_of(const std::filesystem::path& path) {
  const std::filesystem::path plain = detail::format::is_gzip_name(path) ? path.stem() : path;
  const std::string extension = absl::AsciiStrToLower(plain.extension().string());
  const auto* found = detail::format::find_codec([&](const detail::format::Codec& codec) {
    return !extension.empty() && std::ranges::count(codec.extensions, extension) != 0;
  });
  return found == nullptr ? std::nullopt : std::optional(found->format);
}

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const detail::format::Codec* codec : detail::format::codecs) {
    if (codec->write != nullptr) {
      names.push_back(codec->name);
    }
  }
  return names;
}

bool is_binary(Format format) noexcept {
  const detail::format::Codec* codec = detail::format::codec_of(format);
  return codec != nullptr && codec->is_binary;
}

bool keeps_generation(Format format) noexcept {
  const detail::format::Codec* codec = detail::format::codec_of(format);
  return codec != nullptr && codec->keeps_generation;
}

Pattern with_options(const Pattern& pattern, const LoadOptions& options) {
  return detail::format::apply_options(pattern, false, options);
}

Document read(const std::filesystem::path& path, const LoadOptions& options,
              const Control& control) {
  const std::string name =
      detail::format::input_name(options, path == "-" ? "standard input" : path.string());
  LoadOptions beside = options;
  if (path != "-") {
    beside.rules.push_back(path.parent_path());
  }
  // A drawing with that name is a pattern file, even with no `!` line.
  if (options.read_as == ReadAs::automatic && format_of(path) == Format::plaintext) {
    beside.read_as = ReadAs::plaintext;
  }
  detail::Task task(control);
  return detail::format::read_document(detail::format::file_source(path, name, task), name, beside);
}

Pattern load(const std::filesystem::path& path, const LoadOptions& options,
             const Control& control) {
  return read(path, options, control).pattern;
}

Pattern parse(std::string_view text, const LoadOptions& options, const Control& control) {
  const std::string name = detail::format::input_name(options, "text");
  detail::Task task(control);
  return detail::format::read_document(detail::format::memory_source(text, task), name, options)
      .pattern;
}

void save(const Pattern& pattern, const std::filesystem::path& path, const SaveOptions& options,
          const Control& control) {
  const std::optional<Form> form =
      options.form ? options.form : std::optional<Form>(format_of(path));
  if (!form) {
    throw InputError(fmt::format("{}: the extension names no format; the formats are {}",
                                 detail::printable(path.string()),
                                 detail::format::listed_formats()));
  }
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  detail::format::write_file(path, [&](detail::format::Output& output) {
    detail::format::write_pattern(pattern, *form, options, task, output, path);
  });
}

void write(const Pattern& pattern, std::ostream& stream, const SaveOptions& options,
           const Control& control) {
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  detail::format::write_stream(stream, [&](detail::format::Output& output) {
    detail::format::write_pattern(pattern, options.form.value_or(Form()), options, task, output);
  });
}

std::string to_string(const Pattern& pattern, const SaveOptions& options, const Control& control) {
  detail::Task task(control, {.memory_bytes = options.memory_bytes});
  std::string text;
  detail::format::Output::pump(
      [&](detail::format::Output& output) {
        detail::format::write_pattern(pattern, options.form.value_or(Form()), options, task,
                                      output);
      },
      [&](std::string_view bytes) {
        // A string that grows holds its old bytes and their copy.
        detail::require_memory(2.0 * static_cast<double>(text.size() + bytes.size()),
                               task.limit_bytes(), "the text");
        text += bytes;
      });
  return text;
}

void check_form(const Form& form, const Pattern& pattern) {
  static_cast<void>(detail::format::Writer(detail::format::writer_of(form),
                                           detail::format::FormAccess::dialect(form), pattern, {}));
}

Edges edges_named(std::string_view name) {
  if (name == "dead" || name == "wrap") {
    return name == "dead" ? Edges::dead : Edges::wrap;
  }
  if (name != "infinite") {
    throw InputError("edges must be dead, wrap or infinite, not " + detail::quote(name));
  }
  return Edges::infinite;
}

ReadAs reading_named(std::string_view name) {
  constexpr std::array<std::string_view, 4> names{"board", "plaintext", "coordinates",
                                                  "sized-coordinates"};
  const auto found = std::ranges::find(names, name);
  if (found == names.end()) {
    throw InputError(
        fmt::format("expected {}, not {}", fmt::join(names, ", "), detail::quote(name)));
  }
  return static_cast<ReadAs>(1 + (found - names.begin()));
}

void check_writable(const std::filesystem::path& path) { detail::AtomicFile::check(path); }

}  // namespace vivace
