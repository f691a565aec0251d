// Joins a Scanner to a RowPipeline, and writes the answer in the input's form.
#include <absl/strings/str_replace.h>
#include <fmt/format.h>

#include <cstring>
#include <optional>
#include <utility>

#include "board/row_pipeline.hpp"
#include "format/scanner/scanner.hpp"
#include "rule/family.hpp"
#include "support/text.hpp"
#include "vivace/stream.hpp"

namespace vivace {
namespace detail::format {
namespace {

std::optional<Dialect> asked_dialect(std::optional<Format> format) {
  if (format && !usual_dialect(*format)) {
    throw InputError(fmt::format("a stream is written as json, csv, tsv, txt or cells, not {}",
                                 format_name(*format)));
  }
  return format ? usual_dialect(*format) : std::nullopt;
}

class TextStream {
 public:
  TextStream(const std::filesystem::path& path, const TextStreamOptions& options, Task& task,
             Output& output)
      : options_(options),
        task_(task),
        output_(output),
        name_(printable(path == "-" ? "standard input" : path.string())),
        asked_(asked_dialect(options.format)),
        source_(prompt_source(path, name_, task)),
        input_({std::bind_front(&TextStream::wait_for_input, this)}, task.limit_bytes(), true),
        reader_(input_,
                {.limit_bytes = task.limit_bytes(),
                 .notice = notice_,
                 .replaces_rule = options.stream.rule != Rule(),
                 .alive = options.alive,
                 .read_as = options.read_as},
                std::bind_front(&TextStream::take_row, this)) {}

  void run() {
    try {
      reader_.read_stream();
    } catch (const InputError& error) {
      catch_up();
      throw InputError(fmt::format("{}:{}: {}", name_, input_.line(), error.what()));
    }
    pipeline_->finish();
    output_.put(form().end);
    // The same Ctrl-C may have ended the program that writes the input. Part of a board must not
    // then be taken for the whole board.
    task_.poll_now();
  }

 private:
  [[nodiscard]] Dialect form() const {
    Dialect given = reader_.dialect();
    const std::string generation =
        Integer(given.generation + options_.stream.generations).get_str();
    for (std::string* part : {&given.start, &given.end}) {
      absl::StrReplaceAll({{{&Dialect::generation_mark, 1}, generation}}, part);
    }
    // Whether a list in brackets is JSON is known only at its end.
    const bool keeps = options_.format == reader_.format() && options_.format != Format::json &&
                       is_plain(given, reader_.format());
    return asked_ && !keeps ? *asked_ : given;
  }

  void catch_up() {
    if (pipeline_) {
      pipeline_->drain();
    }
    output_.flush();
  }

  std::size_t wait_for_input(std::span<char> buffer) {
    catch_up();
    return source_.read(buffer);
  }

  void take_row(std::span<const std::uint64_t> words, std::int64_t width) {
    if (!pipeline_) {
      const StreamOptions& stream = options_.stream;
      pipeline_.emplace(width, stream.generations, kernel::CompiledRule::literal(stream.rule),
                        stream.memory_bytes, std::bind_front(&TextStream::write_rows, this));
    }
    std::memcpy(pipeline_->next_row().first, words.data(), words.size_bytes());
    pipeline_->take_row();
  }

  void write_rows(kernel::ConstBitRows rows, std::int64_t count) {
    task_.poll();
    const Dialect text = form();
    // The spelling of a dead or live cell is known only once such a cell has been read.
    if (!writer_ || symbols_ != text.dead + text.alive) {
      writer_.emplace(text);
      symbols_ = text.dead + text.alive;
    }
    for (std::int64_t row = 0; row < count; ++row) {
      if (!std::exchange(is_separated_, false)) {
        output_.put(written_ == 0 ? text.start : text.between_rows);
      }
      output_.put(text.row_start);
      writer_->write(rows.first + row * rows.stride, pipeline_->columns(), output_);
      output_.put(text.row_end);
      // The separator is written now. Otherwise a program that reads whole lines would not see this
      // row until the next row is written.
      if (++written_ < reader_.matrix().row()) {
        output_.put(text.between_rows);
        is_separated_ = true;
      }
    }
  }

  const TextStreamOptions& options_;
  Task& task_;
  Output& output_;
  std::string name_;
  const Notice notice_ = [this](std::string_view message) {
    if (options_.notice) {
      options_.notice(fmt::format("{}: {}", name_, message));
    }
  };
  std::optional<Dialect> asked_;
  ByteSource source_;
  Input input_;
  scanner::Scanner reader_;
  std::optional<board::RowPipeline> pipeline_;
  std::optional<RowWriter> writer_;
  std::string symbols_;
  std::int64_t written_ = 0;
  bool is_separated_ = false;
};

// `write(produce)` is `write_file` or `write_stream`.
bool stream_with(const auto& write, const std::filesystem::path& input,
                 const TextStreamOptions& options, const Control& control) {
  require_forwards(options.stream.generations);
  require_two_state(options.stream.rule, "a stream");
  Task task(control, {.memory_bytes = options.stream.memory_bytes});
  return task.completes(
      [&] { write([&](Output& output) { TextStream(input, options, task, output).run(); }); });
}

}  // namespace
}  // namespace detail::format

bool stream(const std::filesystem::path& input, std::ostream& output,
            const TextStreamOptions& options, const Control& control) {
  const auto write = [&](detail::format::Producer produce) {
    detail::format::write_stream(output, produce);
  };
  return detail::format::stream_with(write, input, options, control);
}

bool stream(const std::filesystem::path& input, const std::filesystem::path& output,
            const TextStreamOptions& options, const Control& control) {
  const auto write = [&](detail::format::Producer produce) {
    detail::format::write_file(output, produce);
  };
  TextStreamOptions named = options;
  named.format = options.format ? options.format : format_of(output);
  return detail::format::stream_with(write, input, named, control);
}

}  // namespace vivace
