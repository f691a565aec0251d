#include "vivace/census.hpp"

#include <absl/container/flat_hash_map.h>
#include <absl/strings/ascii.h>
#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <bit>
#include <functional>
#include <limits>
#include <memory>
#include <utility>

#include "objects/names.hpp"
#include "objects/settler.hpp"
#include "pattern/soup.hpp"
#include "rule/family.hpp"
#include "search/census/growers.hpp"
#include "search/census/hashsoup.hpp"
#include "search/driver.hpp"

namespace vivace {
namespace detail::search::census {
namespace {

constexpr std::size_t longest_lived_kept = 10;
constexpr std::size_t samples_kept = 10;

// Several times the largest ash of a small soup. An explosive rule gets here in milliseconds.
constexpr std::uint64_t most_soup_growth = 20'000;

// A thread's cache of shapes, and then its tiles and lists for each cell that a soup may reach.
constexpr double bytes_per_thread = 24 << 20;
constexpr double bytes_per_cell = 400;

struct Outcome {
  std::optional<Ash> ash;
  /// Only worked out where it could be among the longest.
  std::optional<std::int64_t> lifespan{};
  /// Of a soup that did not settle.
  std::vector<std::string> codes{};
};

void check_root(const Search& search) {
  if (!std::ranges::all_of(search.root, absl::ascii_isgraph)) {
    throw InputError("a root may hold only visible ASCII characters, and no spaces");
  }
  if (search.root.empty() && search.symmetry != Search().symmetry) {
    throw InputError("only the soups of a root have a symmetry");
  }
  if (!search.root.empty() &&
      (search.width != Search().width || search.height != Search().height)) {
    throw InputError(
        "the soups of a root have a size of their own; give a root or a size, not both");
  }
}

// With its symmetry spelled as apgsearch does.
Search spelled(Search search) {
  search.symmetry = symmetry_named(search.symmetry);
  return search;
}

void check(const Search& search) {
  check_root(search);
  require_two_state(search.rule, "a census");
  if (std::min(search.width, search.height) < 1 ||
      std::max(search.width, search.height) > Search::max_side) {
    throw InputError(
        fmt::format("the soups of a census have sides from 1 to {}", Search::max_side));
  }
  if (search.generations < 0) {
    throw InputError("the number of generations cannot be negative");
  }
  if (search.soups > 0 &&
      search.soups - 1 > std::numeric_limits<std::uint64_t>::max() - search.seed) {
    throw InputError("the last seed would be past 2^64 - 1");
  }
}

void check(const CensusOptions& options) {
  detail::require_duration(options.save_every);
  if (options.save_every.has_value() != bool(options.save)) {
    throw InputError("save goes with save_every");
  }
}

void check_continues(const Search& earlier, const Search& wanted) {
  const auto expect = [&](std::string_view what, bool agrees, const auto& describe) {
    if (!agrees) {
      throw InputError(fmt::format("the census to resume has {} {}, not {}", what,
                                   describe(earlier), describe(wanted)));
    }
  };
  const auto expect_equal = [&](std::string_view what, const auto& field) {
    const auto value = [&](const Search& search) { return std::invoke(field, search); };
    expect(what, value(earlier) == value(wanted), value);
  };
  expect_equal("root", [](const Search& search) { return "'" + search.root + "'"; });
  expect_equal("symmetry", &Search::symmetry);
  expect_equal("seed", &Search::seed);
  expect_equal("size", [](const Search& search) {
    return fmt::format("{}x{}", search.width, search.height);
  });
  expect("rule", earlier.rule == wanted.rule,
         [](const Search& search) { return search.rule.name(); });
  expect_equal("generations", &Search::generations);
  if (wanted.soups < earlier.soups) {
    throw InputError(fmt::format(
        "the census to resume already has {} soups, and the {} asked for count those too",
        earlier.soups, wanted.soups));
  }
}

// Adds up results, which must come in the order of their seeds.
class Totals {
 public:
  explicit Totals(const Search& search) : census_{spelled(search)} { census_.search.soups = 0; }

