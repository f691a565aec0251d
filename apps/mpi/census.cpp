// The search goes in waves, in each of which the ranks take consecutive blocks of seeds. The leader
// merges the blocks in order, so the result is that of one process, and a stop leaves no gap.
#include "vivace/census.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

#include "commands.hpp"
#include "common/census_job.hpp"
#include "common/census_output.hpp"
#include "common/interrupt.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"
#include "world.hpp"

namespace vivace::mpi {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t first_block_soups = 64;

/// Blocks double until a wave takes this long. A stop discards up to one wave, but a short wave
/// would be spent waiting for its slowest soup, and for the leader to merge every rank's tally.
std::chrono::milliseconds least_wave_time() {
  return std::chrono::milliseconds(1000 + 10 * std::int64_t{rank_count()});
}

/// The part of `rest` that falls to `rank` in the next wave. It may have no soups.
Search block_of(Search rest, std::uint64_t block_soups, int rank) {
  const std::uint64_t before = std::min(rest.soups, block_soups * rank);
  rest.seed += before;
  rest.soups = std::min(rest.soups - before, block_soups);
  return rest;
}

/// The blocks up to the end of the first that was cut short.
Census merge_wave(const std::vector<std::string>& tallies, std::uint64_t block_soups) {
  Census wave = parse_census(tallies.front());
  for (std::size_t rank = 1; rank < tallies.size() && wave.search.soups == rank * block_soups;
       ++rank) {
    const Census block = parse_census(tallies[rank]);
    if (block.search.soups != 0) {
      wave = merge(wave, block);
    }
  }
  return wave;
}

/// Adds the soups of `rest` to the leader's `found`, until any rank is asked to stop. The leader
/// calls `after_wave` each time that `found` has grown.
void search(Search rest, const CensusOptions& options, const std::stop_token& stop, Census& found,
            const std::function<void()>& after_wave) {
  const auto ranks = static_cast<std::uint64_t>(rank_count());
  std::uint64_t block_soups = first_block_soups;
  while (rest.soups != 0) {
    const Clock::time_point start = Clock::now();
    block_soups = std::min(block_soups, (rest.soups - 1) / ranks + 1);
    std::string tally;
    together([&] {
      const Search block = block_of(rest, block_soups, own_rank());
      tally = to_json(block.soups == 0 ? Census{.search = block}
                                       : census(block, options, {.stop = stop}));
    });
    const std::vector<std::string> tallies = gather(tally);
    on_leader([&] {
      found = merge(found, merge_wave(tallies, block_soups));
      after_wave();
    });
    if (most_of_all(stop.stop_requested() ? 1 : 0) != 0) {
      return;
    }
    const std::uint64_t wave_soups = std::min(rest.soups, block_soups * ranks);
    rest.seed += wave_soups;
    rest.soups -= wave_soups;
    block_soups *= least_of_all(Clock::now() - start < least_wave_time() ? 2 : 1);
  }
}

int take_census(const cli::Arguments& arguments) {
  // Only the leader reads `--resume`, so that the file need not be shared, and may be piped in.
  cli::CensusJob job;
  Census found;
  Search rest;
  on_leader([&] {
    job = cli::census_job_from(arguments);
    found = *job.options.resume;
    rest = found.search;
    rest.seed += found.search.soups;
    rest.soups = job.search.soups - found.search.soups;
  });
  rest = parse_census(broadcast(to_json(Census{.search = rest}))).search;
  const UniverseOptions asked = cli::universe_options_from(arguments);
  const Resources own =
      with_defaults({.threads = asked.threads, .memory_bytes = asked.memory_bytes});

  catch_stop_requests();
  const cli::Watchdog watchdog(
      arguments.parsed(cli::time_limit_option, cli::parse_duration).value_or(Seconds::max()));
  Clock::time_point saved = Clock::now();
  const auto save_if_due = [&] {
    if (job.options.save_every && Clock::now() - saved >= *job.options.save_every) {
      job.options.save(found);
      saved = Clock::now();
    }
  };
  search(rest, {.threads = own.threads, .memory_bytes = own.memory_bytes}, watchdog.token(), found,
         save_if_due);

  const auto signal = static_cast<int>(most_of_all(cli::caught_signal()));
  int status = cli::exit_status::done;
  on_leader([&] { status = cli::report_census(found, job, signal); });
  return status;
}

}  // namespace

cli::Command census_command() {
  return {.name = "census",
          .summary = "Tally the objects that many random soups leave, sharing the soups out",
          .examples = R"(  mpirun -n 4 vivace-mpi census --soups 1e6 --seed 1
  mpirun -n 4 vivace-mpi census --soups 1e9 -o census.json --save-every 10m
  mpirun -n 8 vivace-mpi census --soups 1e9 --resume census.json -o census.json)",
          .options = reworded(cli::census_options()),
          .run = take_census};
}

}  // namespace vivace::mpi
