#include "vivace/census.hpp"

#include "commands/commands.hpp"
#include "common/census_job.hpp"
#include "common/census_output.hpp"
#include "common/interrupt.hpp"
#include "common/progress_bar.hpp"
#include "common/run_options.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

Census search(const CensusJob& job, std::optional<Seconds> time_limit) {
  const Watchdog watchdog(std::chrono::duration<double>::max());
  ProgressBar bar("soups");
  const auto soups = static_cast<double>(job.search.soups - job.options.resume->search.soups);
  const auto progress = [&](double done) { bar.update(done * soups, done); };
  return census(job.search, job.options, {watchdog.token(), progress, time_limit});
}

int take_census(const Arguments& arguments) {
  const CensusJob job = census_job_from(arguments);
  catch_interrupts();
  const Census found = search(job, arguments.parsed(time_limit_option, parse_duration));
  return report_census(found, job, caught_signal());
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Tally the objects that many random soups leave",
          .examples = R"(  vivace census --soups 10,000 --seed 1
  vivace census --soups 1000 -r B36/S23 --csv
  vivace census --root k_test --symmetry D2_+1 --soups 10,000 --haul haul.txt
  vivace census --soups 1e6 -o census.json --save-every 1m
  vivace census --soups 2e6 --resume census.json -o census.json

Ctrl-C still prints and saves the soups done. To look at one: vivace analyze --soup 16x16 --seed S
or, with a root: vivace analyze --hashsoup k_test42)",
          .options = census_options(),
          .run = take_census};
}

}  // namespace vivace::cli
