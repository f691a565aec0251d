// Runs random soups, and counts the objects that they leave. Every call may be made from any
// thread.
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

/// The soup that apgsearch makes from a name such as `k_test42`, with a symmetry such as `D2_+1`.
/// apgsearch in fact runs the left-to-right mirror image of the soup that the name spells. So the
/// soup is mirrored if that makes a difference under `rule`. Throws InputError for an unknown
/// symmetry.
[[nodiscard]] Pattern hashsoup(std::string_view name, std::string_view symmetry = "C1",
                               const Rule& rule = {});

/// Which soups to run. Each has density 0.5 and lies on the infinite plane.
struct Search {
  static constexpr std::int64_t max_side = 1024;

  /// The soups are those with the seeds from `seed` to `seed + soups - 1`.
  std::uint64_t soups = 1000;
  std::uint64_t seed = 0;
  /// The size of each soup. A side is from 1 to `max_side`.
  std::int64_t width = 16;
  std::int64_t height = 16;
  Rule rule{};
  /// The most generations that a soup is run for, as in `analyze`.
  std::int64_t generations = 100'000;
  /// If `root` is not empty, the soups are apgsearch's. Each is the `hashsoup` whose name is the
  /// root followed by the seed in decimal. `width` and `height` must then keep their defaults. A
  /// root may hold only visible ASCII characters.
  std::string root{};
  std::string symmetry = "C1";

  friend bool operator==(const Search&, const Search&) = default;
};

struct CensusObject {
  std::string apgcode{};
  /// The common name, or empty if Vivace knows none.
  std::string name{};
  std::uint64_t count = 0;
  /// The seed of the first soup that left this object.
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
  /// The soups that were done. After a stop, they are fewer than were asked for.
  Search search{};
  /// The commonest object comes first.
  std::vector<CensusObject> objects{};
  /// The ten soups that took longest to settle. The slowest comes first.
  std::vector<LongLivedSoup> longest_lived{};
  /// The seeds, in order, of the soups that neither settled nor grew regularly. What grew in such a
  /// soup is counted under a code such as `zz_LINEAR`. If the search has a root, a soup that ran
  /// out of generations without growing is counted as one `PATHOLOGICAL` object.
  std::vector<std::uint64_t> unresolved{};
  /// For each apgcode, the seeds of the first ten soups that left that object. It is filled in only
  /// if the search has a root.
  std::map<std::string, std::vector<std::uint64_t>> samples{};
  /// Whether the soups were the mirror images of those that `hashsoup` gives. That is so only in a
  /// file that release 1.1.0 saved, under a rule in which a pattern and its mirror image behave
  /// differently. Such a census cannot be resumed or written as a haul.
  bool mirrored = false;

  friend bool operator==(const Census&, const Census&) = default;
};

struct CensusOptions {
  /// 0 means all cores.
  unsigned threads = 0;
  /// The memory limit. Fewer threads are used if they would not fit in it. 0 means half of the
  /// memory available.
  std::size_t memory_bytes = 0;
  /// An earlier census of the search's first soups. Those soups are not run again.
  std::optional<Census> resume{};
  /// `save` is called with the census so far, once in each `save_every`. It is not called with the
  /// final result. If it throws, the search ends with that exception.
  std::optional<Seconds> save_every{};
  std::function<void(const Census&)> save{};
};

/// Runs each soup until it settles, and counts the objects as `analyze` does. After a stop or a
/// time limit, the result covers the first soups, with none left out. Throws InputError if a field
/// of `search` is invalid, if the seeds would pass 2^64 - 1, or if `resume` is from a different
/// search. Throws LimitError if even one thread would not fit in memory.
[[nodiscard]] Census census(const Search& search, const CensusOptions& options = {},
                            const Control& control = {});

/// Adds two censuses together. Throws InputError unless they differ only in their seeds, and the
/// seeds of `later` begin just after those of `earlier`.
[[nodiscard]] Census merge(const Census& earlier, const Census& later);

/// The census as one line of JSON, ending in a line break. docs/census.md lists the keys.
[[nodiscard]] std::string to_json(const Census& census);

/// Writes the census to a file as JSON. The file is replaced atomically. Throws IoError.
void save_census(const Census& census, const std::filesystem::path& path);

/// Reads the JSON of a census, from any release. Throws InputError if it is incomplete or
/// contradicts itself.
[[nodiscard]] Census parse_census(std::string_view text);

/// Like `parse_census`, but reads a file, or standard input for `-`. It also throws IoError.
[[nodiscard]] Census load_census(const std::filesystem::path& path);

/// The census as a haul, which is apgsearch's text format. Throws InputError unless apgsearch could
/// have made the census. So the search must have a root, begin at seed 0, and use a rule that
/// apgsearch runs. If `generations` is below its default, no soup may be `PATHOLOGICAL`.
[[nodiscard]] std::string haul(const Census& census);

/// Writes the haul to a file, which is replaced atomically. It throws as `haul` does, and IoError.
void save_haul(const Census& census, const std::filesystem::path& path);

/// Writes a web page that draws the census's notable objects, with their counts and sample soups.
/// The file is replaced atomically. Throws IoError.
void save_report(const Census& census, const std::filesystem::path& path);

}  // namespace vivace
