#include "format/scanner/json.hpp"

#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "format/scanner/heading.hpp"
#include "format/scanner/line.hpp"
#include "format/scanner/opening.hpp"
#include "support/memory.hpp"

namespace vivace::detail {
namespace {

/// Gives the parser the bytes ahead of the cursor, and counts them. The default one is the end.
struct ByteAhead {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = char;

  char operator*() const { return input->buffered()[*count]; }
  ByteAhead& operator++() {
    ++*count;
    return *this;
  }
  bool operator==(const ByteAhead& /*end*/) const { return !input->has_byte(*count); }

  Input* input = nullptr;
  std::size_t* count = nullptr;
};

class JsonReader final : public nlohmann::json::json_sax_t {
 public:
  JsonReader(Input& input, RowReader& rows, const Context& context)
      : input_(input), rows_(rows), context_(context) {}

  bool read() {
    is_object_ = input_.peek() == '{';
    if (!nlohmann::json::sax_parse(ByteAhead{&input_, &taken_}, ByteAhead(), this,
                                   nlohmann::json::input_format_t::json, false) ||
        (!is_object_ && !has_matrix_)) {
      return false;
    }
    if (!has_matrix_) {
      throw InputError("no member of the object is a matrix, such as [[0,1],[1,0]]");
    }
    keep_text(taken_);
    if (has_other_members_) {
      context_.notice("only the object's matrix is read; its other members have no effect");
    }
    return true;
  }

  bool null() override { return value(); }
  bool boolean(bool /*value*/) override { return value(); }
  bool number_integer(number_integer_t /*value*/) override { return value(); }
  bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return value(); }
  bool binary(binary_t& /*value*/) override { return false; }

  bool number_unsigned(number_unsigned_t number) override {
    if (depth_ != 1 || key_ != "generation" || input_.is_endless()) {
      return value();
    }
    // The parser has taken the byte after the number too.
    const std::size_t digits = std::to_string(number).size();
    keep_text(taken_ - digits - 1) += Dialect::generation_mark;
    skip(digits);
    rows_.layout().generation = Integer(std::to_string(number));
    return true;
  }

  bool string(string_t& text) override {
    if (depth_ == 1 && key_ == "rule") {
      require_no_other_rule("rule: " + text, context_);
      return true;
    }
    if (is_first_ && !is_in_matrix() && is_row(text)) {
      begin_matrix(depth_ + 1);
    }
    if (depth_ + 1 != row_depth_ || rows_.layout().row_start.starts_with('[')) {
      return value();
    }
    begin_row(input_.buffered().find('"'), "\"", "\"");
    rows_.add_string(text);
    skip(taken_);
    return true;
  }

  bool start_object(std::size_t /*size*/) override {
    is_first_ = false;
    ++depth_;
    return is_object_ && !is_in_matrix();
  }

  bool key(string_t& name) override {
    key_ = absl::AsciiStrToLower(name);
    return true;
  }

  bool end_object() override {
    --depth_;
    return true;
  }

  bool start_array(std::size_t /*size*/) override {
    if (is_first_ && !is_in_matrix()) {
      begin_matrix(depth_ + 1);
    }
    is_first_ = true;
    row_start_ = taken_ - 1;
    if (++depth_ > row_depth_ && is_in_matrix()) {
      throw InputError(
          fmt::format("row {}: a cell must be 0 or 1, not an array", rows_.matrix().row()));
    }
    return depth_ != row_depth_ || rows_.layout().row_start != "\"";
  }

  bool end_array() override {
    if (depth_ == row_depth_) {
      end_row();
    } else if (depth_ == 1 && !has_matrix_) {
      rows_.layout().start += '[';  // It has no rows.
      has_matrix_ = true;
      skip(1);
    }
    is_first_ = false;
    row_depth_ = depth_-- < row_depth_ ? 0 : row_depth_;
    return true;
  }

