#include <absl/strings/match.h>
#include <fmt/format.h>
#include <mpi.h>

#include <array>
#include <chrono>
#include <filesystem>
#include <optional>

#include "board_file.hpp"
#include "commands.hpp"
#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/output.hpp"
#include "common/run_loop.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "empty_board.hpp"
#include "format/matrix.hpp"
#include "pattern/soup.hpp"
#include "slab.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::mpi {
namespace {

using Clock = std::chrono::steady_clock;

/// What the command line asks for.
struct RunRequest {
  cli::Goal goal;
  cli::Input input;
  std::optional<std::string> output;
  std::optional<Seconds> save_every;
  Resources resources;
};

std::optional<std::string> output_from(const cli::Arguments& arguments) {
  const cli::Output output(arguments, cli::Output::Default::none);
  const std::optional<std::string>& path = output.path();
  std::error_code ignored;
  if (path &&
      (!output.is_file() || output.format() != Format::pbm ||
       absl::EndsWithIgnoreCase(*path, ".gz") || std::filesystem::is_other(*path, ignored))) {
    throw cli::UsageError("vivace-mpi saves only to an uncompressed PBM file: use -o FILE.pbm");
  }
  return path;
}

RunRequest request_from(const cli::Arguments& arguments) {
  const cli::Goal goal = cli::Goal::required(arguments);
  const UniverseOptions options = cli::universe_options_from(arguments);
  if (options.engine != Engine::automatic && options.engine != Engine::dense) {
    throw cli::UsageError("--engine: vivace-mpi has only the dense engine");
  }
  RunRequest request{
      .goal = goal,
      .input = cli::Input(arguments, cli::Input::Default::standard_input),
      .output = output_from(arguments),
      .save_every = arguments.parsed(cli::save_every_option, cli::parse_duration),
      .resources = {.threads = options.threads, .memory_bytes = options.memory_bytes}};
  if (!request.input.is_soup() && request.input.name() == "-") {
    throw cli::UsageError("give a file that every rank can read, or --soup WxH");
  }
  if (request.save_every && !request.output) {
    throw cli::UsageError("--save-every needs a file to save to: add -o FILE.pbm");
  }
  return request;
}

Pattern empty_board_from(const cli::Input& input, const std::optional<BoardFile>& file) {
  if (!file) {
    const detail::SoupRows soup(std::get<Soup>(input.source()));
    return empty_board_of({.width = soup.width(), .height = soup.height(), .rule = Rule().name()},
                          input.load_options());
  }
  try {
    return empty_board_of(file->header, input.load_options());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file->path, error.what()));
  }
}

void fill_slab(const Soup& soup, Slab& slab) {
  const detail::SoupRows rows(soup);
  for (std::int64_t y = 0; y < slab.grid().height(); ++y) {
    rows.read(slab.top() + y, 0, std::span(slab.grid().row(y), rows.row_words()));
  }
}

/// Decides whether black or white is alive. No rank has the whole picture, so unlike `load` this
/// goes by the count of pixels alone.
void choose_live_color(const BoardFile& file, const LoadOptions& options, Slab& slab) {
  detail::format::Shades shades = detail::format::pbm_shades(file.header.rule.has_value());
  if (!shades.known) {
    shades.set.pixels = to_int64(slab.population());
    shades.unset.pixels = file.header.width * file.header.height - shades.set.pixels;
  }
  const auto notice = [&](std::string_view message) {
    if (is_leader()) {
      cli::print_message(fmt::format("{}: {}", file.path, message));
    }
  };
  together([&] {
    if (!detail::format::is_set_alive(
            shades, {.limit_bytes = 0, .notice = notice, .alive = options.alive})) {
      detail::format::invert(slab.grid());
    }
  });
}

/// Only in a PBM file can a rank seek to its own rows. Every rank reads all of any other input.
Pattern load_whole(const cli::Input& input, const Control& control) {
  LoadOptions options = input.load_options();
  options.notice = is_leader() ? options.notice : Notice();
  return read_input(input.source(), options, control).pattern;
}

void fill_slab(const Pattern& pattern, Slab& slab) {
  Bounds rows = pattern.frame();
  rows.y += slab.top();
  rows.height = slab.grid().height();
  std::int64_t top = 0;
  detail::format::for_each_band(detail::cells_of(pattern), rows, [&](const detail::BitGrid& band) {
    for (std::int64_t y = 0; y < band.height(); ++y) {
      std::copy_n(band.row(y), band.row_words(), slab.grid().row(top++));
    }
  });
}

/// Advances every rank's slab in step.
class Run {
 public:
  Run(const RunRequest& request, const cli::Job& job, const Pattern& empty_board, Slab& slab)
      : request_(request),
        job_(job),
        empty_board_(empty_board),
        slab_(slab),
        generation_(empty_board.generation()) {}

  /// The result's pattern has no cells.
  RunResult advance_to(const Integer& last_generation) {
    while (generation_ < last_generation) {
      const auto [signal, should_stop, is_save_due] = pass_towards(last_generation);
      adopt_signal(signal);
      if (generation_ == last_generation) {
        break;
      }
      if (signal != 0) {
        return stopped(RunStatus::interrupted, Reason::interrupted);
      }
      if (should_stop != 0) {
        return stopped(RunStatus::time_limit, Reason::time_limit);
      }
      if (is_save_due != 0) {
        save_checkpoint();
      }
    }
    return result();
  }

