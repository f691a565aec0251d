#include "format/asides.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>

#include "format/file_rule.hpp"
#include "support/text.hpp"

namespace vivace::detail {
namespace {

// LifeViewer's commands that add or remove cells.
constexpr std::array<std::string_view, 3> editing_commands{"PASTE", "RANDOMIZE", "KILLGLIDERS"};

// Reads the words between `[[` and `]]`, over any number of lines.
class ScriptReader {
 public:
  void read(std::string_view text) {
    while (!(text = trim(text)).empty()) {
      const std::string_view word = text.substr(0, text.find_first_of(" \t\n"));
      text.remove_prefix(word.size());
      if (is_open_ && std::ranges::count(editing_commands, word) != 0) {
        command_ = word;
      }
      is_open_ = word == "[[" || (is_open_ && word != "]]");
    }
  }

  [[nodiscard]] std::string_view editing_command() const { return command_; }

 private:
  bool is_open_ = false;
  std::string_view command_;
};

void report_script(const Reading& reading, const Context& context) {
  ScriptReader script;
  for (const std::string& comment : reading.data.metadata.comments) {
    script.read(comment);
  }
  // Vivace saves comments, even those of a pattern that has died, and such a file must open.
  const bool is_in_comments = !script.editing_command().empty();
  script.read(reading.afterword);
  const std::string_view command = script.editing_command();
  if (!command.empty() && !is_in_comments && reading.data.cells.empty()) {
    throw InputError(fmt::format(
        "all the cells come from a LifeViewer script's {}, and Vivace runs no scripts", command));
  }
  if (!command.empty()) {
    context.notice(
        fmt::format("a LifeViewer script's {} is not run, so the cells differ from "
                    "those that it shows",
                    command));
  }
}

void report_rule(const PatternData& data, const Context& context) {
  if (context.replaces_rule || data.rule != Rule()) {
    return;
  }
  for (const std::string& comment : data.metadata.comments) {
    const std::optional<std::string_view> rule = labelled_rule(trim(comment));
    if (rule && (!is_file_rule(*rule) || parse_file_rule(*rule, context).rule != Rule())) {
      context.notice(
          fmt::format("a comment names the rule {}, but the file's own is B3/S23", quote(*rule)));
      return;
    }
  }
}

}  // namespace

void report_asides(const Reading& reading, const Context& context) {
  report_script(reading, context);
  report_rule(reading.data, context);
}

}  // namespace vivace::detail
