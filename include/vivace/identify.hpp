#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/analysis.hpp"

namespace vivace {

/// The isotropic rules in which a pattern runs the same are these two, and all between them.
struct RuleSpan {
  std::string least{};
  std::string greatest{};
};

/// What a pattern is. Fields that do not apply are 0 or empty.
struct Identity {
  using Kind = PatternKind;

  Kind kind = Kind::unresolved;
  /// Whether this holds for ever. It is true of every kind but `grows` and `unresolved`.
  bool proved = false;

  /// The true period: of the pattern, of its engine, or of what it settles into, less any ships.
  Integer period{};
  /// How far that moves in a period, and its speed in lowest terms.
  Integer dx{};
  Integer dy{};
  std::string speed{};
  /// What an engine emits or leaves in each period. A wick, which has no parts, is one `zz_WICK`.
  std::vector<ObjectCount> emits{};
  /// The period of that output alone. It is shorter than `period` for a pseudo-period gun.
  Integer output_period{};

  /// Of a still life, oscillator or spaceship, unless it is too large to follow phase by phase.
  std::string apgcode{};
  std::string name{};
  Integer min_population{};
  Integer max_population{};
  /// The fewest generations after which it is itself again, in any orientation. If this is 0, the
  /// figures down to `rules` were not worked out.
  Integer mod{};
  /// The cells that change in a generation, on average.
  double heat = 0;
  /// The share of an oscillator's cells that change, and of those that have its full period.
  double volatility = 0;
  double strict_volatility = 0;
  /// Of each phase, by apgsearch's names: `C1`, `D2_x`, `D4_+2` and so on.
  std::string symmetry{};
  /// Under an isotropic rule without B0.
  RuleSpan rules{};

  /// As in Analysis. There are no objects if they are too large to take apart.
  Integer settles_at{};
  std::vector<ObjectCount> objects{};

  /// If it grows, an estimate: `sublinear`, `linear`, `superlinear` or `quadratic`.
  std::string order{};
  /// If unresolved: as in Analysis, or `period` if the one given is not its own.
  std::string reason{};

  /// If the options ask for them: where each object lies, as in Analysis. A pattern that keeps
  /// growing has none.
  std::vector<PlacedObject> places{};
};

struct IdentifyOptions {
  /// If not 0, nothing is searched for: one jump checks whether the whole pattern is back by then.
  Integer period{};
  /// How long to watch for a period. A large pattern is watched for less, at the same cost. The
  /// default is 1,000,000 under a two-state rule on the plane, and otherwise that of `analyze`.
  std::optional<std::int64_t> generations{};
  /// 0 means all cores.
  unsigned threads = 0;
  /// 0 means half of the memory available.
  std::size_t memory_bytes = 0;
  /// Whether to fill in `Identity::places`.
  bool places = false;
};

/// The result is `unresolved` if `control` stops the call or the memory runs out. Throws InputError
/// for a negative period or budget, and LimitError if the pattern is too large to begin with.
/// It may run on any thread.
[[nodiscard]] Identity identify(const Pattern& pattern, const IdentifyOptions& options = {},
                                const Control& control = {});

}  // namespace vivace