  void save() const {
    const Topology& grid = empty_board_.topology();
    save_board(*request_.output,
               {.width = grid.width(),
                .height = grid.height(),
                .rule = empty_board_.rule().name() + grid.name(),
                .generation = generation_,
                .metadata = empty_board_.metadata()},
               slab_);
  }

 private:
  /// Advances by one pass. Signals and clocks differ between ranks, so the ranks vote on whether to
  /// stop or save after it. The votes travel during the pass, so that no rank waits for them.
  std::array<int, 3> pass_towards(const Integer& last_generation) {
    const bool is_save_due =
        request_.save_every && Clock::now() - last_save_ >= *request_.save_every;
    std::array votes{cli::caught_signal(), job_.reason_to_stop() ? 1 : 0, is_save_due ? 1 : 0};
    MPI_Request ballot = MPI_REQUEST_NULL;
    MPI_Iallreduce(MPI_IN_PLACE, votes.data(), votes.size(), MPI_INT, MPI_MAX, MPI_COMM_WORLD,
                   &ballot);
    const auto generations =
        static_cast<int>(detail::at_most(last_generation - generation_, slab_.depth()));
    slab_.advance(detail::bit_of(generation_, 0), generations);
    generation_ += generations;
    MPI_Wait(&ballot, MPI_STATUS_IGNORE);
    return votes;
  }

  /// A failure is reported and the run goes on: a full disk may have room by the next attempt.
  void save_checkpoint() {
    try {
      save();
    } catch (const SharedFailure& failure) {
      if (is_leader()) {
        cli::print_message("no checkpoint was saved: " + failure.message);
      }
    }
    last_save_ = Clock::now();
  }

  [[nodiscard]] RunResult result() const {
    return {.pattern = empty_board_.with_generation(generation_),
            .engine = Engine::dense,
            .seconds = Clock::now() - start_};
  }

  [[nodiscard]] RunResult stopped(RunStatus status, Reason reason) const {
    RunResult partial = result();
    partial.status = status;
    partial.message = reason_text(reason);
    partial.reason = reason_name(reason);
    return partial;
  }

  const RunRequest& request_;
  const cli::Job& job_;
  Pattern empty_board_;
  Slab& slab_;
  Integer generation_;
  Clock::time_point start_ = Clock::now();
  Clock::time_point last_save_ = start_;
};

void print_summary(const RunResult& result, const Slab& slab, bool as_json) {
  Summary summary = summarize(result);
  summary.population = slab.population();
  summary.bounds = slab.bounds();
  on_leader(
      [&] { cli::print(cli::Stream::output, as_json ? to_json(summary) : to_text(summary)); });
}

int run(const cli::Arguments& arguments) {
  std::optional<cli::Job> job;
  std::optional<RunRequest> request;
  together([&] {
    job.emplace(arguments);
    request = request_from(arguments);
  });
  const Soup* const soup = std::get_if<Soup>(&request->input.source());
  const std::string name = request->input.name();
  const auto file = !request->input.is_soup() && is_board_file(name)
                        ? std::optional(inspect_board(name))
                        : std::nullopt;
  const bool is_read_by_rows = soup != nullptr || file;
  Pattern whole;
  Pattern empty_board;
  Integer last_generation;
  together([&] {
    whole = is_read_by_rows ? whole : load_whole(request->input, job->reading_control());
    empty_board = is_read_by_rows ? empty_board_from(request->input, file) : empty_board_of(whole);
    last_generation = request->goal.last_generation(empty_board.generation());
  });

  Slab slab(empty_board.rule(), empty_board.topology(), with_defaults(request->resources));
  if (file) {
    load_board(*file, slab);
    choose_live_color(*file, request->input.load_options(), slab);
  } else {
    together([&] {
      soup != nullptr ? fill_slab(*soup, slab) : fill_slab(std::exchange(whole, {}), slab);
    });
  }

  catch_stop_requests();
  Run board(*request, *job, empty_board, slab);
  const RunResult result = board.advance_to(last_generation);
  // Saving comes first, because the launcher may be about to kill the ranks. If saving fails, the
  // summary is still printed.
  const bool as_json = arguments.has(cli::json_option);
  try {
    if (request->output) {
      board.save();
    }
  } catch (const SharedFailure&) {
    print_summary(result, slab, as_json);
    throw;
  }
  print_summary(result, slab, as_json);
  return is_leader() ? cli::report_ending(result) : cli::exit_status::done;
}

}  // namespace

cli::Command run_command() {
  return {
      .name = "run",
      .summary = "Advance a board that is split among the ranks, and save it with -o.",
      .examples = R"(  mpirun -n 4 vivace-mpi run --soup 200000x200000 --edges wrap -g 1000
  mpirun -n 4 vivace-mpi run --soup 50000x50000 --edges dead -g 1e6 -o ash.pbm --save-every 10m
  mpirun -n 6 vivace-mpi run ash.pbm --until 1e6 -o ash.pbm)",
      .options = reworded(
          cli::join({cli::Input::options(),
                     cli::Goal::options(),
                     cli::Output::options(),
                     {cli::json_option, cli::time_limit_option, cli::save_every_option},
                     cli::engine_options()}),
          {{"INPUT", "Read a pattern that every rank can read. Use binary PBM for the largest."},
           {"--edges", "Say what lies beyond the board: dead or wrap."},
           {"--output", "Write the result to this PBM file."},
           {"--format", "Say pbm if the file has another extension."},
           {"--engine", "Say auto or dense, which are the same here."}}),
      .run = run};
}

}  // namespace vivace::mpi
