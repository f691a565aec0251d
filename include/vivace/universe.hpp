#pragma once

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "vivace/control.hpp"
#include "vivace/pattern.hpp"

namespace vivace {

/// How a Universe computes. The cells never depend on the choice.
enum class Engine : std::uint8_t {
  automatic,  ///< Times the engines and switches to the fastest. Skips a bounded grid's cycles.
  dense,      ///< Stores every cell of a finite grid, at one bit each.
  tiles,      ///< Steps only the parts that change. Suits chaos, and vast or infinite grids.
  hashlife,   ///< Remembers what each square became. Suits regular patterns and very long runs.
  streams,    ///< HashLife, for machines whose streams of ships pass each other on the plane.
  gpu,        ///< As `dense`, on an NVIDIA GPU. The edges must be dead, or a torus with no shift.
};

/// `auto`, `dense`, `tiles`, `hashlife`, `streams` or `gpu`.
[[nodiscard]] std::string_view engine_name(Engine engine) noexcept;

/// The inverse of `engine_name`. Throws InputError.
[[nodiscard]] Engine engine_named(std::string_view name);

/// What a Universe may use. The limits belong to that one object.
struct UniverseOptions {
  Engine engine = Engine::automatic;
  /// 0 means all cores.
  unsigned threads = 0;
  /// The memory limit for the engine together with one result of `pattern()`. 0 means half of the
  /// memory available.
  std::size_t memory_bytes = 0;
};

namespace detail::run {
struct UniverseAccess;
}

/// Holds a pattern and advances it. One thread at a time may use a Universe, even through const
/// calls.
class Universe {
 public:
  /// Throws InputError if the named engine cannot run the pattern's rule or grid, or needs a
  /// GPU that is not there.
  explicit Universe(const Pattern& pattern, const UniverseOptions& options = {});

  Universe(Universe&&) noexcept;
  Universe& operator=(Universe&&) noexcept;
  ~Universe();

  /// Advances by exactly `generations`. Returns false if `control` stopped the call first.
  ///
  /// Throws InputError for a negative count, and LimitError if the pattern outgrows the memory
  /// limit. After a stop or any exception the universe is still valid, at the `generation()` that
  /// it reached. The progress callback may call `generation()` and `engine()`, but no other method
  /// of this universe.
  bool advance(const Integer& generations = 1, const Control& control = {});

  /// The same for `long long` and the like, which do not convert to Integer.
  bool advance(std::integral auto generations, const Control& control = {}) {
    return advance(Integer(std::to_string(generations)), control);
  }

  /// Under a History or Super rule only the live cells are run, and each `pattern()` works out its
  /// marks if they are read. After this call the marks are run too, so that every `pattern()` is
  /// ready to save. Throws the errors of the constructor and of `Pattern::compute_marks`. After an
  /// error, the universe is unchanged.
  void run_marks(const Control& control = {});

  [[nodiscard]] Integer generation() const;
  [[nodiscard]] Integer population() const;

  /// The present state. It stays valid, and unchanged, whatever becomes of the universe.
  [[nodiscard]] Pattern pattern() const;

  /// The engine that ran last, or will run first; never `automatic`.
  [[nodiscard]] Engine engine() const noexcept;

 private:
  friend struct detail::run::UniverseAccess;
  class State;
  std::unique_ptr<State> state_;
};

/// The pattern, `generations` later. Throws the errors of Universe's constructor and of `advance`.
/// Throws StopError after a stop.
[[nodiscard]] Pattern evolve(const Pattern& pattern, const Integer& generations = 1,
                             const UniverseOptions& options = {}, const Control& control = {});

/// The same for `long long` and the like, which do not convert to Integer.
[[nodiscard]] Pattern evolve(const Pattern& pattern, std::integral auto generations,
                             const UniverseOptions& options = {}, const Control& control = {}) {
  return evolve(pattern, Integer(std::to_string(generations)), options, control);
}

/// The pattern's population now, `every` generations later, twice that, and so on up to
/// `generations` later. Throws what `evolve` throws, and InputError if `every` is under 1.
[[nodiscard]] std::vector<Integer> populations(const Pattern& pattern, std::int64_t generations,
                                               std::int64_t every = 1,
                                               const UniverseOptions& options = {},
                                               const Control& control = {});

}  // namespace vivace
