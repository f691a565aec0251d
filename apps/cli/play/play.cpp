// What `vivace play` does.
#include "commands/play.hpp"

#include <csignal>
#include <filesystem>

#include "common/input.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "play/event_waiter.hpp"
#include "play/screen.hpp"
#include "play/viewer.hpp"

namespace vivace::cli {
namespace {

using namespace play;

/// The input's own name, if it is a file in a format that can be written.
std::string suggested_file_name(const Input& input) {
  std::error_code ignored;
  const bool is_writable =
      std::filesystem::is_regular_file(input.name(), ignored) && format_of(input.name());
  return is_writable ? input.name() : "pattern.rle";
}

/// Returns the exit status.
int interact(Viewer& viewer, Screen& screen, const EventWaiter& waiter) {
  Painter painter;
  while (!viewer.exit_status()) {
    const auto deadline = viewer.tick(Editor::Clock::now());
    screen.show(painter.draw(viewer));

    const std::vector<int> signals = waiter.wait(screen.keyboard(), deadline);
    viewer.receive();
    for (const int signal : signals) {
      if (signal == SIGINT) {
        viewer.handle(key::interrupt);
      } else if (signal == SIGWINCH) {
        viewer.resize(screen.measure());
      } else if (signal == SIGTSTP) {
        screen.suspend();
        viewer.resize(screen.measure());
      } else {
        return exit_status::signal_base + signal;
      }
    }
    for (std::optional<Event> event; !viewer.exit_status() && (event = screen.next_event());) {
      viewer.handle(*event);
    }
  }
  return *viewer.exit_status();
}

}  // namespace

int play_in_terminal(const Arguments& arguments) {
  const UniverseOptions options = universe_options_from(arguments);
  const Input input(arguments, os::reads_keyboard() ? Input::Default::empty_board
                                                    : Input::Default::standard_input);
  const std::optional<TerminalSize> size = terminal_size(Stream::output);
  if (!size) {
    throw UsageError("play needs a terminal, and standard output is not one; try run or render");
  }
  const Document document = input.load();
  // Counting a vast soup takes a while. It is done now, while Ctrl-C can still end the process.
  static_cast<void>(document.pattern.population());
  static_cast<void>(document.pattern.bounds());

  // The screen is destroyed first, so the terminal is restored before a slow step is waited for.
  const EventWaiter waiter;
  Viewer viewer(Editor(document.pattern, options, [&] { waiter.wake(); }), *size,
                suggested_file_name(input),
                {.form = document.form, .memory_bytes = options.memory_bytes});
  Screen screen;
  viewer.resize(screen.measure());
  return interact(viewer, screen, waiter);
}

}  // namespace vivace::cli
