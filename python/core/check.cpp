// `check`. A verdict passes to Python as its JSON and its report.
#include "vivace/check.hpp"

#include "binding.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/json.hpp"

namespace vivace::python {
namespace {

CheckOptions check_options(std::string_view rule, std::string_view edges, const nb::object& timeout,
                           const Index& memory, const nb::bytes& python,
                           const nb::bytes& compiler) {
  return {.edges = edges_named(edges),
          .rule = Rule(rule),
          .timeout = *to_seconds(timeout, "timeout"),
          .memory_bytes = to_memory(memory),
          .python = to_path(python).string(),
          .compiler = to_path(compiler).string()};
}

std::pair<std::string, std::string> json_and_text(const Verdict& verdict) {
  return {to_json(verdict), to_text(verdict)};
}

auto check_function(const nb::callable& harness, const CheckOptions& options,
                    const Duration& time_limit) {
  LongCall call(time_limit);
  const auto answer = [&](const Verdict::Rows& board) {
    std::optional<std::string> line;
    call.call_python_or_stop([&] { line = nb::cast<std::string>(harness(board)); });
    return line ? *line : throw StopError();
  };
  return json_and_text(call.run(check_harness, answer, options));
}

}  // namespace

void bind_check(nb::module_& core) {
  nb::class_<CheckOptions>(core, "CheckOptions").def(nb::new_(&check_options));
  core.def("check_function", &check_function);
  core.def("check_file",
           [](const nb::bytes& path, const CheckOptions& options, const Duration& time_limit) {
             return json_and_text(LongCall(time_limit).run(check_file, to_path(path), options));
           });
  core.def("check_program", [](const std::vector<nb::bytes>& words, const CheckOptions& options,
                               const Duration& time_limit) {
    std::vector<std::string> command;
    command.reserve(words.size());
    for (const nb::bytes& word : words) {
      command.push_back(to_path(word).string());
    }
    return json_and_text(LongCall(time_limit).run(check_program, command, options));
  });
  core.def("check_answer", [](const nb::bytes& input, const nb::bytes& answer,
                              const Index& generations, const LoadOptions& options,
                              const Duration& time_limit) {
    return json_and_text(LongCall(time_limit)
                             .run(check_answer, to_path(input).string(), to_path(answer).string(),
                                  to_count<std::int64_t>(generations, "generations"), options));
  });
}

}  // namespace vivace::python
