// The ranks, and what they do together. Every rank must make the same calls in the same order,
// apart from those that only tell a rank about itself. A failure of MPI ends the job.
#pragma once

#include <absl/functional/function_ref.h>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "common/command.hpp"

namespace vivace::mpi {

[[nodiscard]] int own_rank();
[[nodiscard]] int rank_count();

/// Only the leader, rank 0, prints results and messages.
[[nodiscard]] inline bool is_leader() { return own_rank() == 0; }

/// A failure that every rank knows of and throws, so that none is left waiting for another.
struct SharedFailure : cli::Failure {};

/// Runs `work`, which may throw but must not communicate. If it fails on any rank, then all throw
/// the SharedFailure of the lowest such rank.
void together(absl::FunctionRef<void()> work);

/// As `together`, with only the leader working.
void on_leader(absl::FunctionRef<void()> work);

/// The `text` of rank `from`.
[[nodiscard]] std::string broadcast(std::string text, int from = 0);

/// For the leader, every rank's `text` in order; for the others, nothing.
[[nodiscard]] std::vector<std::string> gather(const std::string& text);

[[nodiscard]] std::int64_t sum_of_all(std::int64_t value);
[[nodiscard]] std::int64_t least_of_all(std::int64_t value);
[[nodiscard]] std::int64_t most_of_all(std::int64_t value);

/// What one rank may use.
struct Resources {
  unsigned threads = 0;
  std::size_t memory_bytes = 0;
};

/// Replaces each 0 with an equal share of the usual default among the ranks on this machine.
[[nodiscard]] Resources with_defaults(Resources asked);

}  // namespace vivace::mpi
