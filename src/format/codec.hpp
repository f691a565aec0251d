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

namespace vivace::detail {

/// The habits of an input, which an answer in the same format follows.
struct Dialect {
  /// In the `start` and `end` of a board in text, these stand for those numbers.
  static constexpr char rows_mark = '\1';
  static constexpr char columns_mark = '\2';
  static constexpr char generation_mark = '\3';

  /// Whether a "row" is the coordinates of a live cell.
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
  /// What a line above the board, or a JSON object, says that it is.
  Integer generation{};
  /// The symbols for a board that `dead` and `alive` would leave in doubt, and the caller's choice
  /// of the live one.
  std::array<std::string, 2> plain_symbols{};
  std::string chosen{};
  /// Whether it is a drawing or a list with nothing to say how far the cells may spread.
  bool is_bare = false;
};

/// The usual Dialect of a matrix in text, or of plaintext. Nothing for other formats.
std::optional<Dialect> usual_dialect(Format format);

/// As Form::plain would leave it.
bool is_plain(const Dialect& dialect, Format format);

/// The dead symbol of Golly's plaintext, and then the live ones.
constexpr std::string_view plaintext_symbols = ".O*oXx#@";

/// What the caller allows a reader or writer.
struct Context {
  std::size_t limit_bytes;
  absl::FunctionRef<void(std::string_view message)> notice;
  /// The rule that an input names is not going to be used.
  bool replaces_rule = false;
  /// As in LoadOptions.
  std::string_view alive{};
  /// The states of the rule that replaces the input's, which cells have if they name no rule.
  int states = 2;
  std::span<const std::filesystem::path> rule_folders{};
  ReadAs read_as = ReadAs::automatic;
};

struct Reading {
  PatternData data;
  std::optional<Dialect> dialect{};
  /// Whether this input is a matrix, although its format can hold a grid.
  bool is_board = false;
  /// The format to answer in, if it is not the reader's own.
  std::optional<Format> format{};
};

/// What a format says of the world around its cells.
enum class Holds : std::uint8_t {
  rule_and_grid,
  cells,  ///< On the infinite plane.
  board,  ///< A rectangle, which has dead edges by default.
};

struct Codec {
  Format format;
  std::string_view name;
  /// Its value of Format, where that is spelled otherwise. Users may type either.
  std::string_view long_name{};
  /// In lower case, with the dot; unused ones are empty.
  std::array<std::string_view, 3> extensions;
  Holds holds;
  bool keeps_generation = false;
  /// Whether it is recognised by its first bytes, and read with its line ends unchanged.
  bool is_binary = false;
  bool takes_alive = false;
  bool holds_states = false;

  /// Whether text that begins with `head` is in this format. Null, with `read`, for the matrices
  /// that `scanner_codec` reads.
  bool (*recognizes)(std::string_view head) = nullptr;

  /// Errors give only the cause. The caller adds the file's name and the line of the cursor.
  Reading (*read)(Input& input, const Context& context) = nullptr;

  /// Refuses a pattern before it puts anything. `dialect` is null for the format's usual one.
  /// Null if the format is only read; `format` is then the one to answer in.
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
extern const Codec scanner_codec;
extern const Codec tsv_codec;

}  // namespace vivace::detail
