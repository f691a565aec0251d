// The calls that take a NumPy array. _arrays.py has made sure that the array is aligned, and holds
// integers in the machine's byte order.
#include "binding.hpp"
#include "board_lists.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/stream.hpp"

namespace vivace::python {
namespace {

/// An array with two axes is a board, and an array with three is a batch.
using Array = nb::ndarray<nb::device::cpu>;
using ConstArray = nb::ndarray<nb::ro, nb::device::cpu>;

template <class Source, class Value>
using CellOf = std::conditional_t<std::is_same_v<Source, ConstArray>, const Value, Value>;

/// Returns `work(data)`, for a pointer to whichever type the array holds.
template <class Value, class... Others, class Source>
auto visit_as(const Source& array, const auto& work) {
  if (array.dtype() == nb::dtype<Value>()) {
    return work(static_cast<CellOf<Source, Value>*>(array.data()));
  }
  if constexpr (sizeof...(Others) > 0) {
    return visit_as<Others...>(array, work);
  } else {
    throw InputError("a board holds bools or integers");
  }
}

auto visit_data(const auto& array, const auto& work) {
  return visit_as<std::uint8_t, std::int8_t, std::uint16_t, std::int16_t, std::uint32_t,
                  std::int32_t, std::uint64_t, std::int64_t>(array, work);
}

auto visit_board(const auto& array, const auto& work) {
  return visit_data(array, [&](auto* data) {
    return work(BoardView{data, array.shape(0), array.shape(1), array.stride(0), array.stride(1)});
  });
}

auto visit_boards(const auto& array, const auto& work) {
  if (array.ndim() == 2) {
    return visit_board(array, work);
  }
  return visit_data(array, [&](auto* data) {
    return work(BatchView{data, array.shape(0), array.shape(1), array.shape(2), array.stride(0),
                          array.stride(1), array.stride(2)});
  });
}

auto visit_unlocked(const auto& array, const auto& work) {
  return unlocked([&] { return visit_board(array, work); });
}

StepOptions step_options(const Index& generations, std::string_view rule, std::string_view edges,
                         const Index& threads) {
  if (edges != "dead" && edges != "wrap" && edges != "infinite") {
    throw InputError("a board's edges are 'dead' or 'wrap', not '" + std::string(edges) + "'");
  }
  return {.generations = to_count<std::int64_t>(generations, "generations"),
          .edges = edges_named(edges),
          .rule = Rule(rule),
          .threads = to_count<unsigned>(threads, "threads")};
}

/// The rules are read straight from the list's strings, since a batch may have a million.
BoardLists board_lists(
    const nb::ndarray<const std::int64_t, nb::ndim<1>, nb::c_contig>& generations,
    const nb::list& rules) {
  BoardLists lists{{generations.data(), generations.data() + generations.size()}, {}};
  lists.rules.reserve(rules.size());
  for (const nb::handle rule : rules) {
    std::string_view text;
    if (!nb::try_cast(rule, text)) {
      throw nb::type_error(("board " + std::to_string(lists.rules.keys().size()) +
                            ": a rule must be a string, not " + nb::inst_name(rule).c_str())
                               .c_str());
    }
    lists.rules.add(text);
  }
  return lists;
}

int most_states(const BoardLists& lists) {
  int states = 2;
  for (const Rule& rule : lists.rules.others()) {
    states = std::max(states, rule.states());
  }
  return states;
}

TrajectoryOptions trajectory_options(const StepOptions& step, const Index& every) {
  return {step.generations, to_count<std::int64_t>(every, "every"), step.edges, step.rule,
          step.threads};
}

/// A NumPy array that shares a tensor's memory, and keeps the tensor alive.
nb::object writable_view(const Array& tensor) {
  const std::vector<std::size_t> shape(tensor.shape_ptr(), tensor.shape_ptr() + tensor.ndim());
  const nb::capsule owner(new Array(tensor),
                          [](void* kept) noexcept { delete static_cast<Array*>(kept); });
  return nb::ndarray<nb::numpy>(tensor.data(), shape.size(), shape.data(), owner,
                                tensor.stride_ptr(), tensor.dtype())
      .cast();
}

void bind_trajectories(nb::module_& core) {
  nb::class_<TrajectoryOptions>(core, "TrajectoryOptions")
      .def(nb::new_(&trajectory_options))
      .def("frames", &TrajectoryOptions::frames);
  core.def("trajectory",
           [](const ConstArray& boards, const Array& frames, const TrajectoryOptions& options,
              const BoardLists& lists, const Duration& time_limit) {
             LongCall(time_limit).run_to_end([&](const Control& control) {
               return visit_boards(boards, [&](auto view) {
                 // _boards.py gives the frames the same type as the boards.
                 using Value = std::remove_cvref_t<decltype(*view.data)>;
                 return detail::board::trajectory(
                     detail::erase_all(view),
                     detail::erase(BoardView{static_cast<Value*>(frames.data()), 1, frames.size()}),
                     options, lists.rules, control);
               });
             });
           });
  core.def("populations", [](const ConstArray& boards, const TrajectoryOptions& options,
                             const BoardLists& lists, const Duration& time_limit) {
    Matrix<std::int64_t> counts = LongCall(time_limit).run([&](const Control& control) {
      return visit_boards(boards, [&](auto view) {
        return detail::board::populations(detail::erase_all(view), options, lists.rules, control);
      });
    });
    const std::size_t rows = counts.rows();
    const std::size_t columns = counts.columns();
    return to_array<std::int64_t>(std::move(counts), rows, columns);
  });
}

void bind_stream(nb::module_& core) {
  nb::class_<RowStream>(core, "RowStream")
      .def(nb::new_([](const StepOptions& options, const Index& memory) {
        return RowStream({options.generations, options.rule, to_memory(memory)});
      }))
      .def("push",
           [](RowStream& self, const ConstArray& rows) {
             return to_array(visit_unlocked(rows, [&](auto view) { return self.push(view); }));
           })
      .def("finish",
           [](RowStream& self) { return to_array(unlocked([&] { return self.finish(); })); });
}

}  // namespace

void bind_boards(nb::module_& core) {
  nb::class_<StepOptions>(core, "StepOptions")
      .def(nb::new_(&step_options))
      .def_prop_ro("states", [](const StepOptions& self) { return self.rule.states(); })
      .def_prop_ro("is_from_file", [](const StepOptions& self) { return is_from_file(self.rule); });
  nb::class_<BoardLists>(core, "BoardLists")
      .def(nb::new_(&board_lists))
      .def_prop_ro("states", &most_states);
  core.def("step", [](const Array& boards, StepOptions options, const BoardLists& lists,
                      const Duration& time_limit) {
    options.each_generations = lists.generations;
    LongCall(time_limit, "no board was changed").run_to_end([&](const Control& control) {
      return visit_boards(boards, [&](auto view) {
        return detail::board::step(detail::erase_all(view), options, lists.rules, control);
      });
    });
  });
  core.def("changes", [](const ConstArray& board, const StepOptions& options) {
    return to_array(visit_unlocked(board, [&](auto view) { return changes(view, options); }));
  });
  core.def("apply_changes",
           [](const Array& board,
              const nb::ndarray<const std::uint64_t, nb::shape<-1, 2>, nb::c_contig>& pairs) {
             std::vector<Position> places(pairs.shape(0));
             for (std::size_t index = 0; index < places.size(); ++index) {
               places[index] = {pairs(index, 0), pairs(index, 1)};
             }
             visit_unlocked(board, [&](auto view) { apply_changes(view, places); });
           });
  core.def("transitions", [](const ConstArray& board, const StepOptions& options) {
    return to_array(visit_unlocked(board, [&](auto view) { return transitions(view, options); }));
  });
  core.def("neighbor_counts", [](const ConstArray& board, std::string_view edges) {
    return to_array(visit_unlocked(
        board, [&](auto view) { return neighbor_counts(view, edges_named(edges)); }));
  });
  core.def("from_board", [](const ConstArray& board, const StepOptions& options) {
    return visit_unlocked(board, [&](auto view) { return Pattern(view, options.rule); });
  });
  core.def("writable_view", writable_view, nb::arg().noconvert());
  bind_trajectories(core);
  bind_stream(core);
}

}  // namespace vivace::python
