#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/control.hpp"
#include "vivace/pattern.hpp"

namespace vivace {

/// What a pattern is, or what becomes of it. Only `identify` gives the last four.
enum class PatternKind : std::uint8_t {
  still_life,
  oscillator,
  spaceship,
  settles,  ///< It turns into separate periodic objects, or on a bounded grid into a cycle.
  dies,
  unresolved,  ///< Nothing was proved.
  gun,         ///< It stays in place, and sends out ships for ever.
  puffer,      ///< It moves, and leaves something other than ships behind.
  rake,        ///< It moves, and leaves only ships behind.
  grows,       ///< It is none of those, and grew for as long as it was watched.
};

/// The name of the enumerator, with a hyphen in `still-life`.
[[nodiscard]] std::string_view kind_name(PatternKind kind) noexcept;

/// Objects of one kind.
struct ObjectCount {
  std::string apgcode{};
  /// The common name, or empty if Vivace knows none.
  std::string name{};
  std::uint64_t count = 0;

  friend bool operator==(const ObjectCount&, const ObjectCount&) = default;
};

/// One object, and the rectangle of its cells.
struct PlacedObject {
  std::string apgcode{};
  std::string name{};
  Bounds bounds{};
};

struct PopulationSample {
  Integer generation{};
  Integer population{};
};

/// Everything here has been proved by comparing cells. Fields that do not apply are 0 or empty.
/// Only two-state 3 x 3 rules have apgcodes and objects. Under other rules, the analysis only looks
/// for the whole pattern to come back.
struct Analysis {
  using Kind = PatternKind;

  /// It is one of the first six kinds.
  Kind kind = Kind::unresolved;

  /// The period of a still life, oscillator or spaceship, or of the cycle that a bounded grid
  /// settles into.
  Integer period{};
  /// How far a spaceship moves in a period, and its speed: `c/4 diagonal`, `(2,1)c/6`.
  Integer dx{};
  Integer dy{};
  std::string speed{};
  /// The fewest and the most live cells during a period.
  Integer min_population{};
  Integer max_population{};
  std::string apgcode{};
  std::string name{};

  /// The first generation at which the pattern has settled or is gone.
  Integer settles_at{};
  /// The population at `settles_at`. For a periodic pattern it is counted at the first generation,
  /// and for an unresolved one at the last generation seen.
  Integer population{};
  /// The separate objects, commonest first.
  std::vector<ObjectCount> objects{};

  /// If unresolved: the population at intervals, up to the last generation seen.
  std::vector<PopulationSample> growth{};
  /// If unresolved: the `reason_name` of what ended the run.
  std::string reason{};

  /// If the options ask for them: where each of `objects` lies, at the generation where
  /// `population` is counted. They are in reading order.
  std::vector<PlacedObject> places{};
};

struct AnalysisOptions {
  /// The budget, which is the most generations to run. It must be somewhat more than the pattern
  /// takes to settle.
  std::int64_t generations = 100'000;
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  /// Whether to fill in `Analysis::places`.
  bool places = false;
};

/// Runs the pattern until it is understood. The result is `unresolved` if the budget runs out,
/// `control` stops the call, or the pattern gains over a million cells or outgrows the memory.
/// Throws LimitError if the pattern is too large to begin with, and InputError for a negative
/// budget. It may run on any thread.
[[nodiscard]] Analysis analyze(const Pattern& pattern, const AnalysisOptions& options = {},
                               const Control& control = {});

}  // namespace vivace
