#include <fmt/format.h>

#include <filesystem>
#include <optional>
#include <set>
#include <string>

#include "commands/commands.hpp"
#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

namespace fs = std::filesystem;

constexpr Option input_option{"INPUT"};
constexpr Option soup_option{"--soup"};
constexpr Option hashsoup_option{"--hashsoup"};
constexpr Option named_output_option{"--output"};
constexpr Option output_argument{"OUTPUT", "", "The file to write, or - for standard output"};
constexpr Option further_argument{
    .name = "MORE",
    .help = "With several inputs, the last name or -o is a folder to write them in",
    .repeats = true};
constexpr Option target_format_option{"--format"};
constexpr Option crop_option{"--crop", "X,Y,W,H", "First keep only this rectangle, where it is"};
constexpr Option transform_option{
    "--transform", "T",
    "Then turn, with any grid: rotate-90 (clockwise), rotate-180, rotate-270, flip-x, flip-y, "
    "transpose or anti-transpose"};
constexpr Option move_option{"--move", "DX,DY", "Then move east and south"};

/// `--crop`, `--transform` and `--move`, which apply in that order.
class Reshaping {
 public:
  explicit Reshaping(const Arguments& arguments)
      : crop_(arguments.parsed(crop_option, parse_region)),
        transform_(arguments.parsed(transform_option, transform_named)),
        move_(arguments.parsed(move_option, parse_move)),
        options_{memory_bytes_from(arguments)} {}

  void apply(Pattern& pattern) const {
    try {
      pattern = crop_ ? pattern.cropped(*crop_, options_) : pattern;
      pattern = transform_ ? pattern.transformed(*transform_, options_) : pattern;
      pattern = move_ ? pattern.translated(move_->dx, move_->dy, options_) : pattern;
    } catch (const InputError& error) {
      throw off_grid(error);
    }
  }

 private:
  std::optional<Bounds> crop_;
  std::optional<Transform> transform_;
  std::optional<Move> move_;
  AlgebraOptions options_;
};

Options convert_options() {
  return join({Input::options(),
               {output_argument, further_argument, crop_option, transform_option, move_option},
               Output::options(),
               memory_options()});
}

/// The arguments as other commands have them, with OUTPUT as `--output`.
Arguments with_named_output(const Arguments& given) {
  // A soup stands in for INPUT, so the only file that is named is the output.
  const bool is_shifted = (given.has(soup_option) || given.has(hashsoup_option)) &&
                          !given.has(output_argument) && !given.has(named_output_option);
  const Option& path_option = is_shifted ? input_option : output_argument;
  if (given.has(path_option) == given.has(named_output_option)) {
    throw UsageError("give one OUTPUT, as in: vivace convert glider.rle glider.cells");
  }
  Arguments arguments;
  for (const Option& option : convert_options()) {
    for (const std::string& text : given.texts(option)) {
      arguments.add(option.name == path_option.name ? named_output_option : option, text);
    }
  }
  return arguments;
}

void convert_one(const Arguments& arguments) {
  const Input input(arguments, Input::Default::none);
  const Output output(arguments, Output::Default::none);
  const Reshaping reshaping(arguments);
  Document document = input.load();
  reshaping.apply(document.pattern);
  output.write(document.pattern, document.form);
}

/// The arguments for one of several inputs.
Arguments with_paths(const Arguments& given, const std::string& input, const std::string& output) {
  Arguments arguments;
  arguments.add(input_option, input);
  arguments.add(named_output_option, output);
  for (const Option& option : convert_options()) {
    if (option.name.starts_with('-') && !arguments.has(option)) {
      for (const std::string& text : given.texts(option)) {
        arguments.add(option, text);
      }
    }
  }
  return arguments;
}

int convert_into(const fs::path& folder, std::span<const std::string> names,
                 const Arguments& given) {
  const std::optional<Format> format = given.parsed(target_format_option, format_named);
  if (!format) {
    throw UsageError("to write into a folder, add --format, such as --format rle");
  }
  // A wrong option is said once, and not for each file.
  [[maybe_unused]] const Reshaping reshaping(given);
  [[maybe_unused]] const Input input(given, Input::Default::none);
  std::set<fs::path> taken;
  for (const std::string& name : names) {
    taken.insert(fs::weakly_canonical(name));
  }
  return for_each_input(names, [&](const std::string& name) {
    const fs::path file =
        extension_of(name) == "gz" ? fs::path(name).stem() : fs::path(name).filename();
    const fs::path target = folder / fs::path(file).replace_extension(format_name(*format));
    if (!taken.insert(fs::weakly_canonical(target)).second) {
      throw InputError(
          fmt::format("{}: skipped, as {} is also an input, or an earlier one's output", name,
                      target.string()));
    }
    convert_one(with_paths(given, name, target));
  });
}

int convert(const Arguments& given) {
  std::vector<std::string> names;
  for (const Option& option :
       {input_option, output_argument, further_argument, named_output_option}) {
    std::ranges::copy(given.texts(option), std::back_inserter(names));
  }
  if (std::error_code ignored;
      names.size() > 1 && names.back() != "-" && fs::is_directory(names.back(), ignored)) {
    return convert_into(names.back(), std::span(names).first(names.size() - 1), given);
  }
  if (given.has(further_argument)) {
    throw UsageError("with several inputs, OUTPUT must be a folder that exists");
  }
  convert_one(with_named_output(given));
  return exit_status::done;
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Write a pattern in another format, or cut, turned or moved",
          .examples = R"(  vivace convert breeder.lif breeder.rle
  vivace convert xq4_153 - --format cells
  vivace convert board.csv torus.mc.gz --edges wrap
  vivace convert gosper-gun gun.rle --transform rotate-90 --move 100,-20
  vivace convert *.lif folder --format rle)",
          .options = convert_options(),
          .run = convert};
}

}  // namespace vivace::cli
