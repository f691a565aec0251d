// The calls that take an array on a GPU. _gpu.py exports it through DLPack, and makes the results.
#include "vivace/detail/device_boards.hpp"

#include "binding.hpp"
#include "board_lists.hpp"

namespace vivace::python {
namespace {

using detail::board::CellType;
using detail::board::DeviceJob;
using Exported = nb::ndarray<nb::ro>;

CellType cell_type_of(nb::dlpack::dtype type) {
  using Code = nb::dlpack::dtype_code;
  const auto is = [&](Code code, int least_bits, int most_bits) {
    return type.code == static_cast<int>(code) && type.lanes == 1 && type.bits >= least_bits &&
           type.bits <= most_bits;
  };
  if (is(Code::Int, 8, 64) || is(Code::UInt, 8, 64)) {
    return {CellType::Kind::integer, type.bits};
  }
  if (is(Code::Float, 16, 64)) {
    return {CellType::Kind::floating, type.bits};
  }
  if (is(Code::Bfloat, 16, 16)) {
    return {CellType::Kind::bfloat, type.bits};
  }
  if (is(Code::Bool, 8, 8)) {
    return {CellType::Kind::boolean, type.bits};
  }
  throw InputError("a board on a GPU holds bools, integers, or floats of 16 to 64 bits");
}

detail::board::DeviceArray device_array(const Exported& array) {
  return {const_cast<void*>(array.data()),
          array.device_id(),
          cell_type_of(array.dtype()),
          {array.shape_ptr(), array.shape_ptr() + array.ndim()},
          {array.stride_ptr(), array.stride_ptr() + array.ndim()}};
}

/// The job, with the arrays that must outlive it.
struct ExportedJob {
  Exported boards;
  Exported result;
  DeviceJob job;
};

/// Returns the place of the first bad cell, if there is one.
template <auto work, class Options>
std::optional<std::int64_t> run_exported(const ExportedJob& exported, Options options,
                                         const BoardLists& lists, const Duration& time_limit) try {
  if constexpr (std::is_same_v<Options, StepOptions>) {
    options.each_generations = lists.generations;
  }
  LongCall(time_limit, "no board was changed").run_to_end([&](const Control& control) {
    return work(exported.job, options, lists.rules, control);
  });
  return std::nullopt;
} catch (const detail::board::BadCell& bad) {
  return bad.place();
}

}  // namespace

void bind_device_boards(nb::module_& core) {
  namespace board = detail::board;
  nb::class_<ExportedJob>(core, "DeviceJob")
      .def(nb::new_(
          [](const Exported& boards, const Exported& result, std::uintptr_t stream, bool waits) {
            return ExportedJob{
                boards, result, {device_array(boards), device_array(result), stream, waits}};
          }))
      .def_prop_ro("strides", [](const ExportedJob& self) { return self.job.boards.strides; })
      .def("evolve", run_exported<board::evolve_on_device, StepOptions>)
      .def("trajectory", run_exported<board::trajectory_on_device, TrajectoryOptions>)
      .def("populations", run_exported<board::populations_on_device, TrajectoryOptions>);
}

}  // namespace vivace::python
