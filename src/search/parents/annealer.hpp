// Looks for a pattern whose future is near a target, by simulated annealing.
//
// A move takes a 3 x 3 block of the pattern, and picks one of its 512 settings. Settings that leave
// fewer wrong cells are likelier, and the more so as the run cools. The kernel judges the settings
// (`kernel/flips_job.hpp`), and this class keeps every generation of the pattern up to date.
//
// The kernel's judgement is only an estimate, since it leaves out far effects and twisted edges.
// So the count of wrong cells never rests on it.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstdint>
#include <random>
#include <vector>

#include "kernel/kernels.hpp"
#include "kernel/vector_buffer.hpp"
#include "objects/cells.hpp"
#include "objects/world.hpp"

namespace vivace::detail::search::parents {

class Annealer {
 public:
  /// Whether an Annealer can take this problem.
  static bool fits(const Box& area, std::int64_t generations, std::size_t memory_bytes);

  /// `world` is the target's. The pattern begins as `start`, and stays within `free`. `area` must
  /// hold all that the pattern can reach. Throws StopError.
  Annealer(const World& world, const Box& free, const Box& area, int generations,
           const Cells& start, const Cells& target);

  /// Cools once, from hot to cold, or until no cell is wrong. `share_done` is given the number of
  /// moves so far, and ends the run by returning 1 or more. Throws StopError.
  void cool(absl::FunctionRef<double(std::int64_t moves)> share_done);

  [[nodiscard]] std::size_t fewest_errors() const { return fewest_errors_; }

  /// Goes back to the best pattern so far, and returns it without the cells that it does not need.
  [[nodiscard]] Cells best();

 private:
  using Index = std::int32_t;

  [[nodiscard]] Index index_of(Cell place) const;
  [[nodiscard]] Cell place_of(Index index) const;
  [[nodiscard]] bool has(Index cell, int shift) const { return (cells_[cell] >> shift & 1U) != 0; }
  [[nodiscard]] bool is_due_to_live(Index cell, int generation) const;
  [[nodiscard]] double uniform();
  [[nodiscard]] std::int64_t below(std::int64_t limit);
  [[nodiscard]] Cell pick_middle();

  void move(double odds);
  void flip(Index middle, unsigned block);
  void toggle_bit(Index cell, int shift);
  void toggle(Index cell, int generation);
  void list_if_wrong(Index cell);
  void remember_best();

  World world_;
  kernel::CompiledRule rule_;
  const kernel::Kernels& kernels_ = kernel::kernels();
  Box free_;
  int generations_;
  /// The parity of the pattern's generation.
  int parity_;

  /// These four have an entry for each place of `frame_`, which is the area with a border for the
  /// kernel. A place in the border may hold a copy of a cell across a joined edge. `homes_` gives
  /// the original, and `next_copies_` chains the original and its copies, ending in 0.
  Box frame_;
  std::vector<Index> homes_;
  std::vector<Index> next_copies_;
  std::vector<kernel::CellHistory> cells_;
  std::vector<Index> places_in_wrong_;

  std::vector<Index> wrong_;
  std::size_t fewest_errors_ = 0;
  /// The cells that have been flipped since the best pattern was remembered.
  std::vector<Index> flipped_;

  std::vector<Index> changed_;
  std::vector<Index> due_;
  kernel::FlipsPlan plan_;
  /// From a block that is within this, the kernel meets no dead edge.
  Box inland_;
  kernel::VectorBuffer scratch_;
  std::mt19937_64 random_;  // NOLINT(cert-msc32-c,cert-msc51-cpp): a run should repeat.
};

}  // namespace vivace::detail::search::parents
