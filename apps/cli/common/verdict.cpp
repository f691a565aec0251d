#include "common/verdict.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <limits>

#include "common/input.hpp"
#include "common/interrupt.hpp"
#include "common/objects.hpp"
#include "common/progress_bar.hpp"
#include "common/summary.hpp"
#include "common/values.hpp"

namespace vivace::cli {
namespace {

constexpr Option more_inputs_argument{
    .name = "MORE",
    .help = "Further inputs; one that fails does not stop the rest",
    .repeats = true};

}  // namespace

void Verdict::member(std::string key, const std::string& value) {
  if (!value.empty()) {
    members.emplace_back(std::move(key), value);
  }
}

void Verdict::line(std::string label, const std::string& value, bool applies) {
  if (applies && !value.empty()) {
    lines.emplace_back(std::move(label), value);
  }
}

std::string Verdict::text() const {
  std::size_t width = 10;
  for (const auto& [label, value] : lines) {
    width = std::max(width, label.size());
  }
  std::string text;
  for (const auto& [label, value] : lines) {
    text += fmt::format("{:<{}}  {}\n", label, width, printable(value));
  }
  for (const auto& rows : tables) {
    text += rows.size() > 1 ? "\n" + aligned_table(rows) : "";
  }
  return text;
}

Options verdict_options() { return join({Input::options(), {more_inputs_argument, json_option}}); }

std::string reason_text(const std::string& reason) {
  if (reason == "budget") {
    return "the budget ran out; -g raises it";
  }
  if (reason == "time-limit") {
    return "the time limit was reached";
  }
  if (reason == "growth") {
    return "it gained a million cells";
  }
  if (reason == "period") {
    return "the whole pattern is not back by then; to search instead, leave --period out";
  }
  return reason == "memory" ? "the memory ran out; --memory raises the limit" : reason;
}

int print_verdicts(const Arguments& arguments, double generations,
                   const std::function<Verdict(const Pattern&, const Control&)>& judge) {
  const auto judge_with_progress = [&](const Pattern& pattern) {
    catch_interrupts();
    const Watchdog watchdog(Seconds{std::numeric_limits<double>::infinity()});
    ProgressBar bar(generations > 0 ? "gen" : "");
    const auto progress = [&](double done) { bar.update(done * generations, done); };
    return judge(pattern, {watchdog.token(), progress});
  };
  const Input input(arguments, Input::Default::none);
  const auto report = [&](const Input& from, const std::string& file) {
    Verdict verdict = judge_with_progress(from.load().pattern);
    if (!file.empty()) {
      verdict.members.emplace(verdict.members.begin(), "file", file);
      verdict.lines.emplace(verdict.lines.begin(), "file", file);
    }
    print(Stream::output, arguments.has(json_option) ? Json::object(verdict.members).text() + "\n"
                                                     : verdict.text() + (file.empty() ? "" : "\n"));
  };
  std::vector<std::string> names = arguments.texts(more_inputs_argument);
  if (names.empty()) {
    report(input, "");
    return caught_signal() != 0 ? exit_status::signal_base + caught_signal() : exit_status::done;
  }
  names.insert(names.begin(), input.name());
  return for_each_input(names, [&](const std::string& name) { report(input.named(name), name); });
}

}  // namespace vivace::cli
