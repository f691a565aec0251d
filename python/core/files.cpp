// Patterns to and from files and text.
#include "binding.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/io.hpp"

namespace vivace::python {
namespace {

using OptionalText = std::optional<std::string>;

/// The result of `work(options, control)`, and the notices that it gave, which become warnings in
/// Python.
nb::tuple with_notices(auto options, const auto& work) {
  std::vector<std::string> notices;
  options.notice = [&](std::string_view message) { notices.emplace_back(message); };
  auto result = interruptibly([&](const Control& control) { return work(options, control); });
  nb::list messages;
  for (const std::string& notice : notices) {
    messages.append(to_bytes(notice));
  }
  return nb::make_tuple(std::move(result), messages);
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
                       .edges = edges ? std::optional(to_edges(*edges)) : std::nullopt,
                       .memory_bytes = to_memory(memory),
                       .alive = alive.value_or(""),
                       .rules = folders,
                       .read_as = read_as ? reading_named(*read_as) : ReadAs::automatic};
  });
  core.def("save_options", [](const OptionalText& format, const nb::int_& memory) {
    return SaveOptions{.form = format ? std::optional<Form>(format_named(*format)) : std::nullopt,
                       .memory_bytes = to_memory(memory)};
  });
  core.def("load", [](const nb::bytes& name, const LoadOptions& options) {
    const auto path = to_path(name);
    return with_notices(options, [&](const auto&... chosen) { return load(path, chosen...); });
  });
  core.def("parse", [](const nb::bytes& bytes, const LoadOptions& options) {
    const std::string_view text(bytes.c_str(), bytes.size());
    return with_notices(options, [&](const auto&... chosen) { return parse(text, chosen...); });
  });
  core.def("with_options", [](const Pattern& pattern, const LoadOptions& options) {
    return unlocked([&] { return with_options(pattern, options); });
  });
  core.def("save", [](const Pattern& pattern, const nb::bytes& name, const SaveOptions& options) {
    const auto path = to_path(name);
    return with_notices(options, [&](const auto&... chosen) {
      save(pattern, path, chosen...);
      return std::nullopt;
    });
  });
  core.def("to_string", [](const Pattern& pattern, const SaveOptions& options) {
    if (options.form && is_binary(options.form->format())) {
      throw InputError(std::string(format_name(options.form->format())) +
                       " is not text: save it to a file");
    }
    return with_notices(options,
                        [&](const auto&... chosen) { return to_string(pattern, chosen...); });
  });
}

}  // namespace vivace::python
