// What the parts of `vivace._core` share. That module is private: python/vivace/ gives it its
// Python face, and _core.pyi lists what it offers.
#pragma once

#include <nanobind/nanobind.h>
#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/vector.h>

#include <chrono>
#include <concepts>
#include <filesystem>
#include <functional>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "vivace/pattern.hpp"

namespace vivace::python {

namespace nb = nanobind;

void bind_algebra(nb::module_& core, nb::class_<Pattern>& pattern);
void bind_analysis(nb::module_& core);
void bind_boards(nb::module_& core);
void bind_census(nb::module_& core);
void bind_files(nb::module_& core);
void bind_patterns(nb::module_& core);
void bind_pictures(nb::module_& core);
void bind_search(nb::module_& core);
void bind_universe(nb::module_& core);
void bind_viewer(nb::module_& core);

/// Lets other Python threads run for as long as it lives.
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

  /// Runs `work` with the GIL, and passes on what it throws.
  void relocked(const std::function<void()>& work);

  /// Runs Python's signal handlers now and then. What they raise ends the call, so that a call
  /// given this never reports a mere stop.
  [[nodiscard]] Control interruptible();

 private:
  PyThreadState* thread_;
  std::chrono::steady_clock::time_point last_check_;
};

/// The result of `work()`, which runs without the GIL and so must touch no Python object.
auto unlocked(const auto& work) {
  const Unlocked scope;
  return work();
}

/// The same for `work(control)`, which Ctrl-C can end.
auto interruptibly(const auto& work) {
  Unlocked scope;
  return work(scope.interruptible());
}

/// Takes whatever has `__index__`; anything else raises TypeError.
[[nodiscard]] Integer to_integer(nb::handle number);
[[nodiscard]] nb::object to_python(const Integer& number);

/// As `to_integer`, for an argument called `name` that must fit in `Count` and not be negative.
template <std::integral Count>
[[nodiscard]] Count to_count(nb::handle number, const char* name) {
  constexpr Count largest = std::numeric_limits<Count>::max();
  const Integer value = to_integer(number);
  if (value < 0 || value > largest) {
    throw InputError(std::string(name) + " must be from 0 to " + std::to_string(largest));
  }
  return static_cast<Count>(value.get_ui());
}

[[nodiscard]] Bounds to_bounds(const nb::tuple& sides);
[[nodiscard]] nb::bytes to_bytes(std::string_view text);
[[nodiscard]] std::filesystem::path to_path(const nb::bytes& name);
[[nodiscard]] std::size_t to_memory(const nb::int_& bytes);
[[nodiscard]] Edges to_edges(std::string_view name);

/// A NumPy array over the `rows` x `columns` values at `owner.data()`, which it keeps alive.
template <class Value, class Owner>
[[nodiscard]] nb::object to_array(Owner owner, std::size_t rows, std::size_t columns) {
  auto kept = std::make_unique<Owner>(std::move(owner));
  const nb::capsule capsule(kept.get(),
                            [](void* pointer) noexcept { delete static_cast<Owner*>(pointer); });
  void* const data = kept.release()->data();
  return nb::ndarray<nb::numpy, Value>(data, {rows, columns}, capsule).cast();
}

template <class Byte>
  requires(sizeof(Byte) == 1)
[[nodiscard]] nb::object to_array(Matrix<Byte> matrix) {
  const std::size_t rows = matrix.rows();
  const std::size_t columns = matrix.columns();
  return to_array<std::uint8_t>(std::move(matrix), rows, columns);
}

/// An n x 2 array of Cells or Positions.
template <class Pair>
  requires(sizeof(Pair) == 2 * sizeof(std::int64_t))
[[nodiscard]] nb::object to_array(std::vector<Pair> pairs) {
  const std::size_t count = pairs.size();
  return to_array<std::int64_t>(std::move(pairs), count, 2);
}

}  // namespace vivace::python
