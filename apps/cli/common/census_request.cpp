#include "common/census_request.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <stop_token>
#include <string>
#include <utility>
#include <vector>

#include "common/input.hpp"
#include "common/output.hpp"
#include "common/run_options.hpp"
#include "common/terminal.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

constexpr Option soups_option{"--soups", "N", "Search N soups in all (default: 1,000)."};
constexpr Option first_seed_option{"--seed", "S", "Start at this seed, and count up (default: 0)."};
constexpr Option size_option{"--size", "WxH", "Make each soup this size (default: 16x16)."};
constexpr Option root_option{"--root", "NAME", "Search apgsearch's soups NAME0, NAME1 and so on."};
constexpr Option haul_option{"--haul", "FILE",
                             "Also write the result in apgsearch's format. This needs --root."};
constexpr Option report_option{"--report", "FILE.html",
                               "Also write a web page that draws the finds."};
constexpr Option plane_rule_option{"--rule", "R",
                                   "Use this rule, without a grid suffix (default: B3/S23).", "-r"};
constexpr Option budget_option{"--generations", "N",
                               "Give up on a soup after N generations (default: 100,000).", "-g"};
constexpr Option resume_option{"--resume", "FILE", "Go on from a saved census."};
constexpr Option census_file_option{"--output", "FILE",
                                    "Save the census as JSON, which --resume reads.", "-o"};
constexpr Option census_save_every_option{"--save-every", "DURATION",
                                          "Save to the -o file this often."};
constexpr Option csv_option{"--csv", "", "Print CSV instead of tables."};

std::uint64_t parse_soups(std::string_view text) {
  return parse_count_between(text, 1, UINT64_MAX);
}

Dimensions parse_size(std::string_view text) {
  return parse_dimensions_up_to(text, Search::max_side);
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

/// The census to go on from, which may have no soups. A search that is stopped before it begins
/// makes all the library's checks, and runs no soup.
Census starting_census(const Search& search, const std::optional<Census>& saved) {
  std::stop_source stopped;
  stopped.request_stop();
  try {
    return census(search, {.threads = 1, .resume = saved}, {stopped.get_token()});
  } catch (const InputError& error) {
    if (saved || search.root.empty()) {
      throw;
    }
    throw UsageError(error.what());
  }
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

Census census_to_resume(const std::string& path) {
  std::error_code ignored;
  if (path != "-" && std::filesystem::is_regular_file(path, ignored)) {
    const bool is_empty = std::filesystem::is_empty(path, ignored);
    if (is_empty || os::is_standard_output(path)) {
      throw InputError(fmt::format(
          "{0} is {1}; to resume and save in one file, use --resume {0} -o {0} with no redirection",
          path,
          is_empty ? "empty, as the shell leaves the file after a >" : "standard output too"));
    }
  }
  return load_census(path);
}

/// A search may take days, so whatever would keep its files from being written is found first.
void check_files(const CensusRequest& request, const std::optional<std::string>& resumed) {
  if (request.output) {
    check_writable(*request.output);
  }
  std::vector<std::optional<std::string>> taken{resumed, request.output};
  for (const auto& [option, path] :
       {std::pair(haul_option.name, request.haul), std::pair(report_option.name, request.report)}) {
    if (!path) {
      continue;
    }
    if (path == "-") {
      throw UsageError(
          fmt::format("{} takes a file, since the census goes to standard output", option));
    }
    for (const std::optional<std::string>& other : taken) {
      if (other && is_same_file(*path, *other)) {
        throw UsageError(fmt::format("{} would overwrite the census in {}", option, *other));
      }
    }
    check_writable(*path);
    taken.push_back(path);
  }
  if (request.haul) {
    static_cast<void>(haul(*request.options.resume));
  }
}

/// The search goes on after a failure, since a full disk may have room by the next attempt.
void save_checkpoint(const Census& census, const std::string& path) try {
  save_census(census, path);
} catch (const Error& error) {
  print_message(fmt::format("no checkpoint was saved: {}", error.what()));
}

std::uint64_t soups_saved_in(const std::string& path, Search search) try {
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(path, ignored)) {
    return 0;
  }
  const Search saved = load_census(path).search;
  search.soups = saved.soups;
  return saved == search ? saved.soups : 0;
} catch (const Error&) {
  return 0;  // It is some other file, which -o replaces as usual.
}

CensusFormat format_from(const Arguments& arguments) {
  if (!arguments.has(json_option) && arguments.text(census_file_option) != "-") {
    return arguments.has(csv_option) ? CensusFormat::csv : CensusFormat::table;
  }
  if (arguments.has(csv_option)) {
    throw UsageError("print JSON or CSV, not both");
  }
  return CensusFormat::json;
}

}  // namespace

Options census_options() {
  return join({{soups_option, first_seed_option, size_option, root_option, symmetry_option,
                plane_rule_option, budget_option, resume_option, census_file_option,
                census_save_every_option, json_option, csv_option, report_option, haul_option,
                time_limit_option},
               resource_options()});
}

CensusRequest census_request_from(const Arguments& arguments) {
  const UniverseOptions resources = universe_options_from(arguments);
  CensusRequest request{
      .search = adjusted({}, arguments),
      .options = {.threads = resources.threads,
                  .memory_bytes = resources.memory_bytes,
                  .save_every = arguments.parsed(census_save_every_option, parse_duration)},
      .format = format_from(arguments),
      .haul = arguments.text(haul_option),
      .report = arguments.text(report_option)};
  if (const std::optional<std::string> path = arguments.text(census_file_option); path != "-") {
    request.output = path;
  }
  if (request.options.save_every && !request.output) {
    throw UsageError("--save-every needs a file to save to: add -o FILE");
  }
  const std::optional<std::string> resumed = arguments.text(resume_option);
  if (resumed) {
    request.options.resume = census_to_resume(*resumed);
    if (!arguments.has(soups_option)) {
      throw UsageError(
          fmt::format("--resume needs --soups N, the number of soups to reach in all; {} has {}",
                      *resumed, request.options.resume->search.soups));
    }
    request.search = adjusted(request.options.resume->search, arguments);
  }
  for (const Option& option : {symmetry_option, haul_option}) {
    if (request.search.root.empty() && arguments.has(option)) {
      throw UsageError(fmt::format("{} is for apgsearch's soups: add --root NAME", option.name));
    }
  }
  if (request.search.soups - 1 > UINT64_MAX - request.search.seed) {
    throw UsageError(fmt::format("{} soups from seed {} go past the last seed, 2^64 - 1",
                                 request.search.soups, request.search.seed));
  }
  request.options.resume = starting_census(request.search, request.options.resume);
  check_files(request, resumed);
  if (request.output && !(resumed && is_same_file(*resumed, *request.output))) {
    request.soups_in_output = soups_saved_in(*request.output, request.search);
  }
  if (request.options.save_every) {
    request.options.save = [request](const Census& census) {
      if (request.may_save(census)) {
        save_checkpoint(census, *request.output);
      }
    };
  }
  return request;
}

}  // namespace vivace::cli
