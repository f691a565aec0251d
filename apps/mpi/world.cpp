#include "world.hpp"

#include <mpi.h>

#include <algorithm>
#include <optional>
#include <thread>

#include "support/memory.hpp"
#include "support/workers.hpp"

namespace vivace::mpi {
namespace {

std::int64_t reduce(std::int64_t value, MPI_Op operation) {
  MPI_Allreduce(MPI_IN_PLACE, &value, 1, MPI_INT64_T, operation, MPI_COMM_WORLD);
  return value;
}

unsigned ranks_on_this_machine() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  int count = 0;
  MPI_Comm_size(machine, &count);
  MPI_Comm_free(&machine);
  return static_cast<unsigned>(count);
}

}  // namespace

int own_rank() {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

int rank_count() {
  int count = 0;
  MPI_Comm_size(MPI_COMM_WORLD, &count);
  return count;
}

void together(absl::FunctionRef<void()> work) {
  std::optional<cli::Failure> failure;
  try {
    work();
  } catch (const std::exception&) {
    failure = cli::current_failure();
  }
  const auto first = static_cast<int>(least_of_all(failure ? own_rank() : rank_count()));
  if (first < rank_count()) {
    cli::Failure shared = failure.value_or(cli::Failure{});
    MPI_Bcast(&shared.status, 1, MPI_INT, first, MPI_COMM_WORLD);
    shared.message = broadcast(shared.message, first);
    if (first != 0) {
      shared.message = "rank " + std::to_string(first) + ": " + shared.message;
    }
    throw SharedFailure{shared};
  }
}

void on_leader(absl::FunctionRef<void()> work) {
  together([&] {
    if (is_leader()) {
      work();
    }
  });
}

std::string broadcast(std::string text, int from) {
  auto size = static_cast<int>(text.size());
  MPI_Bcast(&size, 1, MPI_INT, from, MPI_COMM_WORLD);
  text.resize(size);
  MPI_Bcast(text.data(), size, MPI_CHAR, from, MPI_COMM_WORLD);
  return text;
}

// One message for each rank, because MPI_Gatherv counts the bytes of all in an `int`.
std::vector<std::string> gather(const std::string& text) {
  constexpr int tag = 0;
  if (!is_leader()) {
    MPI_Send(text.data(), static_cast<int>(text.size()), MPI_CHAR, 0, tag, MPI_COMM_WORLD);
    return {};
  }
  std::vector<std::string> texts{text};
  for (int rank = 1; rank < rank_count(); ++rank) {
    MPI_Status status{};
    MPI_Probe(rank, tag, MPI_COMM_WORLD, &status);
    int size = 0;
    MPI_Get_count(&status, MPI_CHAR, &size);
    MPI_Recv(texts.emplace_back(size, '\0').data(), size, MPI_CHAR, rank, tag, MPI_COMM_WORLD,
             MPI_STATUS_IGNORE);
  }
  return texts;
}

std::int64_t sum_of_all(std::int64_t value) { return reduce(value, MPI_SUM); }
std::int64_t least_of_all(std::int64_t value) { return reduce(value, MPI_MIN); }
std::int64_t most_of_all(std::int64_t value) { return reduce(value, MPI_MAX); }

Resources with_defaults(Resources asked) {
  const unsigned sharers = ranks_on_this_machine();
  if (asked.threads == 0) {
    // The launcher may have bound this rank to fewer cores than its share.
    const auto usable = static_cast<unsigned>(detail::Workers(0).count());
    asked.threads = std::clamp(std::thread::hardware_concurrency() / sharers, 1U, usable);
  }
  if (asked.memory_bytes == 0) {
    asked.memory_bytes = detail::memory_limit() / sharers;
  }
  return asked;
}

}  // namespace vivace::mpi
