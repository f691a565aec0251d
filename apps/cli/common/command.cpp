#include "common/command.hpp"

#include <exception>
#include <new>
#include <utility>

#include "common/command_line.hpp"
#include "common/interrupt.hpp"
#include "common/terminal.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {

Options join(std::initializer_list<Options> groups) {
  Options all;
  for (const Options& group : groups) {
    all.insert(all.end(), group.begin(), group.end());
  }
  return all;
}

void Arguments::add(const Option& option, std::string text) {
  texts_[option.name].push_back(std::move(text));
}

Arguments Arguments::without(const Option& option) const {
  Arguments rest = *this;
  rest.texts_.erase(option.name);
  return rest;
}

bool Arguments::has(const Option& option) const { return texts_.contains(option.name); }

std::optional<std::string> Arguments::text(const Option& option) const {
  const auto found = texts_.find(option.name);
  return found == texts_.end() ? std::nullopt : std::optional(found->second.front());
}

std::vector<std::string> Arguments::texts(const Option& option) const {
  return has(option) ? texts_.at(option.name) : std::vector<std::string>();
}

Failure current_failure() {
  try {
    throw;
  } catch (const UsageError& error) {
    return {exit_status::bad_usage, error.what()};
  } catch (const UnknownNameError& error) {
    return {exit_status::failed,
            std::string(error.what()) + "; 'vivace patterns' lists the built-in ones"};
  } catch (const StopError& error) {
    return {exit_status::limit_reached, error.what()};
  } catch (const LimitError& error) {
    return {exit_status::limit_reached, error.what()};
  } catch (const std::bad_alloc&) {
    return {exit_status::limit_reached, "out of memory"};
  } catch (const std::exception& error) {
    return {exit_status::failed, error.what()};
  }
}

int status_after_signals(int status) {
  return caught_signal() != 0 ? exit_status::signal_base + caught_signal() : status;
}

int run_program(const CommandTable& program, int argc, const char* const* argv) {
  os::prepare_process();
  try {
    const Request request = parse_command_line(program, argc, argv);
    if (request.command == nullptr) {
      print(Stream::output, request.reply);
      return exit_status::done;
    }
    return status_after_signals(request.command->run(request.arguments));
  } catch (const StopError& error) {
    // The signal was caught only so that an unfinished file could be removed.
    if (caught_signal() != 0) {
      os::end_by_signal(caught_signal());
    }
    print_message(error.what());
    return status_after_signals(exit_status::limit_reached);
  } catch (const std::exception&) {
    const Failure failure = current_failure();
    print_message(failure.message);
    return failure.status;
  }
}

}  // namespace vivace::cli
