// The calls that take a NumPy array. _boards.py has made sure that it is aligned and native.
#include "binding.hpp"

namespace vivace::python {
namespace {

using Array = nb::ndarray<nb::ndim<2>, nb::device::cpu>;
using ConstArray = nb::ndarray<nb::ro, nb::ndim<2>, nb::device::cpu>;

/// Returns `work(view)`, for a BoardView of whichever type the array holds.
template <class Value, class... Others>
auto visit_as(const auto& array, const auto& work) {
  if (array.dtype() == nb::dtype<std::remove_const_t<Value>>()) {
    return work(BoardView<Value>{static_cast<Value*>(array.data()), array.shape(0), array.shape(1),
                                 array.stride(0), array.stride(1)});
  }
  if constexpr (sizeof...(Others) > 0) {
    return visit_as<Others...>(array, work);
  } else {
    throw InputError("a board holds bools or integers");
  }
}

template <class Source, class Value>
using CellOf = std::conditional_t<std::is_same_v<Source, ConstArray>, const Value, Value>;

template <class Source>
auto visit(const Source& array, const auto& work) {
  return visit_as<CellOf<Source, std::uint8_t>, CellOf<Source, std::int8_t>,
                  CellOf<Source, std::uint16_t>, CellOf<Source, std::int16_t>,
                  CellOf<Source, std::uint32_t>, CellOf<Source, std::int32_t>,
                  CellOf<Source, std::uint64_t>, CellOf<Source, std::int64_t>>(array, work);
}

auto visit_unlocked(const ConstArray& array, const auto& work) {
  return unlocked([&] { return visit(array, work); });
}

StepOptions step_options(const nb::int_& generations, std::string_view rule, std::string_view edges,
                         const nb::int_& threads) {
  return {.generations = to_count<std::int64_t>(generations, "generations"),
          .edges = to_edges(edges),
          .rule = Rule(rule),
          .threads = to_count<unsigned>(threads, "threads")};
}

}  // namespace

void bind_boards(nb::module_& core) {
  [[maybe_unused]] const nb::class_<StepOptions> options_class(core, "StepOptions");
  core.def("step_options", step_options);
  core.def("step", [](const Array& board, const StepOptions& options) {
    Unlocked scope;
    visit(board, [&](auto view) { return step(view, options, scope.interruptible()); });
  });
  core.def("changes", [](const ConstArray& board, const StepOptions& options) {
    return to_array(visit_unlocked(board, [&](auto view) { return changes(view, options); }));
  });
  core.def("transitions", [](const ConstArray& board, const StepOptions& options) {
    return to_array(visit_unlocked(board, [&](auto view) { return transitions(view, options); }));
  });
  core.def("neighbor_counts", [](const ConstArray& board, std::string_view edges) {
    return to_array(
        visit_unlocked(board, [&](auto view) { return neighbor_counts(view, to_edges(edges)); }));
  });
  core.def("from_board", [](const ConstArray& board) {
    return visit_unlocked(board, [](auto view) { return Pattern(view); });
  });
}

}  // namespace vivace::python
