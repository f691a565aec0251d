// Prints the man page or a shell's completions from the table of commands, during the build.
#include <fmt/ranges.h>

#include <string>
#include <string_view>

#include "commands/commands.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/pattern.hpp"
#include "vivace/universe.hpp"
#include "vivace/version.hpp"

namespace vivace::cli {
namespace {

std::string escaped(std::string_view text, std::string_view special) {
  std::string result;
  for (const char symbol : text) {
    result += special.find(symbol) != std::string_view::npos ? "\\" : "";
    result += symbol;
  }
  return result;
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, "-\\"); }

std::string man_page(const CommandTable& program) {
  std::string page = fmt::format(
      ".TH VIVACE 1 \"\" \"Vivace {}\"\n.SH NAME\nvivace \\- compute Conway's Game of Life\n"
      ".SH SYNOPSIS\n.B vivace\n.I COMMAND\n[OPTIONS]\n.SH DESCRIPTION\n{}\n.SH COMMANDS\n",
      version(), roff(program.summary));
  for (const Command& command : program.commands) {
    page += fmt::format(".SS \"vivace {}\"\n{}\n", command.name, roff(command.summary));
    for (const Option& option : command.options) {
      page += fmt::format(".TP\n\\fB{}{}{}\\fR \\fI{}\\fR\n{}\n", roff(option.short_name),
                          option.short_name.empty() ? "" : ", ", roff(option.name),
                          roff(option.value_name), roff(option.help));
    }
    page += fmt::format(".PP\n.EX\n{}\n.EE\n", roff(command.examples));
  }
  return page +
         ".SH EXIT STATUS\nThe status is 0 when the work is done, 1 for bad input or a failure to "
         "read or write, and 2 for a wrong command line. It is 3 when the time limit, the memory "
         "limit or another limit was reached, and 4 when check finds a solution wrong. "
         "After a signal it is 128 plus the signal's number.\n";
}

std::string builtin_words() {
  std::string words;
  for (const std::string& name : builtin_names()) {
    words += name + " ";
  }
  return words;
}

std::string bash_completion(const CommandTable& program) {
  std::string names;
  std::string cases;
  for (const Command& command : program.commands) {
    names += fmt::format("{} ", command.name);
    cases += fmt::format("    {}) words='--help", command.name);
    for (const Option& option : command.options) {
      cases += option.is_positional() ? "" : fmt::format(" {}", option.name);
    }
    cases += "' ;;\n";
  }
  return fmt::format(R"(_vivace() {{
  local typed=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD-1]}} words= files=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then
    words='{}--help --version'
  elif [[ $previous == --engine ]]; then
    words='{}'
  elif [[ $previous == --format && ${{COMP_WORDS[1]}} == render ]]; then
    words='png gif html'
  elif [[ $previous == --format ]]; then
    words='{}'
  elif [[ $previous == --transform ]]; then
    words='rotate-90 rotate-180 rotate-270 flip-x flip-y transpose anti-transpose'
  elif [[ $previous == --op ]]; then
    words='or and xor minus'
  elif [[ $previous == --edges ]]; then
    words='dead wrap infinite'
  elif [[ $typed != -* ]]; then
    words='{}' files=-f
  fi
  mapfile -t COMPREPLY < <(compgen $files -W "$words" -- "$typed")
}}
complete -o filenames -F _vivace vivace
)",
                     cases, names, fmt::join(engine_names(), " "), fmt::join(format_names(), " "),
                     builtin_words());
}

std::string fish_completion(const CommandTable& program) {
  std::string script =
      fmt::format("complete -c vivace -n 'not __fish_use_subcommand' -a '{}'\n", builtin_words());
  for (const Command& command : program.commands) {
    script += fmt::format("complete -c vivace -f -n __fish_use_subcommand -a {} -d '{}'\n",
                          command.name, escaped(command.summary, "'\\"));
    for (const Option& option : command.options) {
      if (!option.is_positional()) {
        script +=
            fmt::format("complete -c vivace -n '__fish_seen_subcommand_from {}' -l {}{} -d '{}'\n",
                        command.name, option.name.substr(2), option.is_flag() ? "" : " -r",
                        escaped(option.help, "'\\"));
      }
    }
  }
  return script;
}

}  // namespace
}  // namespace vivace::cli

int main(int argc, char** argv) {
  using namespace vivace::cli;
  const std::string_view kind = argc > 1 ? argv[1] : "";
  const auto shell_completion = kind == "fish" ? fish_completion : bash_completion;
  fmt::print("{}", (kind == "man" ? man_page : shell_completion)(vivace_commands()));
}
