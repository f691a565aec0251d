#include "slab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "pattern/raster.hpp"
#include "support/memory.hpp"

namespace vivace::mpi {
namespace {

using detail::BitGrid;
using detail::engine::dense::Bands;

// MPI moves a long message only while it is being called, and the message needs a handshake first.
// So the inner bands advance in rounds, with a call of MPI between the rounds. A band needs this
// many rows for its halos to add no more than 1% to the work.
constexpr std::int64_t most_rounds = 3;
constexpr std::int64_t least_round_rows = 4096;

constexpr int northward_tag = 1;
constexpr int southward_tag = 2;

std::int64_t first_row(std::int64_t rank, std::int64_t owners, std::int64_t height) {
  return height * std::min(rank, owners) / owners;
}

}  // namespace

Slab::Slab(const Rule& rule, const Topology& topology, const Resources& resources)
    : rule_(rule),
      topology_(topology),
      wraps_(topology.kind() == Topology::Kind::torus),
      owners_(std::min<std::int64_t>(rank_count(), topology.height())),
      top_(first_row(own_rank(), owners_, topology.height())),
      rows_(first_row(own_rank() + 1, owners_, topology.height()) - top_),
      workers_(resources.threads) {
  depth_ = best_depth();
  together([&] { allocate(resources.memory_bytes); });
}

int Slab::best_depth() const {
  const std::int64_t shortest = topology_.height() / owners_;
  // A halo's words are counted in an `int`.
  const auto sendable = static_cast<std::int64_t>(8.0 * std::numeric_limits<int>::max() /
                                                  BitGrid::bytes_for(topology_.width(), 1));
  // A rank sees a stop only between passes, so they are kept shallow.
  return Bands::depth_for(
      topology_.width(), shortest,
      std::min<std::int64_t>({shortest, sendable, detail::engine::dense::shallow_depth}));
}

detail::engine::dense::BandEdges Slab::band_edges() const {
  const std::int64_t inner_rows = rows_ - 2 * depth_;
  const std::int64_t most_bands = inner_rows / (Bands::least_rows_per_depth * depth_);
  if (most_bands < 1) {
    return rows_ == 0 ? detail::engine::dense::BandEdges{0}
                      : detail::engine::dense::BandEdges{0, rows_};
  }
  const std::int64_t threads = Bands::threads_for(
      topology_.width(), inner_rows, std::min<std::int64_t>(most_bands, workers_.count()));
  const std::int64_t rounds =
      std::clamp<std::int64_t>(inner_rows / threads / least_round_rows, 1, most_rounds);
  detail::engine::dense::BandEdges edges = Bands::evenly(depth_, rows_ - depth_, threads * rounds);
  edges.insert(edges.begin(), 0);
  edges.push_back(rows_);
  return edges;
}

void Slab::allocate(std::size_t memory_bytes) {
  const std::int64_t width = topology_.width();
  const detail::engine::dense::BandEdges edges = band_edges();
  const detail::engine::dense::BandShape shape{width, rows_, depth_,
                                               detail::engine::dense::sides_for(wraps_)};
  // The two extra rows are the buffer for reading and writing a file.
  detail::require_memory(
      BitGrid::bytes_for(width, rows_ + 2) + Bands::bytes_for(edges, shape), memory_bytes,
      fmt::format("one rank's share of the {} x {} grid", width, topology_.height()));
  grid_ = std::make_shared<BitGrid>(width, rows_);
  bands_ = Bands(edges, shape, -top_, topology_.height() - top_);
}

void Slab::advance(int parity, int generations) {
  if (bands_.size() == 0) {
    return;
  }
  std::array<MPI_Request, 4> exchange = start_exchange(generations);
  bands_.copy_halos(*grid_, generations, false);

  const int last = bands_.size() - 1;
  for (int first = 1; first < last; first += workers_.count()) {
    int is_done = 0;
    MPI_Testall(exchange.size(), exchange.data(), &is_done, MPI_STATUSES_IGNORE);
    workers_.run(std::min(workers_.count(), last - first), [&](int part) {
      bands_[first + part].advance(*grid_, rule_, parity, generations);
    });
  }

  // The rows being sent lie in the outer bands, so the sends must be over too.
  MPI_Waitall(exchange.size(), exchange.data(), MPI_STATUSES_IGNORE);
  bands_.front().advance(*grid_, rule_, parity, generations);
  if (last > 0) {
    bands_.back().advance(*grid_, rule_, parity, generations);
  }
}

int Slab::neighbor(int step) const {
  const std::int64_t rank = own_rank() + step;
  if (!wraps_ && (rank < 0 || rank >= owners_)) {
    return MPI_PROC_NULL;
  }
  return static_cast<int>(detail::floor_modulo(rank, owners_));
}

// Halos are laid out as the grid is, so rows go from one to the other without being copied here.
// A row's words begin one before its first cell.
std::array<MPI_Request, 4> Slab::start_exchange(int generations) {
  const auto words = static_cast<int>(generations * grid_->stride());
  const auto receive = [&](std::uint64_t* row, int from, int tag, MPI_Request& request) {
    MPI_Irecv(row - 1, words, MPI_UINT64_T, from, tag, MPI_COMM_WORLD, &request);
  };
  const auto send = [&](const std::uint64_t* row, int to, int tag, MPI_Request& request) {
    MPI_Isend(row - 1, words, MPI_UINT64_T, to, tag, MPI_COMM_WORLD, &request);
  };
  std::array<MPI_Request, 4> requests{};
  receive(bands_.front().halo_row(-generations), neighbor(-1), southward_tag, requests[0]);
  receive(bands_.back().halo_row(0), neighbor(1), northward_tag, requests[1]);
  send(grid_->row(0), neighbor(-1), northward_tag, requests[2]);
  send(grid_->row(rows_ - generations), neighbor(1), southward_tag, requests[3]);
  return requests;
}

Integer Slab::population() const {
  return sum_of_all(to_int64(detail::Raster(grid_, 0, 0).population()));
}

std::optional<Bounds> Slab::bounds() const {
  const Bounds board = detail::grid_bounds(topology_);
  const detail::Raster cells(grid_, board.x, board.y + top_);
  // An empty slab gives the board's rectangle with its sides swapped, which changes no extreme.
  const Bounds own = cells.bounds().value_or(
      Bounds{board.x + board.width, board.y + board.height, -board.width, -board.height});
  const std::int64_t west = least_of_all(to_int64(own.x));
  const std::int64_t north = least_of_all(to_int64(own.y));
  const std::int64_t east = most_of_all(to_int64(own.x) + to_int64(own.width));
  const std::int64_t south = most_of_all(to_int64(own.y) + to_int64(own.height));
  return west < east ? std::optional(Bounds{west, north, east - west, south - north})
                     : std::nullopt;
}

}  // namespace vivace::mpi
