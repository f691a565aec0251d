// A matrix as a JSON array of rows. A cell is 0 or 1 in any spelling, or false or true.
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <nlohmann/json.hpp>
#include <string>
#include <utility>

#include "format/codec.hpp"
#include "format/matrix.hpp"
#include "format/pasted_list.hpp"
#include "support/memory.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

using Json = nlohmann::json;

/// Feeds nlohmann's parser, and takes its events.
class JsonReader final : public Json::json_sax_t {
 public:
  JsonReader(Input& input, std::size_t limit_bytes)
      : input_(&input), limit_bytes_(limit_bytes), matrix_(limit_bytes) {}

  Reading read() {
    input_->skip_space();
    const std::size_t code = opening_length(input_->peek_line());
    input_->skip(code);
    // Not strict, since a Markdown fence may follow.
    Json::sax_parse(Iterator{this}, Iterator{this}, this, Json::input_format_t::json, false);
    catch_up();
    input_->skip(code == 0 ? 0 : closing_length(input_->look_ahead(longest_closing)));
    input_->skip_space();
    skip_comment();
    input_->skip_space();
    if (input_->peek() != Input::end && !is_fence(input_->peek_line())) {
      throw InputError(fmt::format("unexpected {} after the matrix", quote(input_->peek_line())));
    }
    Reading reading{matrix_.finish()};
    if (has_booleans_ && !has_numbers_) {
      reading.dialect = Dialect{.dead = "false", .alive = "true"};
    }
    return reading;
  }

  bool boolean(bool value) override {
    has_booleans_ = true;
    return cell(value);
  }
  bool number_integer(std::int64_t value) override { return integer(value); }
  bool number_unsigned(std::uint64_t value) override { return integer(value); }
  bool number_float(double value, const std::string& text) override {
    return value == 0 || value == 1 ? number(value == 1) : reject(quote(text));
  }
  bool null() override { return reject("null"); }
  bool string(std::string& /*text*/) override { return reject("a string in quotes"); }
  bool binary(Json::binary_t& /*bytes*/) override { return reject("binary data"); }
  bool start_object(std::size_t /*size*/) override { return reject("an object"); }
  bool key(std::string& /*name*/) override { return reject("an object"); }
  bool end_object() override { return reject("an object"); }

  bool start_array(std::size_t /*size*/) override {
    if (depth_ == cell_depth) {
      return reject("an array");
    }
    ++depth_;
    return true;
  }

  bool end_array() override {
    if (depth_-- == cell_depth) {
      matrix_.end_row();
    }
    return true;
  }

  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const Json::exception& /*error*/) override {
    std::string cause = "invalid JSON at " + quote(word_ + std::string(input_->peek_line()));
    if (input_->peek() == Input::end) {
      cause = "the matrix is truncated: a ']' is missing";
    } else if (input_->peek_line().starts_with("...")) {
      cause = "cells were left out at '...'; NumPy's savetxt writes them all";
    }
    throw InputError(fmt::format("row {}, column {}: {}", matrix_.row(), matrix_.column(), cause));
  }

 private:
  static constexpr int cell_depth = 2;
  static constexpr std::size_t longest_closing = 256;
  static constexpr std::size_t longest_word = 16;

  /// The cursor stays on the byte last read until another is wanted, so errors name its line.
  struct Iterator {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = char;

    char operator*() const {
      return reader->mender_.show(static_cast<char>(reader->input_->peek()));
    }
    Iterator& operator++() {
      reader->behind_ = true;
      return *this;
    }
    bool operator==(const Iterator& /*end*/) const {
      reader->catch_up();
      return reader->input_->peek() == Input::end;
    }

    JsonReader* reader;
  };

  void catch_up() {
    if (std::exchange(behind_, false) && mender_.take(static_cast<char>(input_->peek()))) {
      const auto byte = static_cast<char>(input_->get());
      if (!absl::ascii_isalpha(byte)) {
        word_.clear();
      } else if (word_.size() < longest_word) {
        word_ += byte;
      }
      if (mender_.is_between_values()) {
        skip_comment();
      }
      // The parser keeps all that it has read since the last number, in up to two growing arrays.
      if (++bytes_since_number_ > limit_bytes_ / 4) {
        throw_out_of_memory(limit_bytes_);
      }
    }
  }

  void skip_comment() {
    while (input_->peek() == '#' || (input_->peek() == '/' && input_->look_ahead(2) == "//")) {
      input_->skip_line();
    }
  }

  bool integer(auto value) {
    return value == 0 || value == 1 ? number(value == 1) : reject(std::to_string(value));
  }

  bool number(bool alive) {
    has_numbers_ = true;
    bytes_since_number_ = 0;
    return cell(alive);
  }

  bool cell(bool alive) {
    if (depth_ != cell_depth) {
      return reject("a single cell");
    }
    matrix_.add_cell(alive);
    return true;
  }

  [[noreturn]] bool reject(std::string_view what) const {
    if (depth_ == cell_depth) {
      matrix_.reject_cell(what);
    }
    throw InputError(fmt::format(
        "row {} must be an array, not {}; a matrix looks like [[0,1],[1,0]]", matrix_.row(), what));
  }

  Input* input_;
  std::size_t limit_bytes_;
  MatrixBuilder matrix_;
  Mender mender_;
  std::string word_;  // The letters just before the cursor, for messages.
  std::size_t bytes_since_number_ = 0;
  int depth_ = 0;
  bool behind_ = false;
  bool has_booleans_ = false;
  bool has_numbers_ = false;
};

bool recognizes_json(std::string_view head) {
  head = trim(head);
  head.remove_prefix(opening_length(head.substr(0, head.find('\n'))));
  // Macrocell's `[M2]` and a forum's `[code]` begin with a bracket too.
  return head.starts_with('[') && !head.starts_with("[M") && !starts_with_any_case(head, "[code");
}

Reading read_json(Input& input, const Context& context) {
  return JsonReader(input, context.limit_bytes).read();
}

void write_json(const Pattern& pattern, const Dialect* dialect, Output& output,
                const Context& context) {
  constexpr MatrixLayout layout{
      .start = "[", .row_start = "[", .row_end = "]", .between_rows = ",", .end = "]\n"};
  write_matrix(pattern, layout, dialect != nullptr ? *dialect : Dialect(), output, context);
}

}  // namespace

const Codec json_codec{.format = Format::json,
                       .name = "json",
                       .extensions = {".json"},
                       .holds = Holds::board,
                       .recognizes = recognizes_json,
                       .read = read_json,
                       .write = write_json};

}  // namespace vivace::detail
