// NumPy's `.npy`: a signature, a Python dictionary that gives the type and shape, and the values.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <memory>
#include <string>
#include <vector>

#include "format/live_color.hpp"
#include "format/matrix.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail::format {
namespace {

constexpr std::string_view npy_signature = "\x93NUMPY";

// NumPy pads the header to a multiple of this.
constexpr std::size_t header_alignment = 64;

std::uint64_t number_in(std::string_view bytes, bool is_big_endian = false) {
  std::uint64_t value = 0;
  for (std::size_t index = 0; index < bytes.size(); ++index) {
    value = value << 8U |
            static_cast<unsigned char>(bytes[is_big_endian ? index : bytes.size() - 1 - index]);
  }
  return value;
}

std::string_view take_bytes(Input& input, std::size_t count) {
  const std::string_view bytes = input.look_ahead(count);
  if (bytes.size() < count) {
    throw InputError("the .npy file is truncated");
  }
  input.skip(count);
  return bytes;
}

// What lies between `open` and `close`, after a key.
std::string_view value_of(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t start = header.find(open, colon);
  const std::size_t end = start == npos ? npos : header.find(close, start + 1);
  if (end == npos) {
    throw InputError(fmt::format("the .npy header has no {}", key));
  }
  return header.substr(start + 1, end - start - 1);
}

// How numbers are stored in a type such as `<i8`.
class ValueType {
 public:
  explicit ValueType(std::string_view name) {
    const bool is_plain = name.size() == 3 && std::string_view("1248").find(name[2]) != npos;
    const char kind = is_plain ? name[1] : '?';
    if (std::string_view("biuf").find(kind) == npos || (kind == 'f' && name[2] == '1')) {
      throw InputError(
          fmt::format("the array holds {}, not bools, or numbers of up to 64 bits", quote(name)));
    }
    bytes_ = name[2] - '0';
    is_big_endian_ = name[0] == '>';
    is_bool_ = kind == 'b';
    is_float_ = kind == 'f';
    is_signed_ = kind == 'i';
  }

  // Nothing unless it is a whole number from 0 up to `states`.
  std::optional<int> take_state(Input& input, int states) const {
    const std::uint64_t bits = number_in(take_bytes(input, bytes_), is_big_endian_);
    if (is_bool_ || bits == 0) {
      return bits != 0 ? 1 : 0;
    }
    const bool is_negative = is_signed_ && bits >> (8 * bytes_ - 1) != 0;
    const double value = is_float_ ? float_in(bits) : static_cast<double>(bits);
    const bool is_state =
        !is_negative && value >= 0 && value < states && value == static_cast<int>(value);
    return is_state ? std::optional(static_cast<int>(value)) : std::nullopt;
  }

 private:
  [[nodiscard]] double float_in(std::uint64_t bits) const {
    if (bytes_ == 2) {  // Its fields go to the top of a float's, whose bias is 112 more.
      return std::bit_cast<float>(
                 static_cast<std::uint32_t>((bits & 0x8000U) << 16U | (bits & 0x7fffU) << 13U)) *
             0x1p112;
    }
    return bytes_ == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                       : std::bit_cast<double>(bits);
  }

  std::size_t bytes_;
  bool is_big_endian_;
  bool is_bool_;
  bool is_float_;
  bool is_signed_;
};

std::vector<std::int64_t> sides_in(std::string_view shape) {
  std::vector<std::int64_t> sides;
  for (std::size_t start = 0; (start = shape.find_first_of("0123456789", start)) != npos;) {
    std::int64_t& side = sides.emplace_back(INT64_MAX);
    start =
        std::from_chars(shape.data() + start, shape.data() + shape.size(), side).ptr - shape.data();
  }
  if (sides.size() != 2) {
    throw InputError(fmt::format("a board has rows and columns, but the array has the shape {}",
                                 quote(fmt::format("({})", shape))));
  }
  return sides;
}

// Under a two-state rule an array may be a picture's, with 255 for white.
class CellReader {
 public:
  CellReader(const ValueType& type, int states) : type_(type), states_(states) {}

