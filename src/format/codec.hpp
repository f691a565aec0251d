// What a format provides. A new format is a file that defines a Codec, a value of Format, and a
// line in the table of io.cpp.
#pragma once

#include <absl/functional/function_ref.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "format/input.hpp"
#include "format/output.hpp"
#include "pattern/pattern_data.hpp"
#include "vivace/io.hpp"

namespace vivace::detail::format {

/// How an input was written: its symbols, separators and surrounding text. Output in the same
/// format is written in the same way.
struct Dialect {
  /// In `start` and `end`, these bytes stand for the number of rows, the number of columns and the
  /// generation.
  static constexpr char rows_mark = '\1';
  static constexpr char columns_mark = '\2';
  static constexpr char generation_mark = '\3';

  /// Whether each "row" is the coordinates of a live cell, and in which order.
  enum class Pairs : std::uint8_t { none, x_first, y_first };

  std::string dead = "0";
  std::string alive = "1";
  std::string separator = ",";
  std::string start{};
  std::string row_start{};
  std::string row_end = "\n";
  std::string between_rows{};
  std::string end{};
  Pairs pairs = Pairs::none;
  /// The titles and comments, which a file keeps above the board.
  std::string remarks{};
  /// The heading of a list of coordinates.
  std::string labels{};
  /// The line above and below a framed board of `columns` cells.
  std::string border{};
  std::int64_t columns = 0;
  /// The generation that a line above the board, or a JSON object, states.
  Integer generation{};
  /// Dead and live symbols to write instead if a board in `dead` and `alive` could not be read back
  /// without doubt. `chosen` is the live symbol that the caller named, if any.
  std::array<std::string, 2> plain_symbols{};
  std::string chosen{};
  /// Whether the input is a drawing or a list of cells that states no size, so that it has no
  /// edges.
  bool is_bare = false;
};

/// The usual Dialect of a matrix in text, or of plaintext. Nothing for other formats.
std::optional<Dialect> usual_dialect(Format format);

/// Whether `plain(form)` would keep this dialect.
bool is_plain(const Dialect& dialect, Format format);

/// The dead symbol of Golly's plaintext, and then the live ones.
constexpr std::string_view plaintext_symbols = ".O*oXx#@";

/// The caller's limits and options, for a reader or a writer.
struct Context {
  std::size_t limit_bytes;
  absl::FunctionRef<void(std::string_view message)> notice;
  /// Whether the caller has chosen a rule, so that the input's own rule will not be used.
  bool replaces_rule = false;
  /// As in LoadOptions.
  std::string_view alive{};
  /// The number of states of the caller's rule. An input that names no rule may use all of them.
  int states = 2;
  std::span<const std::filesystem::path> rule_folders{};
  ReadAs read_as = ReadAs::automatic;
  /// Whether the caller has chosen the edges, or a rule with a grid.
  bool replaces_edges = false;
};

struct Reading {
  PatternData data;
  std::optional<Dialect> dialect{};
  /// Whether this input is a board with edges, although its format does not always hold one.
  bool is_board = false;
  /// The format for the output, if it is not the reader's own.
  std::optional<Format> format{};
};

/// What a format stores besides its cells.
enum class Holds : std::uint8_t {
  rule_and_grid,
  cells,  ///< Only cells, on the infinite plane.
  board,  ///< A rectangle, which has dead edges by default.
};

struct Codec {
  Format format;
  std::string_view name;
  /// The name of its Format value, if that differs from `name`. Users may type either.
  std::string_view long_name{};
  /// In lower case, with the dot; unused ones are empty.
  std::array<std::string_view, 3> extensions;
  Holds holds;
  bool keeps_generation = false;
  /// Whether it is recognised by its first bytes, and read with its line ends unchanged.
  bool is_binary = false;
  bool takes_alive = false;
  bool holds_states = false;

  /// Whether text that begins with `head` is in this format. This and `read` are null for the
  /// matrix formats, which the scanner reads.
  bool (*recognizes)(std::string_view head) = nullptr;

  /// An error's message gives only the cause. The caller adds the file's name and the cursor's
  /// line.
  Reading (*read)(Input& input, const Context& context) = nullptr;

  /// If it cannot write the pattern, it throws before writing anything. A null `dialect` means the
  /// format's usual one. This is null if the format can only be read; `format` then names the
  /// format to write instead.
  void (*write)(const Pattern& pattern, const Dialect* dialect, Output& output,
                const Context& context);
};

/// Whether a file that begins with `head` is in a binary format.
bool is_binary_format(std::string_view head);

/// Recognises the format, and reads it. `name` is for messages.
Document read_document(ByteSource source, const std::string& name, const LoadOptions& options);

extern const Codec apgcode_codec;
extern const Codec csv_codec;
extern const Codec digits_codec;
extern const Codec json_codec;
extern const Codec life_codec;
extern const Codec macrocell_codec;
extern const Codec mcell_codec;
extern const Codec npy_codec;
extern const Codec pbm_codec;
extern const Codec pgm_codec;
extern const Codec plaintext_codec;
extern const Codec png_codec;
extern const Codec rle_codec;
namespace scanner {
extern const Codec board_codec;
}
extern const Codec tsv_codec;

}  // namespace vivace::detail::format