  bool parse_error(std::size_t /*place*/, const std::string& token,
                   const nlohmann::json::exception& /*error*/) override {
    if (is_object_ && (has_matrix_ || has_other_members_)) {
      input_.skip(std::min(taken_, input_.buffered().size()));
      throw InputError(token.empty() || input_.peek() == Input::end
                           ? "the object is truncated, or is not valid JSON"
                           : "the object is not valid JSON at " + quote(token));
    }
    return false;
  }

 private:
  [[nodiscard]] bool is_in_matrix() const { return row_depth_ != 0; }

  [[nodiscard]] bool is_row(std::string_view text) const {
    const Line line = Line::of(text, context_);
    return is_object_ ? line.width > 1 && line.is_cells(context_) && is_pair(line.symbols, context_)
                      : line.fields != 1;
  }

  /// Anything but a row. The cells of one are read from its text, which has their spelling.
  bool value() {
    is_first_ = false;
    has_other_members_ = has_other_members_ || !is_in_matrix();
    if (is_object_ && depth_ + 1 == row_depth_) {
      throw InputError(fmt::format("row {} must be an array", rows_.matrix().row()));
    }
    if (!is_in_matrix() && taken_ > Input::head_bytes) {
      throw LimitError("the text around the rows is over the limit of " +
                       describe_bytes(Input::head_bytes));
    }
    return is_object_ || depth_ == row_depth_;
  }

  void begin_matrix(int row_depth) {
    if (std::exchange(has_matrix_, true)) {
      skip(taken_);
      throw InputError("the object has a second matrix; keep only the board");
    }
    row_depth_ = row_depth;
  }

  /// Leaves the cursor on the row, so that an error names the line where that begins.
  void begin_row(std::size_t start, std::string_view row_start, std::string_view row_end) {
    rows_.note_layout(input_.buffered().substr(0, start), row_start, row_end);
    skip(start);
    is_first_ = false;
  }

  void end_row() {
    const std::string_view text = input_.buffered().substr(row_start_, taken_ - row_start_ - 1);
    const std::string_view opening = text.substr(0, text.find_first_not_of(white_space, 1));
    const std::string_view row = text.substr(opening.size());
    begin_row(row_start_, opening,
              std::string(row.substr(row.find_last_not_of(white_space) + 1)) + ']');
    if (row.find('\\') == npos) {
      rows_.add_row(row, {.separator = list_separator});
    } else {
      const std::string plain = nlohmann::json::parse(fmt::format("[{}]", row)).dump();
      rows_.add_row(plain.substr(1, plain.size() - 2), {.separator = list_separator});
    }
    skip(taken_);
    // Rows that differ from this one only in their digits are as valid, and far quicker to take.
    if (rows_.matrix().row() > 1) {
      rows_.add_like_rows(input_, rows_.layout().between_rows + rows_.layout().row_start, "]");
    }
  }

  /// Moves text that is outside the matrix to the layout.
  std::string& keep_text(std::size_t count) {
    std::string& text = has_matrix_ ? rows_.layout().end : rows_.layout().start;
    text += printable_lines(input_.buffered().substr(0, count));
    skip(count);
    return text;
  }

  void skip(std::size_t count) {
    input_.skip(count);
    taken_ -= count;
  }

  Input& input_;
  RowReader& rows_;
  const Context& context_;
  std::size_t taken_ = 0;  // How far the parser is beyond the cursor.
  std::size_t row_start_ = 0;
  int depth_ = 0;
  int row_depth_ = 0;  // The depth within a row, or 0 outside the matrix.
  std::string key_;
  bool is_object_ = false;
  bool is_first_ = false;  // Whether an array has just begun.
  bool has_matrix_ = false;
  bool has_other_members_ = false;
};

}  // namespace

bool read_json(Input& input, RowReader& rows, const Context& context) {
  return is_among(input.peek(), "[{") && JsonReader(input, rows, context).read();
}

}  // namespace vivace::detail
