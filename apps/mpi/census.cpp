// The search goes in rounds. In each round the ranks take consecutive blocks of seeds. The leader
// merges the blocks in order, so the result is the same as one process gives, and a stop leaves no
// gap in the seeds.
#include "vivace/census.hpp"

#include <algorithm>
#include <chrono>
#include <functional>

#include "commands.hpp"
#include "common/census_output.hpp"
#include "common/census_request.hpp"
#include "common/interrupt.hpp"
#include "common/job.hpp"
#include "common/run_options.hpp"
#include "support/timer.hpp"
#include "world.hpp"

namespace vivace::mpi {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::uint64_t first_block_soups = 64;

/// Blocks double until a round takes this long. A stop discards up to one round, but a short round
/// would be spent waiting for its slowest soup, and for the leader to merge every rank's tally.
std::chrono::milliseconds least_round_time() {
  return std::chrono::milliseconds(1000 + 10 * std::int64_t{rank_count()});
}

/// The part of `rest` that falls to `rank` in the next round. It may have no soups.
Search block_of(Search rest, std::uint64_t block_soups, int rank) {
  const std::uint64_t before = std::min(rest.soups, block_soups * rank);
  rest.seed += before;
  rest.soups = std::min(rest.soups - before, block_soups);
  return rest;
}

/// Merges the blocks in order, up to and including the first one that a stop cut short.
Census merge_round(const std::vector<std::string>& tallies, std::uint64_t block_soups) {
  Census merged = parse_census(tallies.front());
  for (std::size_t rank = 1; rank < tallies.size() && merged.search.soups == rank * block_soups;
       ++rank) {
    const Census block = parse_census(tallies[rank]);
    if (block.search.soups != 0) {
      merged = merge(merged, block);
    }
  }
  return merged;
}

/// Adds the soups of `rest` to the leader's `found`, until any rank is asked to stop. The leader
/// calls `after_round` each time that `found` has grown.
void search(Search rest, const CensusOptions& options, cli::Job& job, Census& found,
            const std::function<void()>& after_round) {
  const auto ranks = static_cast<std::uint64_t>(rank_count());
  std::uint64_t block_soups = first_block_soups;
  while (rest.soups != 0) {
    const Clock::time_point start = Clock::now();
    block_soups = std::min(block_soups, (rest.soups - 1) / ranks + 1);
    std::string tally;
    together([&] {
      const Search block = block_of(rest, block_soups, own_rank());
      tally = to_json(block.soups == 0 ? Census{.search = block}
                                       : census(block, options, job.control()));
    });
    const std::vector<std::string> tallies = gather(tally);
    on_leader([&] {
      found = merge(found, merge_round(tallies, block_soups));
      after_round();
    });
    if (most_of_all(job.reason_to_stop() ? 1 : 0) != 0) {
      return;
    }
    const std::uint64_t round_soups = std::min(rest.soups, block_soups * ranks);
    rest.seed += round_soups;
    rest.soups -= round_soups;
    block_soups *= least_of_all(Clock::now() - start < least_round_time() ? 2 : 1);
  }
}

int take_census(const cli::Arguments& arguments) {
  std::optional<cli::Job> job;
  together([&] { job.emplace(arguments); });
  // Only the leader reads `--resume`, so that the file need not be shared, and may be piped in.
  cli::CensusRequest request;
  Census found;
  Search rest;
  on_leader([&] {
    request = cli::census_request_from(arguments);
    found = *request.options.resume;
    rest = found.search;
    rest.seed += found.search.soups;
    rest.soups = request.search.soups - found.search.soups;
  });
  rest = parse_census(broadcast(to_json(Census{.search = rest}))).search;
  const UniverseOptions asked = cli::universe_options_from(arguments);
  const Resources own =
      with_defaults({.threads = asked.threads, .memory_bytes = asked.memory_bytes});

  catch_stop_requests();
  detail::Timer saving(request.options.save_every);
  const auto save_if_due = [&] { saving.if_due([&] { request.options.save(found); }); };
  search(rest, {.threads = own.threads, .memory_bytes = own.memory_bytes}, *job, found,
         save_if_due);

  adopt_signal(static_cast<int>(most_of_all(cli::caught_signal())));
  int status = cli::exit_status::done;
  on_leader([&] { status = cli::report_census(found, request, *job); });
  return status;
}

}  // namespace

cli::Command census_command() {
  return {.name = "census",
          .summary = "Tally the objects that many random soups leave, sharing the soups out.",
          .examples = R"(  mpirun -n 4 vivace-mpi census --soups 1e6 --seed 1
  mpirun -n 4 vivace-mpi census --soups 1e9 -o census.json --save-every 10m
  mpirun -n 8 vivace-mpi census --soups 1e9 --resume census.json -o census.json)",
          .options = reworded(cli::census_options()),
          .run = take_census};
}

}  // namespace vivace::mpi