  [[nodiscard]] std::uint64_t soups() const { return census_.search.soups; }

  // A later soup must last longer than this to be listed.
  [[nodiscard]] std::int64_t lifespan_to_beat() const {
    const auto& longest = census_.longest_lived;
    return longest.size() < longest_lived_kept ? -1 : longest.back().settles_at;
  }

  void add(const Outcome& outcome) {
    const std::uint64_t seed = census_.search.seed + census_.search.soups++;
    if (!outcome.ash) {
      if (outcome.codes.empty() || std::ranges::any_of(outcome.codes, is_unclassified)) {
        census_.unresolved.push_back(seed);
      }
      for (const std::string& code : outcome.codes) {
        add_objects(code, 1, seed);
      }
      return;
    }
    for (const Cluster& cluster : outcome.ash->clusters) {
      for (const Part& part : cluster.shape->parts) {
        add_objects(part.apgcode, 1, seed);
      }
    }
    if (outcome.lifespan) {
      add_lifespan({seed, *outcome.lifespan});
    }
  }

  void add(const Census& part) {
    require_apgsearchs_soups(part);
    census_.search.soups += part.search.soups;
    for (const CensusObject& object : part.objects) {
      add_objects(object.apgcode, object.count, object.sample_seed);
    }
    for (const auto& [code, seeds] : part.samples) {
      for (const std::uint64_t seed : seeds) {
        add_objects(code, 0, seed);
      }
    }
    for (const LongLivedSoup& soup : part.longest_lived) {
      add_lifespan(soup);
    }
    census_.unresolved.insert(census_.unresolved.end(), part.unresolved.begin(),
                              part.unresolved.end());
  }

  [[nodiscard]] Census result() const {
    Census census = census_;
    Tally counts;
    for (const auto& [code, entry] : entries_) {
      counts[code] = entry.count;
    }
    for (const auto& [code, name, count] : object_table(counts)) {
      const std::vector<std::uint64_t>& samples = entries_.at(code).samples;
      census.objects.push_back({code, name, count, samples.front()});
      if (!census.search.root.empty()) {
        census.samples[code] = samples;
      }
    }
    return census;
  }

 private:
  struct Entry {
    std::uint64_t count = 0;
    std::vector<std::uint64_t> samples;
  };

  void add_objects(const std::string& code, std::uint64_t count, std::uint64_t seed) {
    auto& [total, samples] = entries_[code];
    total += count;
    if (samples.empty() || (samples.size() < samples_kept && seed > samples.back())) {
      samples.push_back(seed);
    }
  }

  void add_lifespan(const LongLivedSoup& soup) {
    auto& longest = census_.longest_lived;
    longest.insert(std::ranges::upper_bound(longest, soup.settles_at, std::greater(),
                                            &LongLivedSoup::settles_at),
                   soup);
    longest.resize(std::min(longest.size(), longest_lived_kept));
  }

  Census census_;
  absl::flat_hash_map<std::string, Entry> entries_;
};

// Runs soups on one thread.
class SoupRunner {
 public:
  SoupRunner(const Search& search, Task& task)
      : search_(search),
        is_mirrored_(tells_left_from_right(search.rule)),
        world_(Pattern().with_rule(search.rule), task),
        settler_(world_, SIZE_MAX) {}

  Outcome run_soup(std::uint64_t index, std::int64_t lifespan_to_beat) {
    const Cells soup = soup_cells(search_.seed + index);
    const auto exploded = [&](const Evolver& /*evolver*/, std::uint64_t population) {
      return population > soup.size() + most_soup_growth;
    };
    Outcome outcome{settler_.settle(soup, search_.generations, exploded)};
    if (!outcome.ash) {
      outcome.codes = codes_of_growth(
          soup, settler_, exploded(settler_.evolver(), settler_.populations().back()), world_);
      if (outcome.codes.empty() && !search_.root.empty()) {
        outcome.codes.emplace_back(pathological);
      }
    }
    if (outcome.ash && outcome.ash->time > lifespan_to_beat) {
      outcome.lifespan = settler_.lifespan(soup, *outcome.ash);
    }
    return outcome;
  }

