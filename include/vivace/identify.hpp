#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/analysis.hpp"

namespace vivace {

/// The range of isotropic rules under which a pattern runs the same. `least` has only the births
/// and survivals that the pattern needs. `greatest` adds all those that would not disturb it.
struct RuleSpan {
  std::string least{};
  std::string greatest{};
};

/// What a pattern is. Fields that do not apply are 0 or empty.
struct Identity {
  using Kind = PatternKind;

  Kind kind = Kind::unresolved;
  /// Whether the answer is proved to hold for ever. It is true for every kind but `grows` and
  /// `unresolved`.
  bool proved = false;

  /// The pattern's shortest period. For a gun, puffer or rake, it is the period of the machine that
  /// makes the output. For a pattern that settles, it ignores the ships that fly away.
  Integer period{};
  /// How far the pattern or its machine moves in a period, and its speed in lowest terms.
  Integer dx{};
  Integer dy{};
  std::string speed{};
  /// What a gun, puffer or rake makes in each period. A wick, which is an endless trail that cannot
  /// be cut into objects, is listed as one `zz_WICK`.
  std::vector<ObjectCount> emits{};
  /// The period of that output alone. It is shorter than `period` for a gun in which several slower
  /// parts take turns to fill one stream.
  Integer output_period{};

  /// These four describe a still life, oscillator or spaceship. They are left out if the pattern is
  /// too large, as docs/identify.md says under Limits.
  std::string apgcode{};
  std::string name{};
  Integer min_population{};
  Integer max_population{};
  /// The fewest generations after which the pattern has its first shape again, even if turned or
  /// mirrored. If this is 0, the fields from here to `rules` were not computed.
  Integer mod{};
  /// The average number of cells that change in a generation.
  double heat = 0;
  /// Of all the cells that are ever alive in an oscillator, `volatility` is the share that change.
  /// `strict_volatility` is the share whose own period is the oscillator's full period.
  double volatility = 0;
  double strict_volatility = 0;
  /// The symmetry that every phase has, by apgsearch's names: `C1`, `D2_x`, `D4_+2` and so on.
  std::string symmetry{};
  /// This is filled in only if the pattern's own rule is isotropic and has no B0.
  RuleSpan rules{};

  /// These two are as in Analysis. `objects` is empty if the pattern is too large to cut into
  /// objects.
  Integer settles_at{};
  std::vector<ObjectCount> objects{};

  /// For the kind `grows`, an estimate of how fast: `sublinear`, `linear`, `superlinear` or
  /// `quadratic`.
  std::string order{};
  /// For the kind `unresolved`, a reason as in Analysis. It is `period` if the pattern does not
  /// have the period that the options gave.
  std::string reason{};

  /// If the options ask for them: where each object lies, as in Analysis. A pattern that keeps
  /// growing has none.
  std::vector<PlacedObject> places{};
};

struct IdentifyOptions {
  /// If this is not 0, the call does not look for a period. It only jumps this many generations,
  /// and checks whether the whole pattern is back.
  Integer period{};
  /// The most generations to run while looking for a period. A large pattern is run for fewer, to
  /// limit the time taken. The default is 1,000,000 under a two-state rule on the plane, and
  /// otherwise the default of `analyze`.
  std::optional<std::int64_t> generations{};
  /// 0 means all cores.
  unsigned threads = 0;
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  /// Whether to fill in `Identity::places`.
  bool places = false;
};

/// Says what a pattern is, even if it grows for ever. The result is `unresolved` if `control` stops
/// the call or the memory runs out. Throws InputError for a negative period or budget, and
/// LimitError if the pattern is too large to begin with. It may run on any thread.
[[nodiscard]] Identity identify(const Pattern& pattern, const IdentifyOptions& options = {},
                                const Control& control = {});

}  // namespace vivace
