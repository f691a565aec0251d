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
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

namespace fs = std::filesystem;

constexpr Option output_argument{"OUTPUT", "", "Write this file, or standard output for -."};
constexpr Option further_argument{
    .name = "MORE",
    .help = "With several inputs, the last name or -o is a folder to write them in.",
    .repeats = true};
constexpr Option crop_option{"--crop", "X,Y,W,H",
                             "First keep only the cells in this rectangle, in their places."};
constexpr Option transform_option{"--transform", "T",
                                  "Then turn the pattern and its grid: rotate-90 (clockwise), "
                                  "rotate-180, rotate-270, flip-x, flip-y, "
                                  "transpose or anti-transpose."};
constexpr Option move_option{"--move", "DX,DY",
                             "Then move the pattern DX cells east and DY south."};

/// `--crop`, `--transform` and `--move`, which apply in that order.
class Reshaping {
 public:
  explicit Reshaping(const Arguments& arguments)
      : crop_(arguments.parsed(crop_option, parse_region)),
        transform_(arguments.parsed(transform_option, transform_named)),
        move_(arguments.parsed(move_option, parse_move)),
        options_{memory_bytes_from(arguments)} {}

  void apply(Pattern& pattern, Job& job) const {
    try {
      pattern = crop_ ? pattern.cropped(*crop_, options_, job.control()) : pattern;
      pattern = transform_ ? pattern.transformed(*transform_, options_, job.control()) : pattern;
      pattern = move_ ? pattern.translated(move_->dx, move_->dy, options_, job.control()) : pattern;
    } catch (const InputError& error) {
      throw InputError(fmt::format("{}{}", error.what(), how_to_leave_grid));
    }
  }

 private:
  std::optional<Bounds> crop_;
  std::optional<Transform> transform_;
  std::optional<Move> move_;
  AlgebraOptions options_;
};

int convert_one(const Input& input, const Reshaping& reshaping, const Output& output, Job& job) {
  Document document = input.load(job.reading_control());
  reshaping.apply(document.pattern, job);
  output.write(document.pattern, document.form, job.control());
  return exit_status::done;
}

int convert_into(const fs::path& folder, std::span<const std::string> names,
                 const Arguments& arguments, Job& job) {
  const std::optional<Format> format = arguments.parsed(format_option, format_named);
  if (!format) {
    throw UsageError("to write into a folder, add --format, such as --format rle");
  }
  const Reshaping reshaping(arguments);
  const Input first(arguments, Input::Default::none);
  std::set<fs::path> taken;
  for (const std::string& name : names) {
    taken.insert(fs::weakly_canonical(name));
  }
  return for_each_input(names, job, [&](const std::string& name) {
    const fs::path file =
        extension_of(name) == "gz" ? fs::path(name).stem() : fs::path(name).filename();
    const fs::path target = folder / fs::path(file).replace_extension(format_name(*format));
    if (!taken.insert(fs::weakly_canonical(target)).second) {
      throw InputError(
          fmt::format("{}: skipped, as {} is also an input, or an earlier one's output", name,
                      target.string()));
    }
    return convert_one(first.named(name), reshaping, Output(arguments, target.string()), job);
  });
}

int convert(const Arguments& arguments) {
  Job job(arguments);
  std::vector<std::string> names;
  for (const Option& option : {input_argument, output_argument, further_argument, output_option}) {
    std::ranges::copy(arguments.texts(option), std::back_inserter(names));
  }
  if (std::error_code ignored;
      names.size() > 1 && names.back() != "-" && fs::is_directory(names.back(), ignored)) {
    return convert_into(names.back(), std::span(names).first(names.size() - 1), arguments, job);
  }
  if (arguments.has(further_argument)) {
    throw UsageError("with several inputs, OUTPUT must be a folder that exists");
  }
  // A soup stands in for INPUT, so a single name beside a soup is the output.
  const bool is_input_the_output = names.size() == 1 && arguments.has(input_argument) &&
                                   (arguments.has(soup_option) || arguments.has(hashsoup_option));
  if (!is_input_the_output && arguments.has(output_argument) == arguments.has(output_option)) {
    throw UsageError("give one OUTPUT, as in: vivace convert glider.rle glider.cells");
  }
  const Input input(is_input_the_output ? arguments.without(input_argument) : arguments,
                    Input::Default::none);
  const Output output(arguments, names.back());
  return convert_one(input, Reshaping(arguments), output, job);
}

}  // namespace

Command convert_command() {
  return {.name = "convert",
          .summary = "Write a pattern in another format, or crop, turn or move it.",
          .examples = R"(  vivace convert breeder.lif breeder.rle
  vivace convert xq4_153 - --format cells
  vivace convert board.csv torus.mc.gz --edges wrap
  vivace convert gosper-gun gun.rle --transform rotate-90 --move 100,-20
  vivace convert *.lif folder --format rle)",
          .options =
              join({Input::options(),
                    {output_argument, further_argument, crop_option, transform_option, move_option},
                    Output::options(),
                    {time_limit_option, memory_option}}),
          .run = convert};
}

}  // namespace vivace::cli