 private:
  [[nodiscard]] Cells soup_cells(std::uint64_t seed) const {
    if (!search_.root.empty()) {
      return hashsoup_cells(search_.root + std::to_string(seed), search_.symmetry, is_mirrored_);
    }
    const SoupRows rows({search_.width, search_.height, seed});
    std::vector<std::uint64_t> words(rows.row_words());
    Cells cells;
    for (std::int64_t y = 0; y < rows.height(); ++y) {
      rows.read(y, 0, words);
      for (std::int64_t word = 0; word < rows.row_words(); ++word) {
        for (std::uint64_t bits = words[word]; bits != 0; bits &= bits - 1) {
          cells.push_back({64 * word + std::countr_zero(bits), y});
        }
      }
    }
    return cells;
  }

  Search search_;
  bool is_mirrored_;
  World world_;
  Settler settler_;
};

int affordable_threads(const Search& search, Task& task) {
  const double cells = static_cast<double>(search.width * search.height) / 2 + most_soup_growth;
  const double bytes = bytes_per_thread + cells * bytes_per_cell;
  require_memory(bytes, task.limit_bytes(), "a census");
  return static_cast<int>(
      std::min<double>(task.workers().count(), static_cast<double>(task.limit_bytes()) / bytes));
}

// Adds the rest of the search's soups to `totals`.
void run_soups(const Search& search, const CensusOptions& options, Task& task, Totals& totals) {
  // A thread may see an old value. It then only works out a lifespan that is not needed.
  std::atomic<std::int64_t> lifespan_to_beat = totals.lifespan_to_beat();
  const auto make_worker = [&](Task& own) {
    return [&, runner = std::make_shared<SoupRunner>(search, own)](std::uint64_t index) {
      return runner->run_soup(index, lifespan_to_beat);
    };
  };
  const auto collect = [&](const Outcome& outcome) {
    totals.add(outcome);
    lifespan_to_beat = totals.lifespan_to_beat();
  };
  Driver<Outcome> driver({.first = totals.soups(),
                          .end = search.soups,
                          .threads = affordable_threads(search, task),
                          .make_worker = make_worker,
                          .collect = collect,
                          .save_every = options.save_every,
                          .save = [&] { options.save(totals.result()); }});
  task.measure_progress_by([&] { return driver.share_done(); });
  driver.run(task);
}

}  // namespace
}  // namespace detail::search::census

Census census(const Search& search, const CensusOptions& options, const Control& control) {
  detail::Task task(control, {options.threads, options.memory_bytes});
  detail::search::census::check(detail::search::census::spelled(search));
  detail::search::census::check(options);
  detail::search::census::Totals totals(search);
  if (options.resume) {
    detail::search::census::check_continues(detail::search::census::spelled(options.resume->search),
                                            detail::search::census::spelled(search));
    if (options.resume->search.soups == search.soups) {
      return *options.resume;
    }
    totals.add(*options.resume);
  }
  detail::search::census::run_soups(search, options, task, totals);
  return totals.result();
}

Census merge(const Census& earlier, const Census& later) {
  Search sequel = earlier.search;
  sequel.seed += std::exchange(sequel.soups, later.search.soups);
  if (later.search != sequel) {
    throw InputError(
        fmt::format("a census can only be merged with one of the same soups, rule and budget that "
                    "begins at its next seed, {}",
                    sequel.seed));
  }
  if (later.search.soups > 0 && sequel.seed < earlier.search.seed) {
    throw InputError("the last seed would be past 2^64 - 1");
  }
  detail::search::census::Totals totals(earlier.search);
  totals.add(earlier);
  totals.add(later);
  return totals.result();
}

}  // namespace vivace
