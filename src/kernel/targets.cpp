// Picks the kernels of one instruction set at run time.
//
// The choice is made here rather than by Highway's library, because loading that library
// calibrates a timer for 5 ms: longer than all the rest of a small `vivace step`.
#include "kernel/targets.hpp"

#include <array>
#include <atomic>
#include <cstdlib>
#include <string>
#include <string_view>

#include "kernel/kernels.hpp"
#include "vivace/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/targets.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/words-inl.hpp"

namespace vivace::detail::kernel::HWY_NAMESPACE {

// bitboard.cpp
std::size_t step_bitboard(const CompiledRule& rule, const BitboardJob& job);
std::uint64_t count_bitboard(const BitColumns& board, const Box& hull);

// blocks.cpp
BlocksDone step_blocks(const CompiledRule& rule, int parity, const BlocksJob& job);
std::uint64_t count_cells(std::span<const Block> blocks);

// flips.cpp
Flips pick_flips(const FlipsJob& job);

// interpreter.cpp
void interpret(const compiler::Program& program, compiler::NeighborLayout layout,
               const compiler::Sweep& sweep);

// packing.cpp
bool pack_rows(const ErasedBoard& board, std::int64_t first, std::int64_t count, BitRows bits);
void unpack_rows(const ErasedBoard& board, std::int64_t first, std::int64_t count,
                 ConstBitRows bits);

// rows.cpp
void step_rows(const Circuit& circuit, const RowsJob& job);

// slices.cpp
void fill_line_ends(const SlicedCells& cells, std::int64_t reach);
void step_slices(const SliceRule& rule, const SlicesJob& job);

// slicing.cpp
void cut_row(const std::uint64_t* row, const RowCut& cut, std::uint64_t* words);
void join_row(const std::uint64_t* words, const RowCut& cut, std::uint64_t* row);
void transpose_squares(const std::uint64_t* from, std::uint64_t* to);

// square_range.cpp
void count_square_range(const SquareRangeJob& job);

// states.cpp
void count_range(const RangeJob& job);
void select_ones(const std::uint8_t* cells, std::size_t count, std::uint8_t* ones);
void decay(const std::uint8_t* cells, std::size_t count, int states, std::uint8_t* lives);
void decay_rows(const ByteRows& cells, int states, ConstBitRows lives, std::uint8_t* next);
void select_states(const ByteRows& cells, const StateFilter& filter, BitRows bits);
Changes find_changes(const ByteRows& before, const std::uint8_t* after, bool counts_live);
void copy_changes(const std::uint8_t* from, std::size_t count, std::uint8_t* to,
                  std::uint8_t* changed);

// window.cpp
unsigned step_tile(const CompiledRule& rule, int parity, int generations, const TilesAround& around,
                   TileRows& next);
void step_leaves(const CompiledRule& rule, int parity, int generations,
                 const LeafQuarters& quarters, std::uint32_t* middle);
void step_walled_leaves(const CompiledRule& rule, int parity, int generations,
                        const LeafQuarters& quarters, const LeafQuarters& walls,
                        std::uint32_t* middle);

constexpr Kernels kernels_named(const char* name) {
  return {name,
          lanes,
          instruction_set,
          interpret,
          pack_rows,
          unpack_rows,
          cut_row,
          join_row,
          transpose_squares,
          fill_line_ends,
          step_slices,
          pick_flips,
          step_rows,
          step_tile,
          step_bitboard,
          count_bitboard,
          step_blocks,
          count_cells,
          step_leaves,
          step_walled_leaves,
          count_range,
          count_square_range,
          select_ones,
          decay,
          decay_rows,
          select_states,
          find_changes,
          copy_changes};
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE

#if HWY_ONCE
#if HWY_ARCH_X86
#include "kernel/processor.hpp"
#endif

namespace vivace::detail::kernel {
namespace {

// Not a vector, because stepping a board must not allocate, even the first time.
class SupportedKernels {
 public:
  SupportedKernels() {
#if HWY_ARCH_X86
    const auto [sse4, avx2, avx512] = x86_features();
    add(avx512, HWY_CHOOSE_AVX3(kernels_named), "avx512");
    add(avx2, HWY_CHOOSE_AVX2(kernels_named), "avx2");
    add(sse4, HWY_CHOOSE_SSE4(kernels_named), "sse4");
#endif
    // The compiler's flags can make one of the targets above the baseline, which is listed once.
    if (count_ == 0 || found_[count_ - 1].step_rows != HWY_STATIC_DISPATCH(step_rows)) {
      add(true, &HWY_STATIC_DISPATCH(kernels_named),
          HWY_ARCH_ARM && HWY_STATIC_DISPATCH(lanes) > 1 ? "neon" : "baseline");
    }
  }

  [[nodiscard]] std::span<const Kernels> all() const { return {found_.data(), count_}; }

 private:
  // `make` is null for a target that was not compiled.
  void add(bool supported, Kernels (*make)(const char*), const char* name) {
    if (supported && make != nullptr) {
      found_[count_++] = make(name);
    }
  }

  std::array<Kernels, 4> found_{};
  std::size_t count_ = 0;
};

const Kernels& default_kernels() {
  const char* wanted = std::getenv("VIVACE_TARGET");
  std::string names;
  for (const Kernels& candidate : supported_kernels()) {
    if (wanted == nullptr || *wanted == '\0' || std::string_view(wanted) == candidate.name) {
      return candidate;
    }
    names.append(" ").append(candidate.name);
  }
  throw InputError("VIVACE_TARGET must be one of this processor's targets:" + names);
}

std::atomic<const Kernels*>& chosen_kernels() {
  static std::atomic<const Kernels*> chosen = &default_kernels();
  return chosen;
}

}  // namespace

std::span<const Kernels> supported_kernels() {
  static const SupportedKernels supported;
  return supported.all();
}

const Kernels& kernels() { return *chosen_kernels().load(std::memory_order_relaxed); }

void use_kernels(const Kernels& choice) { chosen_kernels() = &choice; }

}  // namespace vivace::detail::kernel
#endif
