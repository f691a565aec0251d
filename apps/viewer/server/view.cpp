// What `vivace view` does.
#include "commands/view.hpp"

#include <csignal>
#include <filesystem>
#include <thread>
#include <utility>

#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"
#include "server/server.hpp"
#include "server/token.hpp"

namespace vivace::cli {
namespace {

constexpr std::string_view no_browser = "no browser could be opened; go to that URL yourself";

void remove_page(const std::filesystem::path& page) {
  std::error_code ignored;
  std::filesystem::remove(page, ignored);
}

// Returns the temporary page that the browser is given, if there is one.
std::filesystem::path start_browser(const std::string& url) try {
  std::filesystem::path page = viewer::write_forwarding_page(url);
  std::thread([page] {
    if (!os::open_with_default_program(page)) {
      remove_page(page);
      print_message(no_browser);
    }
  }).detach();
  return page;
} catch (const IoError&) {
  print_message(no_browser);
  return {};
}

// A first Ctrl-C only warns, if it would lose anything.
std::jthread guard_edits(const viewer::Session& session) {
  catch_interrupts();
  return std::jthread([&session](const std::stop_token& dismissed) {
    while (caught_signal() == 0 && !dismissed.stop_requested()) {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    os::handle_interrupts(nullptr);
    if (caught_signal() == SIGINT && session.has_unsaved_edits()) {
      print_message("the page has unsaved edits; save them, or press Ctrl-C again to drop them");
    } else if (caught_signal() != 0) {
      os::end_by_signal(caught_signal());
    }
  });
}

}  // namespace

int view_in_browser(const Arguments& arguments) {
  const auto parse_port = [](std::string_view text) {
    return parse_count_between(text, 0, UINT16_MAX);
  };
  const auto port = static_cast<int>(arguments.parsed(port_option, parse_port).value_or(0));
  const UniverseOptions options = universe_options_from(arguments);
  const Input input(arguments, Input::Default::empty_board);
  const Pattern pattern = input.load().pattern;
  std::error_code ignored;
  const bool is_file = std::filesystem::is_regular_file(input.name(), ignored);
  viewer::Session session(is_file ? viewer::titled(pattern, input.name()) : pattern, options,
                          input.load_options());
  viewer::Server server(session, port);
  print(Stream::output, server.url() + "\n");
  std::jthread guard;
  if (terminal_size(Stream::error)) {
    guard = guard_edits(session);
    print_message("the viewer is open there; save in the page, and then press Ctrl-C here");
  }
  std::filesystem::path page =
      arguments.has(no_open_option) ? std::filesystem::path() : start_browser(server.url());
  server.serve([&] {
    if (!page.empty()) {
      remove_page(std::exchange(page, {}));
    }
  });
  return exit_status::failed;
}

}  // namespace vivace::cli
