// The notable things in a census, for people to read.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "vivace/census.hpp"

namespace vivace::detail {

struct Find {
  CensusObject object;
  /// Its speed, period, size or kind of growth.
  std::string figure;
  /// A command for a POSIX shell that examines it. It is empty if there can be none.
  std::string command;
};

struct FindGroup {
  /// Such as "spaceships".
  std::string kind;
  /// What each `figure` is, such as "speed".
  std::string figure;
  std::uint64_t objects = 0;
  /// The number of apgcodes, of which `finds` has the most notable.
  std::size_t distinct = 0;
  std::vector<Find> finds{};
};

/// Spaceships, oscillators, growers, still lifes and the rest, leaving out the kinds that the
/// census lacks. Each has up to `most` finds, with the rarest, longest in period or largest first.
[[nodiscard]] std::vector<FindGroup> finds_of(const Census& census, std::size_t most);

/// The command that examines one of the census's soups. It is empty if the census is `mirrored`.
[[nodiscard]] std::string soup_command(const Census& census, std::uint64_t seed);

/// Such as "1000 of 16x16, from seed 0".
[[nodiscard]] std::string describe_soups(const Census& census);

}  // namespace vivace::detail
