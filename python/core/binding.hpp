// What the files of the compiled module `vivace._core` share. That module is private. The public
// calls, with their defaults and docstrings, are in python/vivace/, and _core.pyi lists its types.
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
#include <optional>
#include <stop_token>
#include <string>
#include <utility>

#include "vivace/pattern.hpp"

namespace vivace::python {

namespace nb = nanobind;

void bind_algebra(nb::module_& core, nb::class_<Pattern>& pattern);
void bind_analysis(nb::module_& core);
void bind_boards(nb::module_& core);
void bind_census(nb::module_& core);
void bind_check(nb::module_& core);
void bind_device_boards(nb::module_& core);
void bind_files(nb::module_& core);
void bind_patterns(nb::module_& core);
void bind_pictures(nb::module_& core);
void bind_search(nb::module_& core);
void bind_universe(nb::module_& core);
void bind_viewer(nb::module_& core);

/// Releases the GIL for as long as it lives, so that other Python threads can run. Unlike
/// `nb::gil_scoped_release`, it is safe in a daemon thread while Python exits.
class Unlocked {
 public:
  Unlocked();
  Unlocked(const Unlocked&) = delete;
  Unlocked& operator=(const Unlocked&) = delete;
  ~Unlocked();

  /// Runs `work` with the GIL, and passes on what it throws.
  void relocked(const std::function<void()>& work);

 private:
  PyThreadState* thread_;
};

/// The result of `work()`, which runs without the GIL and so must touch no Python object.
auto unlocked(const auto& work) {
  const Unlocked scope;
  return work();
}

/// An argument that should be an integer. It takes any object, so that `to_integer` can refuse the
/// wrong ones with the TypeError that Python's own functions raise.
struct Index : nb::object {
  using object::object;
};

/// An argument that is a number of seconds, or None.
using Duration = std::optional<nb::object>;

/// One call of the library that Ctrl-C or a time limit can end.
///
/// While the call runs, Python's signal handlers are run now and then. If a handler raises, as the
/// default one for Ctrl-C does, the exception is held and the call's Control is asked to stop. So
/// the library ends the call as it ends any other, and a partial result is not lost.
class LongCall {
 public:
  /// `left_behind` is added to the message of a TimeoutError, to say what state things are in.
  explicit LongCall(const Duration& time_limit, const char* left_behind = nullptr);
  LongCall(const LongCall&) = delete;
  LongCall& operator=(const LongCall&) = delete;

  /// The result of `work(arguments..., control)`, which runs without the GIL. `work` may be a
  /// member function. If an exception was held, this raises it. If the time limit makes `work`
  /// throw StopError, this raises TimeoutError.
  auto run(const auto& work, const auto&... arguments) {
    auto result = run_keeping_result(
        [&](const Control& control) { return std::invoke(work, arguments..., control); });
    raise_if_held();
    return result;
  }

  /// Like `run`, for work that returns false when it is stopped.
  void run_to_end(const auto& work) {
    run([&](const Control& control) {
      if (!work(control)) {
        throw StopError(control.why_stopped());
      }
      return true;
    });
  }

  /// Like `run`, but a partial result is returned even if an exception is held. The caller must
  /// then hand `held()` to Python.
  auto run_keeping_result(const auto& work) {
    try {
      Unlocked scope;
      scope_ = &scope;
      return work(control_);
    } catch (const StopError& error) {
      raise_if_held();
      raise_timeout(error);
    } catch (const Error&) {
      raise_if_held();
      throw;
    }
  }

  /// The exception that stopped the call, or None.
  [[nodiscard]] nb::object held() const;

  /// For a callback that the library makes. It runs `work` with the GIL, and passes on what `work`
  /// throws. It does nothing once an exception is held.
  void call_python(const std::function<void()>& work);

  /// Like `call_python`, but an exception from Python is held, and stops the call.
  void call_python_or_stop(const std::function<void()>& work);

 private:
  void run_signal_handlers_if_due();
  void raise_if_held();
  [[noreturn]] void raise_timeout(const StopError& error) const;

  std::stop_source stop_;
  Control control_;
  const char* left_behind_;
  Unlocked* scope_ = nullptr;
  std::chrono::steady_clock::time_point last_check_;
  std::optional<nb::python_error> held_;
};

/// Gives a notice of the library as a warning, at the line that called the module.
void warn(std::string_view notice);

/// The `left_behind` of a call that writes a file.
inline constexpr const char* file_is_intact = "nothing was saved, and an existing file is intact";

/// Takes any object that has `__index__`. Anything else raises TypeError.
[[nodiscard]] Integer to_integer(nb::handle number);
[[nodiscard]] nb::object to_python(const Integer& number);

/// Like `to_integer`, but throws InputError if the number is negative or does not fit in `Count`.
/// The message calls the number `name`.
template <std::integral Count>
[[nodiscard]] Count to_count(nb::handle number, const char* name) {
  constexpr Count largest = std::numeric_limits<Count>::max();
  const Integer value = to_integer(number);
  if (value < 0 || value > largest) {
    throw InputError(std::string(name) + " must be from 0 to " + std::to_string(largest));
  }
  return static_cast<Count>(to_uint64(value));
}

template <std::integral Count>
[[nodiscard]] std::optional<Count> to_optional_count(const std::optional<Index>& number,
                                                     const char* name) {
  return number ? std::optional(to_count<Count>(*number, name)) : std::nullopt;
}

[[nodiscard]] std::optional<Integer> to_optional_integer(const std::optional<Index>& number);

/// Raises TypeError for what is not a number, and throws InputError for a negative one.
[[nodiscard]] std::optional<Seconds> to_seconds(const Duration& duration, const char* name);

[[nodiscard]] Bounds to_bounds(const nb::tuple& sides);
[[nodiscard]] nb::bytes to_bytes(std::string_view text);
[[nodiscard]] std::filesystem::path to_path(const nb::bytes& name);
[[nodiscard]] std::size_t to_memory(const Index& bytes);

/// A NumPy array over the `rows` x `columns` values at `owner.data()`, which keeps `owner` alive.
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

// Even None is passed on as an Index.
template <>
struct nanobind::detail::has_arg_defaults<vivace::python::Index> : std::true_type {};
