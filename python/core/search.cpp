// `reverse` and `search`. Each returns its result with whatever a signal handler raised, so that
// Ctrl-C loses nothing.
#include "vivace/search.hpp"

#include "binding.hpp"

namespace vivace::python {
namespace {

nb::dict to_dict(Reversal result) {
  const bool has_board = result.status == SearchStatus::found && !result.pattern;
  nb::dict fields;
  fields["status"] = status_name(result.status);
  fields["pattern"] = result.pattern;
  fields["board"] = has_board ? to_array(std::move(result.board)) : nb::none();
  fields["population"] = to_python(result.population);
  fields["minimal"] = result.minimal;
  fields["margin"] = result.margin;
  fields["garden_of_eden"] = result.garden_of_eden;
  fields["reason"] = result.reason;
  return fields;
}

nb::dict to_dict(const Findings& findings) {
  nb::dict fields;
  fields["status"] = status_name(findings.status);
  fields["patterns"] = findings.patterns;
  fields["complete"] = findings.complete;
  fields["reason"] = findings.reason;
  return fields;
}

// `work(control)`, and the exception that stopped it, or None.
auto until_signal(const auto& work) {
  std::optional<nb::python_error> raised;
  auto result = interruptibly([&](const Control& signals) {
    std::stop_source source;
    const auto poll = [&](double done) {
      try {
        if (!raised) {
          signals.progress(done);
        }
      } catch (nb::python_error& error) {
        raised.emplace(std::move(error));
        source.request_stop();
      }
    };
    return work(Control{source.get_token(), poll});
  });
  return std::pair(std::move(result), raised ? nb::borrow(raised->value()) : nb::none());
}

// The tuple is (time_limit, threads, memory_bytes).
template <class Options>
Options limited(Options options, const nb::tuple& limits) {
  if (!limits[0].is_none()) {
    options.time_limit = Seconds(nb::cast<double>(limits[0]));
  }
  options.threads = to_count<unsigned>(limits[1], "threads");
  options.memory_bytes = to_count<std::size_t>(limits[2], "memory_bytes");
  return options;
}

std::int64_t to_offset(const nb::int_& number) {
  const Integer offset = to_integer(number);
  if (!offset.fits_slong_p()) {
    throw InputError("dx and dy must fit in 64 bits");
  }
  return offset.get_si();
}

}  // namespace

void bind_search(nb::module_& core) {
  const nb::class_<ReverseOptions> opaque(core, "ReverseOptions");
  core.def(
      "reverse_options",
      [](const StepOptions& step, const std::optional<nb::int_>& margin, bool minimize,
         const nb::tuple& limits) {
        return limited<ReverseOptions>(
            {step.generations, step.edges, step.rule,
             margin ? std::optional(to_count<std::int64_t>(*margin, "margin")) : std::nullopt,
             minimize},
            limits);
      },
      nb::arg(), nb::arg().none(), nb::arg(), nb::arg());
  core.def("reverse", [](const Pattern& pattern, const ReverseOptions& options) {
    const auto [result, raised] =
        until_signal([&](const Control& control) { return reverse(pattern, options, control); });
    return nb::make_tuple(to_dict(result), raised);
  });
  core.def(
      "reverse_boards", [](const nb::ndarray<const std::uint8_t, nb::ndim<3>, nb::c_contig>& boards,
                           const ReverseOptions& options) {
        const BatchView batch{boards.data(), boards.shape(0), boards.shape(1), boards.shape(2)};
        auto [results, raised] =
            until_signal([&](const Control& control) { return reverse(batch, options, control); });
        nb::list list;
        for (Reversal& result : results) {
          list.append(to_dict(std::move(result)));
        }
        return nb::make_tuple(list, raised);
      });
  core.def("search", [](const nb::int_& width, const nb::int_& height, const nb::int_& period,
                        const nb::int_& dx, const nb::int_& dy, const std::string& symmetry,
                        std::string_view rule, const nb::int_& count, const nb::tuple& limits) {
    const auto options = limited<SearchOptions>(
        {to_count<std::int64_t>(width, "width"), to_count<std::int64_t>(height, "height"),
         to_count<std::int64_t>(period, "period"), to_offset(dx), to_offset(dy), symmetry,
         Rule(rule), to_count<std::size_t>(count, "count")},
        limits);
    const auto [findings, raised] =
        until_signal([&](const Control& control) { return search(options, control); });
    return nb::make_tuple(to_dict(findings), raised);
  });
}

}  // namespace vivace::python
