// The engines, each of which describes itself. Nothing else knows one from another.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "engine/engine.hpp"
#include "vivace/universe.hpp"

namespace vivace::detail {

/// How well an engine suits a job that it can run. `auto` begins with the best fit, and among
/// equals with the first in the table.
enum class Fit : std::uint8_t {
  reserve,    ///< Not raced for now. It may take over from an engine that runs out of memory.
  contender,  ///< Raced against the other contenders and favourites as the run goes on.
  favorite,
};

/// Entries that run different families of rules may share an Engine and its name.
struct EngineEntry {
  Engine engine;
  std::string_view name;

  /// Whether it shows its speed only after filling a cache, which a switch throws away.
  bool memoizes;

  /// What it lacks to run this rule and grid, to follow "the engine needs"; empty if nothing.
  std::string (*needs)(const EngineSetup& setup);

  Fit (*fit)(const CellSet& cells, const EngineSetup& setup);

  /// About the memory that it takes to hold these cells and begin.
  double (*bytes)(const CellSet& cells, const EngineSetup& setup);

  /// Throws LimitError if the cells do not fit.
  std::unique_ptr<EngineBase> (*make)(const CellSet& cells, const Integer& generation,
                                      const EngineSetup& setup);
};

template <class Concrete>
std::unique_ptr<EngineBase> make_engine(const CellSet& cells, const Integer& generation,
                                        const EngineSetup& setup) {
  return std::make_unique<Concrete>(cells, generation, setup);
}

/// For the `needs` of an engine that keeps a bit for each cell.
std::string needs_two_states(const EngineSetup& setup);

/// The same, for an engine that also skips empty space.
std::string needs_empty_space(const EngineSetup& setup);

/// Whether a finite grid is so nearly empty that it is better run as the plane is.
bool is_sparse_grid(const CellSet& cells, const Topology& grid);

/// Whether it is empty enough for that to be worth trying.
bool is_thin_grid(const CellSet& cells, const Topology& grid);

using EngineTable = std::span<const EngineEntry* const>;

extern const EngineEntry dense_entry;
extern const EngineEntry hashlife_entry;
extern const EngineEntry state_tiles_entry;
extern const EngineEntry streams_entry;
extern const EngineEntry tiles_entry;

EngineTable engine_table();

}  // namespace vivace::detail
