// Searching random soups for objects. Every call here may run on any thread.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/control.hpp"
#include "vivace/pattern.hpp"

namespace vivace {

/// The soup that apgsearch makes of a name, such as `k_test42`, in a symmetry such as `D2_+1`, and
/// under a rule. apgsearch runs the mirror image of the soup that the name spells, so that image is
/// given under a rule that tells left from right. Throws InputError for an unknown symmetry.
[[nodiscard]] Pattern hashsoup(std::string_view name, std::string_view symmetry = "C1",
                               const Rule& rule = {});

/// Which soups to run. Each has density 0.5 and lies on the infinite plane.
struct Search {
  static constexpr std::int64_t max_side = 1024;

  /// The soups are those with the seeds from `seed` to `seed + soups - 1`.
  std::uint64_t soups = 1000;
  std::uint64_t seed = 0;
  /// From 1 to `max_side`.
  std::int64_t width = 16;
  std::int64_t height = 16;
  Rule rule{};
  /// The budget of each soup, as for `analyze`.
  std::int64_t generations = 100'000;
  /// If it is not empty, each soup is the `hashsoup` of this followed by its seed in decimal, and
  /// the size must be left as it is. It may hold only visible ASCII characters.
  std::string root{};
  std::string symmetry = "C1";

  friend bool operator==(const Search&, const Search&) = default;
};

struct CensusObject {
  std::string apgcode{};
  /// The common name, or empty if Vivace knows none.
  std::string name{};
  std::uint64_t count = 0;
  /// The first soup that left one.
  std::uint64_t sample_seed = 0;

  friend bool operator==(const CensusObject&, const CensusObject&) = default;
};

struct LongLivedSoup {
  std::uint64_t seed = 0;
  std::int64_t settles_at = 0;

  friend bool operator==(const LongLivedSoup&, const LongLivedSoup&) = default;
};

/// What a search found. It depends only on `search`, never on threads or memory.
struct Census {
  /// The soups that were done, which after a stop are fewer than were asked for.
  Search search{};
  /// Commonest first.
  std::vector<CensusObject> objects{};
  /// The ten that settled last, longest first.
  std::vector<LongLivedSoup> longest_lived{};
  /// The seeds, in order, of the soups that neither settled nor grew regularly. What grew in them
  /// has a `zz` code. One that only used up its budget is, with a root, a `PATHOLOGICAL`.
  std::vector<std::uint64_t> unresolved{};
  /// With a root: by apgcode, the first ten soups that left one.
  std::map<std::string, std::vector<std::uint64_t>> samples{};
  /// Whether its soups are the mirror images of `hashsoup`'s, as in a file that release 1.1.0 saved
  /// under a rule that tells left from right. Such a census has no haul, and takes no more soups.
  bool mirrored = false;

  friend bool operator==(const Census&, const Census&) = default;
};

struct CensusOptions {
  /// 0 means all cores.
  unsigned threads = 0;
  /// Fewer threads are used if they would not fit. 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  /// A census of the search's first soups, which are then not run again.
  std::optional<Census> resume{};
  /// The time between calls of `save`, which gets the census so far. What it throws ends the
  /// search. Saving the result is up to the caller.
  std::optional<Seconds> save_every{};
  std::function<void(const Census&)> save{};
};

/// Runs each soup until it settles, and tallies the objects as `analyze` does. After a stop or a
/// time limit, the result covers the first soups, without a gap. Throws InputError for a search
/// that breaks its rules, passes seed 2^64 - 1 or is not that of `resume`, and LimitError if even
/// one thread would not fit.
[[nodiscard]] Census census(const Search& search, const CensusOptions& options = {},
                            const Control& control = {});

/// The census of both searches together. Throws InputError unless `later` is the same kind of
/// search and begins at the seed after the last of `earlier`.
[[nodiscard]] Census merge(const Census& earlier, const Census& later);

/// One line of JSON, with its line end. docs/census.md lists the keys.
[[nodiscard]] std::string to_json(const Census& census);

/// Writes that JSON to a file, whole or not at all. Throws IoError.
void save_census(const Census& census, const std::filesystem::path& path);

/// Reads that JSON, from any release. Throws InputError unless it is a whole census that agrees
/// with itself.
[[nodiscard]] Census parse_census(std::string_view text);

/// The same from a file, or from standard input for `-`. Throws IoError too.
[[nodiscard]] Census load_census(const std::filesystem::path& path);

/// The census as the text of one of apgsearch's hauls. Throws InputError unless apgsearch could
/// have made it: from a root's seed 0, under one of its rules, and with no soup cut short by a
/// budget below the default.
[[nodiscard]] std::string haul(const Census& census);

/// Writes that text to a file, whole or not at all. Throws IoError too.
void save_haul(const Census& census, const std::filesystem::path& path);

}  // namespace vivace
