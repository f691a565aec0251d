#include "common/census_output.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "common/terminal.hpp"
#include "vivace/detail/finds.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::cli {
namespace {

// Under an explosive rule nearly every soup is unresolved.
constexpr std::size_t most_seeds_shown = 10;

// The tables then fit on two screens.
constexpr std::size_t most_finds_shown = 8;
constexpr std::size_t most_common_shown = 15;

// A grower's code fits.
constexpr std::size_t longest_code_shown = 60;

std::string objects_text(const Census& census) {
  std::uint64_t total = 0;
  std::uint64_t classified = 0;
  for (const CensusObject& object : census.objects) {
    total += object.count;
    classified +=
        object.apgcode.starts_with("zz_") || object.apgcode == "PATHOLOGICAL" ? 0 : object.count;
  }
  const std::uint64_t settled = census.search.soups - census.unresolved.size();
  if (total == 0 || settled == 0) {
    return std::to_string(total);
  }
  return fmt::format(
      "{} ({:.2f} a settled soup{})", total,
      static_cast<double>(classified) / static_cast<double>(settled),
      classified == total ? "" : fmt::format(", without the {} unclassified", total - classified));
}

std::string unresolved_text(const Census& census) {
  const std::vector<std::uint64_t>& seeds = census.unresolved;
  const char* const lead = census.search.root.empty() ? ", with --seed" : ", with the seeds";
  std::string text = std::to_string(seeds.size());
  const std::size_t shown = std::min(seeds.size(), most_seeds_shown);
  for (std::size_t index = 0; index < shown; ++index) {
    text += fmt::format("{} {}", index == 0 ? lead : ",", seeds[index]);
  }
  if (shown < seeds.size()) {
    text += fmt::format(" and {} more that --json and --csv list", seeds.size() - shown);
  }
  return text;
}

std::string name_of(const detail::Find& find) {
  const auto& [code, name, count, seed] = find.object;
  if (!name.empty() || find.command.find(code) != std::string::npos) {
    return name.empty() ? "unnamed" : printable(name);
  }
  return printable(code.substr(0, longest_code_shown)) +
         (code.size() > longest_code_shown ? "..." : "");
}

TextTable table_of(const detail::FindGroup& group) {
  TextTable table{{"count", group.kind, group.figure, "command"}};
  for (const detail::Find& find : group.finds) {
    table.push_back({std::to_string(find.object.count), name_of(find), find.figure, find.command});
  }
  return table;
}

std::string as_table(const Census& census) {
  Report report;
  report.add("soups", detail::describe_soups(census));
  report.add("rule", census.search.rule.name());
  report.add("objects", objects_text(census));
  for (const detail::FindGroup& group : detail::finds_of(census, most_finds_shown)) {
    report.add("",
               fmt::format("{}: {}, of {} distinct", group.kind, group.objects, group.distinct));
    report.tables.push_back(table_of(group));
  }
  report.add("", "these tables show only some; --report draws more, and --csv lists all",
             census.objects.size() > most_common_shown);
  report.add("unresolved", unresolved_text(census));
  if (!census.unresolved.empty()) {
    report.add("", detail::soup_command(census, census.unresolved.front()));
  }
  TextTable objects{{"count", "sample seed", "name", "apgcode"}};
  for (const CensusObject& object :
       std::span(census.objects).first(std::min(census.objects.size(), most_common_shown))) {
    objects.push_back({std::to_string(object.count), std::to_string(object.sample_seed),
                       printable(object.name), printable(object.apgcode)});
  }
  TextTable soups{{"settles at", "seed"}};
  for (const auto& [seed, settles_at] : census.longest_lived) {
    soups.push_back({std::to_string(settles_at), std::to_string(seed)});
  }
  report.tables.insert(report.tables.end(), {objects, soups});
  return to_text(report);
}

std::string csv_field(const std::string& text) {
  std::string field;
  for (const char character : printable(text)) {
    field.append(character == '"' ? 2 : 1, character);
  }
  return field.find_first_of(",\"") == std::string::npos ? field : '"' + field + '"';
}

std::string as_csv(const Census& census) {
  std::string text = "kind,apgcode,name,count,seed,settles_at\n";
  for (const CensusObject& object : census.objects) {
    text += fmt::format("object,{},{},{},{},\n", csv_field(object.apgcode), csv_field(object.name),
                        object.count, object.sample_seed);
  }
  for (const auto& [seed, settles_at] : census.longest_lived) {
    text += fmt::format("long-lived,,,,{},{}\n", seed, settles_at);
  }
  for (const std::uint64_t seed : census.unresolved) {
    text += fmt::format("unresolved,,,,{},\n", seed);
  }
  return text;
}

std::string formatted(const Census& census, CensusFormat format) {
  if (format == CensusFormat::json) {
    return to_json(census);
  }
  return format == CensusFormat::csv ? as_csv(census) : as_table(census);
}

std::string how_to_go_on(const Census& census, const CensusRequest& request) {
  const Search& done = census.search;
  const std::uint64_t wanted = request.search.soups;
  if (!request.may_save(census)) {
    return fmt::format("{0} is unchanged, since it has {1}; to go on from it, add --resume {0}",
                       *request.output, request.soups_in_output);
  }
  if (request.output) {
    return fmt::format("to go on, use --resume {0} -o {0} --soups {1}", *request.output, wanted);
  }
  if (request.format == CensusFormat::json) {
    return fmt::format("to go on from this output, use --resume FILE --soups {} -o FILE", wanted);
  }
  return fmt::format("the rest are --seed {} --soups {} (-o FILE saves a census to resume)",
                     done.seed + done.soups, wanted - done.soups);
}

// Every output is tried, even if another fails. The files come first, because printing to a closed
// pipe ends the process.
void write_results(const Census& census, const CensusRequest& request) {
  std::exception_ptr failure;
  const auto write = [&](const std::optional<std::string>& path, const auto& save) {
    try {
      if (path) {
        save(census, *path);
      }
    } catch (const Error&) {
      failure = failure ? failure : std::current_exception();
    }
  };
  write(request.may_save(census) ? request.output : std::nullopt, save_census);
  write(request.haul, save_haul);
  write(request.report, save_report);
  print(Stream::output, formatted(census, request.format));
  if (failure) {
    std::rethrow_exception(failure);
  }
}

}  // namespace

int report_census(const Census& census, const CensusRequest& request, const Job& job) {
  write_results(census, request);
  if (census.search.soups == request.search.soups) {
    return exit_status::done;
  }
  print_message(fmt::format("stopped after {} of {} soups: {}; {}", census.search.soups,
                            request.search.soups, reason_text(job.why_stopped()),
                            how_to_go_on(census, request)));
  return exit_status::limit_reached;
}

}  // namespace vivace::cli