  int take(Input& input, std::int64_t row, std::int64_t column) {
    const std::optional<int> cell = type_.take_state(input, states_ > 2 ? states_ : white + 1);
    if (cell && live_value_ == 0 && (*cell == 1 || *cell == white)) {
      live_value_ = *cell;
    }
    if (cell && (states_ > 2 || *cell == 0 || *cell == live_value_)) {
      return *cell;
    }
    throw InputError(fmt::format(
        "row {}, column {}: a cell must be {}", row, column,
        states_ > 2
            ? fmt::format("from 0 to {}", states_ - 1)
            : fmt::format("0 or {}; for more states, name their rule with the option 'rule'",
                          std::max(live_value_, 1))));
  }

  [[nodiscard]] bool is_picture() const { return states_ == 2 && live_value_ == white; }

 private:
  static constexpr int white = 255;

  ValueType type_;
  int states_;
  int live_value_ = 0;
};

Reading read_npy(Input& input, const Context& context) {
  const bool is_first_version =
      take_bytes(input, npy_signature.size() + 2)[npy_signature.size()] == 1;
  const std::size_t length = number_in(take_bytes(input, is_first_version ? 2 : 4));
  const std::string header(take_bytes(input, std::min(length, Input::head_bytes)));
  if (trim(value_of(header, "descr", ':', '\'')).starts_with('[')) {
    throw InputError("the array holds records, not bools, integers or floats");
  }
  const ValueType type(value_of(header, "descr", '\'', '\''));
  const std::vector<std::int64_t> sides = sides_in(value_of(header, "shape", '(', ')'));
  const bool is_by_columns = trim(value_of(header, "fortran_order", ':', 'e')) == "Tru";
  const std::shared_ptr<BitGrid> grid = empty_board(sides[1], sides[0], context);
  const bool has_states = context.states > 2;
  require_memory(has_states ? 2.0 * static_cast<double>(sides[0] * sides[1]) : 0,
                 context.limit_bytes, "the board");
  Matrix<std::uint8_t> states(has_states ? sides[0] : 0, sides[1]);
  CellReader cells(type, context.states);
  const std::int64_t inner = sides[is_by_columns ? 0 : 1];
  for (std::int64_t line = 0; inner > 0 && line < sides[is_by_columns ? 1 : 0]; ++line) {
    for (std::int64_t place = 0; place < inner; ++place) {
      const auto [row, column] = is_by_columns ? std::pair(place, line) : std::pair(line, place);
      const int cell = cells.take(input, row, column);
      if (has_states) {
        states[row][column] = static_cast<std::uint8_t>(cell);
      } else {
        grid->set(column, row, cell != 0);
      }
    }
  }
  if (input.peek() != Input::end) {
    throw InputError("more follows the array, such as a second one; give each a file of its own");
  }
  if (has_states && !context.alive.empty()) {
    throw InputError(
        "an array of states says which cells are alive, so the option 'alive' has no use");
  }
  if (cells.is_picture() || !context.alive.empty()) {
    settle_colors(
        *grid, {.set = {"white"}, .unset = {"black"}, .is_set_lighter = true, .is_set_usual = true},
        context);
  }
  return {has_states
              ? board_of(std::as_const(states).view(), context.states, context.limit_bytes / 2)
              : board_of(grid)};
}

void write_npy(const Pattern& pattern, const Dialect* /*dialect*/, Output& output,
               const Context& context) {
  const Bounds frame = pattern.frame();
  std::string header =
      fmt::format("{{'descr': '|u1', 'fortran_order': False, 'shape': ({}, {}), }}",
                  describe_count(frame.height), describe_count(frame.width));
  constexpr std::size_t preamble = npy_signature.size() + 4;
  header.resize(2 * header_alignment - preamble - 1, ' ');
  const std::string start = fmt::format("{}{}{}{}{}{}\n", npy_signature, '\1', '\0',
                                        static_cast<char>(header.size() + 1), '\0', header);
  write_matrix(
      pattern,
      {.dead = std::string(1, '\0'), .alive = "\1", .separator = "", .start = start, .row_end = ""},
      output, context);
}

}  // namespace

const Codec npy_codec{
    .format = Format::npy,
    .name = "npy",
    .extensions = {".npy"},
    .holds = Holds::board,
    .is_binary = true,
    .takes_alive = true,
    .holds_states = true,
    .recognizes = [](std::string_view head) { return head.starts_with(npy_signature); },
    .read = read_npy,
    .write = write_npy};

}  // namespace vivace::detail::format
