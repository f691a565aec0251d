// The engine for an NVIDIA GPU. It runs finite grids with dead edges, and toruses with no shift.
//
// The grid lies in the GPU's memory, in the layout of a BitGrid, and cuda/kernels/advance.hpp steps
// it. The host holds no cells, except while a snapshot lives. Every call has waited for the GPU by
// the time that it returns, so any thread may make the next.
#include <fmt/format.h>

#include "cuda/boards.hpp"
#include "cuda/nvrtc.hpp"
#include "engine/engine_table.hpp"
#include "rule/background.hpp"
#include "support/memory.hpp"

namespace vivace::detail::engine::gpu {
namespace {

// However small the grid, a generation takes about as long as one core needs for a third of this.
constexpr double least_paying_cells = 0x1p22;

double host_bytes(const Topology& grid) { return BitGrid::bytes_for(grid.width(), grid.height()); }

std::string name_of(const Topology& grid) {
  return fmt::format("the {} x {} grid", grid.width(), grid.height());
}

cuda::Rules rules_of(const kernel::CompiledRule& compiled) {
  const auto table = [&](int parity) {
    return compiled.is_literal() ? table_of(compiled.rule())
                                 : stored_transition(compiled.rule(), parity);
  };
  return cuda::Rules::compiled(table(0), table(1));
}

// From the first cell to the end of the last row.
auto words_of(auto& grid) {
  return std::span(grid.row(0), static_cast<std::size_t>(grid.height() * grid.stride() - 1));
}

class GpuEngine final : public EngineBase {
 public:
  GpuEngine(const CellSet& cells, const Integer& generation, const EngineSetup& setup)
      : EngineBase(generation),
        setup_(setup),
        boards_(stream_, {1, setup.topology.height(), setup.topology.width()},
                setup.topology.kind() != Topology::Kind::plane, rules_of(setup.rule),
                name_of(setup.topology), 2 * BitGrid::stride_for(setup.topology.width())) {
    boards_.upload(std::as_bytes(words_of(*shared_grid_of(cells, grid_bounds(setup.topology)))));
    stream_.wait();
  }

  void advance_to(const Integer& target, Task& task) override {
    while (generation() < target && !task.should_stop()) {
      count_generations(
          boards_.advance(parity(), at_most(target - generation(), cuda::pass_generations)));
      stream_.wait();
    }
  }

  [[nodiscard]] CellSet cells() override {
    const auto grid = std::make_shared<BitGrid>(setup_.topology.width(), setup_.topology.height());
    boards_.download(std::as_writable_bytes(words_of(*grid)));
    const Bounds area = grid_bounds(setup_.topology);
    return Raster(grid, area.x, area.y);
  }

  [[nodiscard]] Integer population() override { return Integer(boards_.population()); }
  [[nodiscard]] std::uint64_t digest() override { return boards_.digest(); }

  [[nodiscard]] double handover_leaves() const override {
    return host_bytes(setup_.topology) / sizeof(Leaf);
  }

  [[nodiscard]] bool has_room_for_snapshot() const override {
    return 2 * host_bytes(setup_.topology) <= static_cast<double>(setup_.memory_bytes);
  }

  bool make_room(std::size_t bytes, Task& /*task*/) override {
    return host_bytes(setup_.topology) + static_cast<double>(bytes) <=
           static_cast<double>(setup_.memory_bytes);
  }

 private:
  EngineSetup setup_;
  cuda::Stream stream_{0, cuda::Stream::per_thread};
  cuda::Boards boards_;
};

// Whatever keeps the engine from starting is a LimitError, so that another engine takes over.
std::unique_ptr<EngineBase> make_gpu_engine(const CellSet& cells, const Integer& generation,
                                            const EngineSetup& setup) try {
  require_memory(host_bytes(setup.topology), setup.memory_bytes, name_of(setup.topology));
  return make_engine<GpuEngine>(cells, generation, setup);
} catch (const Error& error) {
  throw LimitError(error.what());
}

std::string missing_gpu() try {
  cuda::require_compiler();
  return "";
} catch (const Error& error) {
  return fmt::format("an NVIDIA GPU with CUDA, but {}", error.what());
}

}  // namespace

const EngineEntry engine_entry{
    .engine = Engine::gpu,
    .name = "gpu",
    .memoizes = false,
    .needs = [](const EngineSetup& setup) -> std::string {
      if (!setup.topology.is_finite()) {
        return "a finite grid, and this one is infinite";
      }
      return has_plain_edges(setup.topology) ? needs_two_states(setup)
                                             : "dead edges, or a torus with no shift";
    },
    .fit =
        [](const CellSet& cells, const EngineSetup& setup) {
          const Topology& grid = setup.topology;
          const bool is_large =
              static_cast<double>(grid.width()) * static_cast<double>(grid.height()) >=
              least_paying_cells;
          return is_large && !is_sparse_grid(cells, grid) ? Fit::contender : Fit::reserve;
        },
    .bytes = [](const CellSet& /*cells*/,
                const EngineSetup& setup) { return host_bytes(setup.topology); },
    .make = make_gpu_engine,
    .lacks = missing_gpu,
    // Starting the driver and compiling the rule.
    .start_seconds = 1};

}  // namespace vivace::detail::engine::gpu
