// Compiles the dense engine's kernel for each instruction set.
#include "kernel/targets.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernel/rows.cpp"
#include <hwy/foreach_target.h>  // Includes this file again for each target.

#include "kernel/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace vivace::detail::kernel::HWY_NAMESPACE {

void transpose_rows(const RowLayout& layout, std::uint64_t* first, std::int64_t rows) {
  if (layout.is_interleaved) {
    (layout.vectors == most_planes ? Interleaved<most_planes>::transpose
                                   : Interleaved<least_planes>::transpose)(first, rows);
  }
}

void step_rows(const Circuit& circuit, const RowsJob& job) {
  if (job.layout.is_interleaved) {
    (job.layout.vectors == most_planes ? Interleaved<most_planes>::step
                                       : Interleaved<least_planes>::step)(circuit, job);
  } else {
    step_plain(circuit, job);
  }
  if (job.walls != nullptr) {
    clear_walls(job);
  }
}

}  // namespace vivace::detail::kernel::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
