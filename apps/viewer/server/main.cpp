// The program that `vivace view` runs, with the same options.
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <thread>

#include "common/input.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"
#include "common/view_command.hpp"
#include "server/server.hpp"

namespace vivace::cli {
namespace {

void open_in_browser(std::string url) {
  std::string program = "xdg-open";
  const std::array<char*, 3> arguments{program.data(), url.data(), nullptr};
  pid_t child = 0;
  int status = 0;
  if (posix_spawnp(&child, program.c_str(), nullptr, nullptr, arguments.data(), environ) != 0 ||
      waitpid(child, &status, 0) < 0 || status != 0) {
    print_message("no browser could be opened; go to that URL yourself");
  }
}

int serve(const Arguments& arguments) {
  const auto parse_port = [](std::string_view text) {
    return parse_count_between(text, 0, UINT16_MAX);
  };
  const auto port = static_cast<int>(arguments.parsed(port_option, parse_port).value_or(0));
  const UniverseOptions options = universe_options_from(arguments);
  const Input input(arguments, Input::Default::empty_board);
  viewer::Session session(input.load().pattern, options, input.load_options().rules);
  viewer::Server server(session, port);
  print(Stream::output, server.url() + "\n");
  if (terminal_size(Stream::error)) {
    print_message("the viewer is open there; save in the page, and then press Ctrl-C here");
  }
  if (!arguments.has(no_open_option)) {
    std::thread(open_in_browser, server.url()).detach();
  }
  server.serve();
  return exit_status::failed;
}

}  // namespace
}  // namespace vivace::cli

int main(int argc, char** argv) {
  using namespace vivace::cli;
  return run_program({.name = "vivace",
                      .summary = "The server behind 'vivace view'.",
                      .commands = {view_command_for(serve)}},
                     argc, argv);
}
