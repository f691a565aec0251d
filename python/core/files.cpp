// Patterns to and from files and text.
#include "binding.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/input.hpp"

namespace vivace::python {
namespace {

using OptionalText = std::optional<std::string>;

std::string_view text_of(const nb::bytes& bytes) { return {bytes.c_str(), bytes.size()}; }

/// Returns the result of `work(options, control)`, and the notices that it gave. _io.py turns the
/// notices into warnings.
nb::tuple with_notices(auto options, LongCall&& call, const auto& work) {
  std::vector<std::string> notices;
  options.notice = [&](std::string_view message) { notices.emplace_back(message); };
  auto result = call.run([&](const Control& control) { return work(options, control); });
  nb::list messages;
  for (const std::string& notice : notices) {
    messages.append(to_bytes(spell_options(notice, OptionStyle::keyword)));
  }
  return nb::make_tuple(std::move(result), messages);
}

void bind_reading(nb::module_& core) {
  core.def("load", [](const nb::bytes& name, const LoadOptions& options, const Duration& limit) {
    const auto path = to_path(name);
    return with_notices(options, LongCall(limit),
                        [&](const auto&... rest) { return load(path, rest...); });
  });
  core.def("parse", [](const nb::bytes& bytes, const LoadOptions& options, const Duration& limit) {
    const std::string_view text = text_of(bytes);
    return with_notices(options, LongCall(limit),
                        [&](const auto&... rest) { return parse(text, rest...); });
  });
  core.def("read_input",
           [](const nb::bytes& name, const LoadOptions& options, const Duration& limit) {
             const std::string source = to_path(name).string();
             return with_notices(options, LongCall(limit), [&](const auto&... rest) {
               return read_input(source, rest...).pattern;
             });
           });
  core.def("read_operand", [](const nb::bytes& name, std::string_view rule,
                              const LoadOptions& options, const Duration& limit) {
    const std::string source = to_path(name).string();
    return with_notices(options, LongCall(limit), [&](const auto&... rest) {
      return read_operand(source, Rule(rule, options.rules), rest...);
    });
  });
  core.def("read_combined", [](const std::vector<nb::bytes>& names, std::string_view operation,
                               const LoadOptions& options, const Duration& limit) {
    std::vector<std::string> sources;
    sources.reserve(names.size());
    for (const nb::bytes& name : names) {
      sources.push_back(to_path(name).string());
    }
    return with_notices(options, LongCall(limit), [&](const auto&... rest) {
      return read_combined(sources, operation_named(operation), rest...).pattern;
    });
  });
}

void bind_writing(nb::module_& core) {
  core.def("save", [](const Pattern& pattern, const nb::bytes& name, const SaveOptions& options,
                      const Duration& limit) {
    const auto path = to_path(name);
    return with_notices(options, LongCall(limit, file_is_intact), [&](const auto&... rest) {
      save(pattern, path, rest...);
      return std::nullopt;
    });
  });
  core.def("to_string",
           [](const Pattern& pattern, const SaveOptions& options, const Duration& limit) {
             if (options.form && is_binary(options.form->format())) {
               throw InputError(std::string(format_name(options.form->format())) +
                                " is not text: save it to a file");
             }
             return with_notices(options, LongCall(limit),
                                 [&](const auto&... rest) { return to_string(pattern, rest...); });
           });
}

}  // namespace

void bind_files(nb::module_& core) {
  [[maybe_unused]] const nb::class_<LoadOptions> load_class(core, "LoadOptions");
  [[maybe_unused]] const nb::class_<SaveOptions> save_class(core, "SaveOptions");
  core.def("load_options", [](const OptionalText& rule, const OptionalText& edges,
                              const nb::int_& memory, const OptionalText& alive,
                              const std::vector<nb::bytes>& rules, const OptionalText& read_as) {
    std::vector<std::filesystem::path> folders;
    std::ranges::transform(rules, std::back_inserter(folders), to_path);
    return LoadOptions{.rule = rule,
                       .edges = edges ? std::optional(edges_named(*edges)) : std::nullopt,
                       .memory_bytes = to_memory(memory),
                       .alive = alive.value_or(""),
                       .rules = folders,
                       .read_as = read_as ? reading_named(*read_as) : ReadAs::automatic};
  });
  core.def("save_options", [](const OptionalText& format, const nb::int_& memory) {
    return SaveOptions{.form = format ? std::optional<Form>(format_named(*format)) : std::nullopt,
                       .memory_bytes = to_memory(memory)};
  });
  core.def("with_options", [](const Pattern& pattern, const LoadOptions& options) {
    return unlocked([&] { return with_options(pattern, options); });
  });
  bind_reading(core);
  bind_writing(core);
}

}  // namespace vivace::python
