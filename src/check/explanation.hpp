#pragma once

#include "check/diagnosis.hpp"

namespace vivace::detail::check {

/// The verdict on a trial that is wrong. Unless the trial `has_cells`, its answer gives the cause.
[[nodiscard]] Verdict explain(const Trial& trial, const Diagnosis& diagnosis,
                              const Exercise& exercise, Task& task);

}  // namespace vivace::detail::check
