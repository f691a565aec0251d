// The table of engines. Each engine describes itself in an entry, and the code that chooses among
// engines knows them only by their entries.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail::engine {

/// How well an engine suits a job that it can run. `auto` begins with the best fit, and among
/// equals with the first in the table.
enum class Fit : std::uint8_t {
  reserve,    ///< Not tried for now. It may take over from an engine that runs out of memory.
  contender,  ///< Timed against the other contenders and favourites as the run goes on.
  favorite,   ///< Timed in the same way, but is the first choice to begin with.
};

/// Entries that run different families of rules may share an Engine and its name.
struct EngineEntry {
  Engine engine;
  std::string_view name;

  /// Whether the engine reaches its speed only after filling a cache. A switch loses that cache.
  bool memoizes;

  /// Empty if the engine can run this rule and grid. Otherwise it is the end of a sentence that
  /// begins "the engine needs".
  std::string (*needs)(const EngineSetup& setup);

  Fit (*fit)(const CellSet& cells, const EngineSetup& setup);

  /// About how much memory the engine takes to hold these cells and begin.
  double (*bytes)(const CellSet& cells, const EngineSetup& setup);

  /// Throws LimitError if the cells do not fit.
  std::unique_ptr<EngineBase> (*make)(const CellSet& cells, const Integer& generation,
                                      const EngineSetup& setup);

  /// For an engine that runs on another device. It starts the device, and then answers as `needs`
  /// does. That takes about `start_seconds`, so `auto` tries the engine only in a long run.
  std::string (*lacks)() = nullptr;
  double start_seconds = 0;
};

template <class Concrete>
std::unique_ptr<EngineBase> make_engine(const CellSet& cells, const Integer& generation,
                                        const EngineSetup& setup) {
  return std::make_unique<Concrete>(cells, generation, setup);
}

/// For the `needs` of an engine that keeps a bit for each cell.
std::string needs_two_states(const EngineSetup& setup);

/// For the `needs` of an engine that keeps a bit for each cell and also skips empty space.
std::string needs_empty_space(const EngineSetup& setup);

/// Whether a grid's edges are dead, or are joined as a torus with no shift.
bool has_plain_edges(const Topology& grid);

/// Whether a finite grid is so nearly empty that tiles will beat the dense engine.
bool is_sparse_grid(const CellSet& cells, const Topology& grid);

/// Whether a finite grid is empty enough that tiles or HashLife may beat the dense engine.
bool is_thin_grid(const CellSet& cells, const Topology& grid);

using EngineTable = std::span<const EngineEntry* const>;

namespace dense {
extern const EngineEntry engine_entry;
}
namespace gpu {
extern const EngineEntry engine_entry;
}
namespace hashlife {
extern const EngineEntry engine_entry;
}
namespace states {
extern const EngineEntry engine_entry;
}
namespace streams {
extern const EngineEntry engine_entry;
}
namespace tiles {
extern const EngineEntry engine_entry;
}

EngineTable engine_table();

}  // namespace vivace::detail::engine
