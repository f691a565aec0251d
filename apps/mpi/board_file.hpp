// A board as one binary PBM file, of which each rank reads or writes its own rows with MPI-IO.
// All ranks make these calls together, and they throw SharedFailure.
#pragma once

#include <cstdint>
#include <string>

#include "format/pbm.hpp"
#include "slab.hpp"

namespace vivace::mpi {

struct BoardFile {
  std::string path{};
  detail::format::PbmHeader header{};
  /// Where the first row begins.
  std::int64_t header_bytes = 0;
};

/// Reads the header, and checks that the file has the right length for it.
[[nodiscard]] BoardFile inspect_board(const std::string& path);

/// `slab` must be from a board of the file's size.
void load_board(const BoardFile& file, Slab& slab);

/// An existing file is replaced only once every rank's rows are on the disk.
void save_board(const std::string& path, const detail::format::PbmHeader& header, const Slab& slab);

/// Whether it is uncompressed binary PBM, of which each rank can read just its own rows.
[[nodiscard]] bool is_board_file(const std::string& path);

}  // namespace vivace::mpi
