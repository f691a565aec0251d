#include "common/output.hpp"

#include <fmt/format.h>

#include <iostream>

#include "common/interrupt.hpp"
#include "common/run_options.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

std::optional<std::string> output_path_from(const Arguments& arguments, Output::Default fallback) {
  const bool prints =
      fallback == Output::Default::standard_output ||
      (fallback == Output::Default::standard_output_unless_json && !arguments.has(json_option));
  return prints && !arguments.has(output_option) ? "-" : arguments.text(output_option);
}

/// Nothing for a device or a pipe, which has no extension to go by.
std::optional<Format> format_by_extension(const std::string& path) {
  const std::optional<Format> format = format_of(path);
  if (!format && !os::is_device(path)) {
    const bool is_picture =
        path.ends_with(".png") || path.ends_with(".gif") || path.ends_with(".html");
    throw UsageError(fmt::format(
        "the extension of '{}' names no format; {}", path,
        is_picture ? "'vivace render' draws pictures" : "use one such as .rle, or add --format"));
  }
  return format;
}

}  // namespace

bool is_same_file(const std::filesystem::path& first, const std::filesystem::path& second) {
  std::error_code ignored;
  return equivalent(first, second, ignored) || absolute(first, ignored).lexically_normal() ==
                                                   absolute(second, ignored).lexically_normal();
}

bool is_matrix(Format format) {
  return format == Format::json || format == Format::csv || format == Format::tsv ||
         format == Format::digits;
}

Options Output::options() { return {output_option, format_option}; }

Output::Output(const Arguments& arguments, Default fallback)
    : Output(arguments, output_path_from(arguments, fallback)) {}

Output::Output(const Arguments& arguments, std::optional<std::string> path)
    : path_(std::move(path)),
      format_(arguments.parsed(format_option, format_named)),
      is_format_asked_(format_.has_value()),
      memory_bytes_(memory_bytes_from(arguments)) {
  if (!path_ && format_) {
    throw UsageError("--format needs an output: add -o FILE, or -o - for standard output");
  }
  if (path_ && !is_standard_output()) {
    check_writable(*path_);
    if (!format_) {
      format_ = format_by_extension(*path_);
    }
  }
}

bool Output::loses_generation() const { return format_ && !keeps_generation(*format_); }

void Output::check(const Document& input) const {
  if (path_) {
    check_form(form_for(input.form), input.pattern);
  }
}

Form Output::form_for(const Form& input_form) const {
  if (format_ && *format_ != input_form.format()) {
    return *format_;
  }
  return is_format_asked_ ? plain(input_form) : input_form;
}

void Output::write(const Pattern& pattern, const Form& input_form, const Control& control) const {
  if (!path_) {
    return;
  }
  const Format format = input_form.format();
  // Someone who pipes a board through the command needs no notice that it holds only cells.
  const bool is_filter = format_.value_or(format) == format && is_standard_output() &&
                         (is_matrix(format) || format == Format::plaintext);
  const SaveOptions options{.form = form_for(input_form),
                            .memory_bytes = memory_bytes_,
                            .notice = is_filter ? Notice() : print_message};
  if (is_standard_output()) {
    vivace::write(pattern, std::cout, options, control);
  } else if (os::is_device(*path_)) {
    save(pattern, *path_, options, control);
  } else {
    // Neither a signal nor a notice to a closed pipe may leave the temporary file behind.
    catch_interrupts();
    const bool was_blocked = os::block_sigpipe(true);
    save(pattern, *path_, options, control);
    os::block_sigpipe(was_blocked);
  }
}

}  // namespace vivace::cli
