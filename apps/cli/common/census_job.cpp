#include "common/census_job.hpp"

#include <fmt/format.h>

#include <limits>
#include <optional>
#include <string>
#include <utility>

#include "common/census_json.hpp"
#include "common/input.hpp"
#include "common/run_options.hpp"
#include "common/summary.hpp"

namespace vivace::cli {
namespace {

constexpr Option soups_option{"--soups", "N", "How many soups in all (default: 1,000)"};
constexpr Option first_seed_option{"--seed", "S",
                                   "The first soup; the others count up (default 0)"};
constexpr Option size_option{"--size", "WxH", "The size of each soup (default: 16x16)"};
constexpr Option root_option{"--root", "NAME", "Search apgsearch's soups NAME0, NAME1 and so on"};
constexpr Option haul_option{"--haul", "FILE", "Also write the census of a root as a haul"};
constexpr Option plane_rule_option{"--rule", "R", "The rule, without a grid (default: B3/S23)",
                                   "-r"};
constexpr Option budget_option{"--generations", "N",
                               "Give a soup up after N generations (default: 100,000)", "-g"};
constexpr Option resume_option{"--resume", "FILE", "Go on from an earlier search's --json output"};
constexpr Option csv_option{"--csv", "", "Print CSV instead of tables"};

std::uint64_t parse_soups(std::string_view text) {
  return parse_count_between(text, 1, UINT64_MAX);
}

Dimensions parse_size(std::string_view text) {
  return parse_dimensions_up_to(text, largest_census_side);
}

Rule parse_rule(std::string_view text) {
  if (text.find(':') != std::string_view::npos) {
    throw InputError("a census runs on the infinite plane, so give the rule without a grid");
  }
  return Rule(text);
}

std::string parse_root(std::string_view text) {
  if (text.empty()) {
    throw InputError("expected a name, such as k_test");
  }
  return std::string(text);
}

/// As the library spells it.
Search spelled(Search search, const Arguments& arguments) {
  for (const Option& option : {symmetry_option, haul_option}) {
    if (search.root.empty() && arguments.has(option)) {
      throw UsageError(fmt::format("{} is for apgsearch's soups: add --root NAME", option.name));
    }
  }
  const std::uint64_t soups = std::exchange(search.soups, 0);
  try {
    search = census(search, {.threads = 1}).search;
  } catch (const InputError& error) {
    if (search.root.empty()) {
      throw;
    }
    throw UsageError(error.what());
  }
  search.soups = soups;
  return search;
}

/// `search`, with whatever the options change.
Search adjusted(Search search, const Arguments& arguments) {
  search.soups = arguments.parsed(soups_option, parse_soups).value_or(search.soups);
  search.seed = arguments.parsed(first_seed_option, parse_seed).value_or(search.seed);
  if (const std::optional<Dimensions> size = arguments.parsed(size_option, parse_size)) {
    search.width = size->width;
    search.height = size->height;
  }
  search.rule = arguments.parsed(plane_rule_option, parse_rule).value_or(search.rule);
  search.generations = arguments.parsed(budget_option, parse_budget).value_or(search.generations);
  search.root = arguments.parsed(root_option, parse_root).value_or(search.root);
  search.symmetry = arguments.text(symmetry_option).value_or(search.symmetry);
  return search;
}

void check_continues(const Search& saved, const Search& wanted, const std::string& path) {
  const auto expect = [&](bool agrees, const Option& option, const std::string& value) {
    if (!agrees) {
      throw InputError(
          fmt::format("{0} was searched with {1} {2}; leave {1} out", path, option.name, value));
    }
  };
  if (saved.root.empty() && !wanted.root.empty()) {
    throw InputError(fmt::format("{} was searched without a root; leave --root out", path));
  }
  expect(wanted.root == saved.root, root_option, saved.root);
  expect(wanted.symmetry == saved.symmetry, symmetry_option, saved.symmetry);
  expect(wanted.seed == saved.seed, first_seed_option, std::to_string(saved.seed));
  expect(wanted.width == saved.width && wanted.height == saved.height, size_option,
         fmt::format("{}x{}", saved.width, saved.height));
  expect(wanted.rule == saved.rule, plane_rule_option, saved.rule.name());
  expect(wanted.generations == saved.generations, budget_option, std::to_string(saved.generations));
  if (wanted.soups < saved.soups) {
    throw InputError(fmt::format("{} already has {} soups, and --soups {} counts those too", path,
                                 saved.soups, wanted.soups));
  }
}

CensusFormat format_from(const Arguments& arguments) {
  if (!arguments.has(json_option)) {
    return arguments.has(csv_option) ? CensusFormat::csv : CensusFormat::table;
  }
  if (arguments.has(csv_option)) {
    throw UsageError("give --json or --csv, not both");
  }
  return CensusFormat::json;
}

}  // namespace

Options census_options() {
  return join({{soups_option, first_seed_option, size_option, root_option, symmetry_option,
                plane_rule_option, budget_option, resume_option, json_option, csv_option,
                haul_option, time_limit_option},
               resource_options()});
}

CensusJob census_job_from(const Arguments& arguments) {
  const UniverseOptions resources = universe_options_from(arguments);
  CensusJob job{.options = {.threads = resources.threads, .memory_bytes = resources.memory_bytes},
                .time_limit = arguments.parsed(time_limit_option, parse_duration)
                                  .value_or(Seconds(std::numeric_limits<double>::infinity())),
                .format = format_from(arguments),
                .haul = arguments.text(haul_option)};
  Search whole = adjusted({}, arguments);
  if (const std::optional<std::string> path = arguments.text(resume_option)) {
    if (!arguments.has(soups_option)) {
      throw UsageError("--resume needs --soups N, the number of soups to reach in all");
    }
    job.done = load_census(*path);
    whole = spelled(adjusted(job.done.search, arguments), arguments);
    check_continues(job.done.search, whole, *path);
  } else {
    whole = spelled(whole, arguments);
    job.done.search = whole;
    job.done.search.soups = 0;
  }
  if (whole.soups - 1 > UINT64_MAX - whole.seed) {
    throw UsageError(fmt::format("{} soups from seed {} go past the last seed, 2^64 - 1",
                                 whole.soups, whole.seed));
  }
  if (job.haul == "-") {
    throw UsageError("--haul takes a file, since the census goes to standard output");
  }
  if (job.haul) {
    if (std::error_code ignored; std::filesystem::equivalent(
            *job.haul, arguments.text(resume_option).value_or(""), ignored)) {
      throw UsageError("--haul would overwrite the file of --resume");
    }
    check_writable(*job.haul);
  }
  job.remaining = whole;
  job.remaining.seed += job.done.search.soups;
  job.remaining.soups -= job.done.search.soups;
  return job;
}

}  // namespace vivace::cli
