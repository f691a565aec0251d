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
#include "common/summary.hpp"
#include "common/values.hpp"
#include "format/matrix.hpp"
#include "pattern/soup.hpp"
#include "setting.hpp"
#include "slab.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::mpi {
namespace {

using Clock = std::chrono::steady_clock;

/// What the command line asks for.
struct Job {
  cli::Goal goal;
  cli::Input input;
  std::optional<std::string> output;
  std::optional<Seconds> time_limit;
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

Job job_from(const cli::Arguments& arguments) {
  const std::optional<cli::Goal> goal = cli::Goal::from(arguments);
  if (!goal) {
    throw cli::UsageError("say how far to run, with -g N or --until N");
  }
  const UniverseOptions options = cli::universe_options_from(arguments);
  if (options.engine != Engine::automatic && options.engine != Engine::dense) {
    throw cli::UsageError("--engine: vivace-mpi has only the dense engine");
  }
  Job job{.goal = *goal,
          .input = cli::Input(arguments, cli::Input::Default::standard_input),
          .output = output_from(arguments),
          .time_limit = arguments.parsed(cli::time_limit_option, cli::parse_duration),
          .save_every = arguments.parsed(cli::save_every_option, cli::parse_duration),
          .resources = {.threads = options.threads, .memory_bytes = options.memory_bytes}};
  if (!job.input.soup() && !job.input.is_hashsoup() && job.input.name() == "-") {
    throw cli::UsageError("give a file that every rank can read, or --soup WxH");
  }
  if (job.save_every && !job.output) {
    throw cli::UsageError("--save-every needs a file to save to: add -o FILE.pbm");
  }
  return job;
}

Pattern setting_from(const cli::Input& input, const std::optional<BoardFile>& file) {
  if (!file) {
    const detail::SoupRows soup(*input.soup());
    return setting_of({.width = soup.width(), .height = soup.height(), .rule = Rule().name()},
                      input.load_options());
  }
  try {
    return setting_of(file->header, input.load_options());
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", file->path, error.what()));
  }
}

void sow(const Soup& soup, Slab& slab) {
  const detail::SoupRows rows(soup);
  for (std::int64_t y = 0; y < slab.grid().height(); ++y) {
    rows.read(slab.top() + y, 0, std::span(slab.grid().row(y), rows.row_words()));
  }
}

/// As one process does, but by the count of pixels alone, since no rank has the whole picture.
void choose_live_color(const BoardFile& file, const LoadOptions& options, Slab& slab) {
  detail::Shades shades = detail::pbm_shades(file.header.rule.has_value());
  if (!shades.known) {
    shades.set.pixels = slab.population().get_si();
    shades.unset.pixels = file.header.width * file.header.height - shades.set.pixels;
  }
  const auto notice = [&](std::string_view message) {
    if (is_leader()) {
      cli::print_message(fmt::format("{}: {}", file.path, message));
    }
  };
  together([&] {
    if (!detail::is_set_alive(shades,
                              {.limit_bytes = 0, .notice = notice, .alive = options.alive})) {
      detail::invert(slab.grid());
    }
  });
}

/// Other formats have no place for each row, so every rank reads them all.
Pattern load_whole(const cli::Input& input) {
  if (input.is_hashsoup()) {
    return input.load().pattern;
  }
  LoadOptions options = input.load_options();
  options.notice = is_leader() ? options.notice : Notice();
  return cli::load_named(input.name(), options).pattern;
}

void sow(const Pattern& pattern, Slab& slab) {
  Bounds rows = pattern.frame();
  rows.y += slab.top();
  rows.height = slab.grid().height();
  std::int64_t top = 0;
  detail::for_each_band(detail::cells_of(pattern), rows, [&](const detail::BitGrid& band) {
    for (std::int64_t y = 0; y < band.height(); ++y) {
      std::copy_n(band.row(y), band.row_words(), slab.grid().row(top++));
    }
  });
}

/// Advances every rank's slab in step.
class Run {
 public:
  Run(const Job& job, const Pattern& setting, Slab& slab)
      : job_(job), setting_(setting), slab_(slab), generation_(setting.generation()) {}

