#include "objects/symmetry.hpp"

#include <algorithm>

namespace vivace::detail::inline objects {

std::vector<Orientation> Symmetry::group() const {
  std::vector<Orientation> all{no_turn};
  for (std::size_t index = 0; index < all.size(); ++index) {
    for (const Orientation generator : {first, second}) {
      const Orientation product = composed(generator, all[index]);
      if (std::ranges::count(all, product) == 0) {
        all.push_back(product);
      }
    }
  }
  return all;
}

Symmetry Symmetry::turned() const {
  const auto seen_turned = [](Orientation m) {
    return composed(quarter_turn, composed(m, orientation_of(Transform::rotate_270)));
  };
  return {name, seen_turned(first), seen_turned(second), height, width};
}

bool is_image_of(const Cells& shape, const Cells& cells,
                 std::span<const Orientation> orientations) {
  return shape.size() == cells.size() && std::ranges::any_of(orientations, [&](Orientation m) {
           Cells images = cells;
           std::ranges::transform(cells, images.begin(),
                                  [&](Cell cell) { return image_of(cell, m); });
           return shape_of(images).cells == shape;
         });
}

std::string_view symmetry_of(const Cells& shape, std::span<const Orientation> allowed) {
  std::vector<Orientation> own(allowed.begin(), allowed.end());
  std::erase_if(own, [&](Orientation m) { return !is_image_of(shape, shape, {&m, 1}); });
  const Box box = box_of(shape);
  const auto has = [&](const Symmetry& symmetry) {
    return std::ranges::count(own, symmetry.first) > 0 &&
           std::ranges::count(own, symmetry.second) > 0 &&
           (symmetry.width == Symmetry::any || box.width() % 2 == symmetry.width) &&
           (symmetry.height == Symmetry::any || box.height() % 2 == symmetry.height);
  };
  return std::find_if(named_symmetries.rbegin(), named_symmetries.rend(),
                      [&](const Symmetry& entry) { return has(entry) || has(entry.turned()); })
      ->name;
}

}  // namespace vivace::detail::inline objects
