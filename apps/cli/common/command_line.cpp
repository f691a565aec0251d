// CLI11 is slow to compile and to lint, so this is the only file that includes it.
#include "common/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <span>

#include "vivace/version.hpp"

namespace vivace::cli {
namespace {

// Fits the longest option, `--edges dead|wrap|infinite`.
constexpr std::size_t help_column = 30;

void add_option(CLI::App& app, const Option& option) {
  std::string names(option.name);
  if (!option.short_name.empty()) {
    names = fmt::format("{},{}", option.short_name, option.name);
  }
  CLI::Option* added = option.is_flag()
                           ? app.add_flag(names)->disable_flag_override()
                           : app.add_option(names)->type_name(std::string(option.value_name));
  added->description(std::string(option.help));
  if (option.repeats && !option.is_positional()) {
    added->take_all();
  } else if (option.repeats) {
    added->expected(1, -1)->allow_extra_args();
  }
}

void add_command(CLI::App& app, const Command& command, std::span<const char* const> words) {
  CLI::App* added = app.add_subcommand(std::string(command.name), std::string(command.summary));
  added->group("Commands");
  // Adding the options of every command would take a quarter of a short run's time.
  if (std::ranges::find(words, command.name) == words.end()) {
    return;
  }
  for (const Option& option : command.options) {
    add_option(*added, option);
  }
}

/// The number of words that CLI11 is to parse. It would mix those after `--` with the others.
int words_before_program(const CommandTable& program, int argc, const char* const* argv) {
  const auto takes_program = [&](const Command& command) {
    return argc > 1 && command.name == argv[1] &&
           std::ranges::any_of(command.options, &Option::follows_dashes);
  };
  return std::ranges::any_of(program.commands, takes_program)
             ? static_cast<int>(std::find(argv, argv + argc, std::string_view("--")) - argv)
             : argc;
}

Arguments arguments_of(const CLI::App& parsed, const Command& command,
                       const std::vector<std::string>& after_dashes) {
  Arguments arguments;
  for (const Option& option : command.options) {
    const CLI::Option* given = parsed.get_option(std::string(option.name));
    for (const std::string& text : option.follows_dashes ? after_dashes : given->results()) {
      arguments.add(option, text);
    }
  }
  return arguments;
}

std::string command_names(const CommandTable& program) {
  std::string names;
  for (const Command& command : program.commands) {
    names += fmt::format("{}{}", names.empty() ? "" : ", ", command.name);
  }
  return names;
}

}  // namespace

Request parse_command_line(const CommandTable& program, int argc, const char* const* argv) {
  CLI::App app{std::string(program.summary), std::string(program.name)};
  app.get_formatter()->column_width(help_column);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.set_help_flag("-h,--help", "Print this help.");
  app.set_version_flag("--version", std::string(),
                       "Print the version and the vector instructions in use.");
  app.allow_windows_style_options(false);  // On Windows, `/a/b.rle` would be taken for one.
  app.require_subcommand(0, 1);
  for (const Command& command : program.commands) {
    add_command(app, command, {argv, argv + argc});
  }

  const int words = words_before_program(program, argc, argv);
  try {
    app.parse(words, argv);
  } catch (const CLI::CallForHelp&) {
    // CLI11 would reflow the examples if they were its footer.
    const auto asked = std::ranges::find_if(program.commands, [&](const Command& command) {
      return app.got_subcommand(std::string(command.name));
    });
    return {.reply =
                fmt::format("{}Examples:\n{}\n", app.help(),
                            asked == program.commands.end() ? program.examples : asked->examples)};
  } catch (const CLI::CallForVersion&) {
    return {.reply = fmt::format("{} {} ({})\n", program.name, version(), vector_target())};
  } catch (const CLI::ParseError& error) {
    if (!app.get_subcommands().empty()) {
      // CLI11 lists the arguments that it did not expect backwards.
      const std::vector<std::string> extras = app.remaining(true);
      const bool has_extras =
          dynamic_cast<const CLI::ExtrasError*>(&error) != nullptr && !extras.empty();
      throw UsageError(fmt::format(
          "{}; see '{} {} --help'",
          has_extras ? fmt::format("'{}' was not expected", extras.front()) : error.what(),
          program.name, app.get_subcommands().front()->get_name()));
    }
    throw UsageError(
        fmt::format("'{}' is not a command; use one of {}", argv[1], command_names(program)));
  }

  for (const Command& command : program.commands) {
    const CLI::App* parsed = app.get_subcommand(std::string(command.name));
    if (parsed->parsed()) {
      const std::vector<std::string> rest(argv + std::min(words + 1, argc), argv + argc);
      return {.command = &command, .arguments = arguments_of(*parsed, command, rest)};
    }
  }
  throw UsageError(
      fmt::format("name a command ({}), or see '{} --help'", command_names(program), program.name));
}

}  // namespace vivace::cli
