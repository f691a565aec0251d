#include "vivace/census.hpp"

#include "commands/commands.hpp"
#include "common/census_output.hpp"
#include "common/census_request.hpp"
#include "common/job.hpp"

namespace vivace::cli {
namespace {

int take_census(const Arguments& arguments) {
  Job job(arguments);
  const CensusRequest request = census_request_from(arguments);
  const std::uint64_t soups_left = request.search.soups - request.options.resume->search.soups;
  const Census found = job.with_progress(
      counting("soups", static_cast<double>(soups_left)),
      [&](const Control& control) { return census(request.search, request.options, control); });
  return report_census(found, request, job);
}

}  // namespace

Command census_command() {
  return {.name = "census",
          .summary = "Tally the objects that many random soups leave.",
          .examples = R"(  vivace census --soups 10,000 --seed 1
  vivace census --soups 1000 -r B3/S2-i34q --report finds.html
  vivace census --soups 1000 -r B36/S23 --csv
  vivace census --root k_test --symmetry D2_+1 --soups 10,000 --haul haul.txt
  vivace census --soups 1e6 -o census.json --save-every 1m
  vivace census --soups 2e6 --resume census.json -o census.json

After Ctrl-C or the time limit, the soups that were done are still printed and saved.
To look at one soup, use 'vivace analyze --soup 16x16 --seed S', or for a soup of a root
'vivace analyze --hashsoup k_test42'.)",
          .options = census_options(),
          .run = take_census};
}

}  // namespace vivace::cli
