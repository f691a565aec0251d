// A search by speed, saved as JSON so that it can go on later.
#pragma once

#include <filesystem>
#include <optional>

#include "search/ships/ship_search.hpp"

namespace vivace::detail::format {

/// Replaces the file atomically. Throws IoError.
void save_ship_checkpoint(const std::filesystem::path& path,
                          const search::ships::ShipRequest& request,
                          const search::ships::ShipProgress& progress);

/// Nothing if the file is missing or empty. Throws InputError if it holds anything but a search for
/// the same rule, speed and symmetry.
[[nodiscard]] std::optional<search::ships::ShipProgress> load_ship_checkpoint(
    const std::filesystem::path& path, const search::ships::ShipRequest& request);

}  // namespace vivace::detail::format