  /// The result's pattern has no cells.
  RunResult advance_to(const Integer& last_generation) {
    while (generation_ < last_generation) {
      const auto [signal, is_out_of_time, is_save_due] = pass_towards(last_generation);
      adopt_signal(signal);
      if (generation_ == last_generation) {
        break;
      }
      if (signal != 0) {
        return result(RunStatus::interrupted, "interrupted");
      }
      if (is_out_of_time != 0) {
        return result(RunStatus::time_limit, "the time limit was reached");
      }
      if (is_save_due != 0) {
        save_checkpoint();
      }
    }
    return result(RunStatus::done, "");
  }

  void save() const {
    const Topology& grid = setting_.topology();
    save_board(*job_.output,
               {.width = grid.width(),
                .height = grid.height(),
                .rule = setting_.rule().name() + grid.name(),
                .generation = generation_,
                .metadata = setting_.metadata()},
               slab_);
  }

 private:
  /// Signals and clocks differ between ranks, so they vote on what follows a pass. The votes travel
  /// during it, so that no rank waits for a distant one.
  std::array<int, 3> pass_towards(const Integer& last_generation) {
    const auto has_passed = [](std::optional<Seconds> period, Clock::time_point since) {
      return period && Clock::now() - since >= *period ? 1 : 0;
    };
    std::array votes{cli::caught_signal(), has_passed(job_.time_limit, start_),
                     has_passed(job_.save_every, last_save_)};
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

  [[nodiscard]] RunResult result(RunStatus status, std::string message) const {
    return {.pattern = setting_.with_generation(generation_),
            .engine = Engine::dense,
            .seconds = Clock::now() - start_,
            .status = status,
            .message = std::move(message)};
  }

  const Job& job_;
  Pattern setting_;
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
  std::optional<Job> job;
  together([&] { job = job_from(arguments); });
  const std::optional<Soup>& soup = job->input.soup();
  const std::string& name = job->input.name();
  const auto file =
      !soup && is_board_file(name) ? std::optional(inspect_board(name)) : std::nullopt;
  Pattern whole;
  Pattern setting;
  Integer last_generation;
  together([&] {
    whole = soup || file ? whole : load_whole(job->input);
    setting = soup || file ? setting_from(job->input, file) : setting_of(whole);
    last_generation = job->goal.last_generation(setting.generation());
  });

  Slab slab(setting.rule(), setting.topology(), with_defaults(job->resources));
  if (file) {
    load_board(*file, slab);
    choose_live_color(*file, job->input.load_options(), slab);
  } else {
    together([&] { soup ? sow(*soup, slab) : sow(std::exchange(whole, {}), slab); });
  }

  catch_stop_requests();
  Run board(*job, setting, slab);
  const RunResult result = board.advance_to(last_generation);
  // Saving comes first, as the launcher may be about to kill; a failed save keeps the summary.
  const bool as_json = arguments.has(cli::json_option);
  try {
    if (job->output) {
      board.save();
    }
  } catch (const SharedFailure&) {
    print_summary(result, slab, as_json);
    throw;
  }
  print_summary(result, slab, as_json);
  return is_leader() ? cli::conclude(result) : cli::exit_status::done;
}

}  // namespace

cli::Command run_command() {
  return {
      .name = "run",
      .summary = "Advance a board that is split among the ranks, and save it with -o",
      .examples = R"(  mpirun -n 4 vivace-mpi run --soup 200000x200000 --edges wrap -g 1000
  mpirun -n 4 vivace-mpi run --soup 50000x50000 --edges dead -g 1e6 -o ash.pbm --save-every 10m
  mpirun -n 6 vivace-mpi run ash.pbm --until 1e6 -o ash.pbm)",
      .options = reworded(
          cli::join({cli::Input::options(),
                     cli::Goal::options(),
                     cli::Output::options(),
                     {cli::json_option, cli::time_limit_option, cli::save_every_option},
                     cli::engine_options()}),
          {{"INPUT", "A pattern, or a file that every rank can read; binary PBM for the largest"},
           {"--edges", "What lies beyond the board: dead or wrap"},
           {"--output", "Write the result to this PBM file"},
           {"--format", "pbm, for a file with another extension"},
           {"--engine", "auto or dense, which are the same here"}}),
      .run = run};
}

}  // namespace vivace::mpi
