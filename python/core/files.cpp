// Patterns to and from files and text.
#include "binding.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/input.hpp"

namespace vivace::python {
namespace {

using OptionalText = std::optional<std::string>;

LoadOptions load_options(const OptionalText& rule, const OptionalText& edges, const Index& memory,
                         const OptionalText& alive, const std::vector<nb::bytes>& rules,
                         const OptionalText& read_as) {
  std::vector<std::filesystem::path> folders;
  std::ranges::transform(rules, std::back_inserter(folders), to_path);
  return {.rule = rule,
          .edges = edges ? std::optional(edges_named(*edges)) : std::nullopt,
          .memory_bytes = to_memory(memory),
          .alive = alive.value_or(""),
          .rules = folders,
          .read_as = read_as ? reading_named(*read_as) : ReadAs::automatic};
}

SaveOptions save_options(const OptionalText& format, const Index& memory) {
  return {.form = format ? std::optional<Form>(format_named(*format)) : std::nullopt,
          .memory_bytes = to_memory(memory)};
}

/// The result of `work(arguments..., options, control)`. If it succeeds, each notice that it gave
/// becomes a UserWarning, which points at the line that called the function of _io.py.
auto with_warnings(LongCall&& call, auto options, const auto& work, const auto&... arguments) {
  std::vector<std::string> notices;
  options.notice = [&](std::string_view message) { notices.emplace_back(message); };
  auto result = call.run(work, arguments..., options);
  for (const std::string& notice : notices) {
    warn(notice);
  }
  return result;
}

void bind_reading(nb::module_& core) {
  core.def("load", [](const nb::bytes& name, const LoadOptions& options, const Duration& limit) {
    return with_warnings(LongCall(limit), options, load, to_path(name));
  });
  core.def("parse", [](const nb::bytes& bytes, const LoadOptions& options, const Duration& limit) {
    const std::string_view text(bytes.c_str(), bytes.size());
    return with_warnings(LongCall(limit), options, parse, text);
  });
  core.def(
      "read_input", [](const nb::bytes& name, const LoadOptions& options, const Duration& limit) {
        return with_warnings(LongCall(limit), options, read_input, to_path(name).string()).pattern;
      });
  core.def("read_operand", [](const nb::bytes& name, std::string_view rule,
                              const LoadOptions& options, const Duration& limit) {
    return with_warnings(LongCall(limit), options, read_operand, to_path(name).string(),
                         Rule(rule, options.rules));
  });
  core.def("read_combined", [](const std::vector<nb::bytes>& names, std::string_view operation,
                               const LoadOptions& options, const Duration& limit) {
    std::vector<std::string> sources;
    std::ranges::transform(names, std::back_inserter(sources), to_path);
    return with_warnings(LongCall(limit), options, read_combined, sources,
                         operation_named(operation))
        .pattern;
  });
}

void bind_writing(nb::module_& core) {
  core.def("save", [](const Pattern& pattern, const nb::bytes& name, const OptionalText& format,
                      const Index& memory, const Duration& limit) {
    const auto path = to_path(name);
    const auto save_file = [&](const SaveOptions& options, const Control& control) {
      save(pattern, path, options, control);
      return true;
    };
    with_warnings(LongCall(limit, file_is_intact), save_options(format, memory), save_file);
  });
  core.def("to_string", [](const Pattern& pattern, const std::string& format, const Index& memory,
                           const Duration& limit) {
    if (const Format named = format_named(format); is_binary(named)) {
      throw InputError(std::string(format_name(named)) + " is not text: save it to a file");
    }
    const auto text_of = [&](const SaveOptions& options, const Control& control) {
      return to_string(pattern, options, control);
    };
    return with_warnings(LongCall(limit), save_options(format, memory), text_of);
  });
}

/// A pickle holds a pattern as macrocell text. Unlike the calls above, these give no warnings.
void bind_pickling(nb::module_& core) {
  core.def("to_macrocell", [](const Pattern& pattern) {
    return LongCall(std::nullopt).run([&](const Control& control) {
      return to_string(pattern, {.form = Format::macrocell}, control);
    });
  });
  core.def("from_macrocell", [](std::string_view text) {
    return LongCall(std::nullopt).run(parse, text, LoadOptions());
  });
}

}  // namespace

void bind_files(nb::module_& core) {
  nb::class_<LoadOptions>(core, "LoadOptions").def(nb::new_(&load_options));
  core.def("with_options", with_options, nb::call_guard<Unlocked>());
  bind_reading(core);
  bind_writing(core);
  bind_pickling(core);
}

}  // namespace vivace::python
