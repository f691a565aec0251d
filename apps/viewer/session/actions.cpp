#include "session/actions.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <random>

#include "session/link.hpp"
#include "session/session.hpp"
#include "session/status.hpp"
#include "vivace/render.hpp"

namespace vivace::viewer {
namespace {

Cell cell_at(const Request& request, const char* x, const char* y) {
  if (!fits_int64(request.integer(x)) || !fits_int64(request.integer(y))) {
    throw LimitError("cannot draw more than 2^63 cells from the origin");
  }
  return {to_int64(request.integer(x)), to_int64(request.integer(y))};
}

Notice notice_to(Reply& reply) {
  return [&reply](std::string_view text) { reply.fields["notices"].push_back(text); };
}

Pattern pattern_in(const Call& call, std::string name) {
  return parse(call.request.bytes(), {.name = std::move(name),
                                      .memory_bytes = call.options.memory_bytes,
                                      .notice = notice_to(call.reply),
                                      .rules = call.loading.rules});
}

void reply_with(const Call& call, const Pattern& pattern, Format format) {
  call.reply.bytes = to_string(
      pattern,
      {.form = format, .memory_bytes = call.options.memory_bytes, .notice = notice_to(call.reply)});
}

void open(const Call& call) {
  const std::string name = call.request.text("name");
  call.editor.open(titled(pattern_in(call, name), name));
}

// Patterns that are opened later find the rule by its name, as they would beside its file.
void open_rule(const Call& call) {
  if (call.rule_folder.empty()) {
    throw InputError("this is a rule file; put it in a folder that VIVACE_RULES names");
  }
  std::filesystem::create_directories(call.rule_folder);
  const std::filesystem::path file =
      call.rule_folder / std::filesystem::path(call.request.text("name")).filename();
  std::ofstream(file, std::ios::binary) << call.request.bytes();
  try {
    const Rule rule(file.stem().string(), call.loading.rules);
    notice_to(call.reply)("The rule " + rule.name() + " is ready; open a pattern that names it");
  } catch (const Error&) {
    std::error_code ignored;
    std::filesystem::remove(file, ignored);
    throw;
  }
}

void open_link(const Call& call) {
  const auto [start, later] = patterns_of_link(
      call.request, {.notice = notice_to(call.reply), .rules = call.loading.rules});
  later ? call.editor.open(start, *later) : call.editor.open(start);
}

void pack(const Call& call) {
  const Editor& editor = call.editor;
  call.reply.bytes =
      packed(call.request.get<bool>("later") ? editor.pattern() : editor.last_edit());
}

void save(const Call& call) {
  const std::string format = call.request.text("format");
  if (format == "png") {
    // A picture may not hold every cell, so it does not count as saving the edits.
    const Theme theme = call.request.get<bool>("isLight") ? Theme::light : Theme::dark;
    call.reply.bytes = to_png(call.editor.pattern(), {.theme = theme, .universe = call.options});
  } else {
    reply_with(call, call.editor.pattern(), format_named(format));
    call.editor.mark_saved();
  }
}

void warn_if(bool drops_edits, const Call& call) {
  if (drops_edits) {
    notice_to(call.reply)("That goes behind your edit; Undo brings it back");
  }
}

void step_back(const Call& call) {
  warn_if(call.editor.drops_edits(call.editor.pattern().generation() - 1), call);
  call.editor.step_back(1);
}

void go_to(const Call& call) {
  const Integer generation = call.request.integer("generation");
  warn_if(call.editor.drops_edits(generation), call);
  call.editor.go_to(generation);
}

void reset(const Call& call) {
  warn_if(call.editor.rewind_drops_edits(), call);
  call.editor.rewind();
}

void draw(const Call& call) {
  const int state = call.request.get<int>("state");
  const Cell cell = cell_at(call.request, "x", "y");
  if (call.request.has("fromX")) {
    call.editor.draw_line(cell_at(call.request, "fromX", "fromY"), cell, state);
  } else {
    call.reply.fields["state"] = call.editor.flip(cell, state) ? state : 0;
  }
}

void paste(const Call& call) {
  call.editor.paste(pattern_in(call, "the pasted text"), call.request.integer("x"),
                    call.request.integer("y"));
}

// If the name is unchanged, the present rule is kept. That rule may have been embedded in a pattern
// file, and then its name would not find it.
void set_rule(const Call& call) {
  const Rule rule = call.editor.pattern().rule();
  const std::string name = call.request.text("rule");
  const std::string grid = call.request.text("grid");
  call.editor.set_rule(name == rule.name() ? rule : Rule(name, call.loading.rules),
                       grid.empty() ? Topology() : Topology(grid));
}

void set_speed(const Call& call) {
  const Request& request = call.request;
  call.editor.change_speed(request.has("change")
                               ? request.get<int>("change")
                               : std::max(request.get<int>("speed"), 0) - call.editor.speed());
  call.editor.set_doubling(call.request.get<bool>("doubling"));
}

void clear(const Call& call) {
  const Pattern& pattern = call.editor.pattern();
  call.editor.open(Pattern().with_rule(pattern.rule()).with_topology(pattern.topology()));
}

void identify(const Call& call) {
  const Editor& editor = call.editor;
  call.query.begin({editor.selection() ? editor.selected() : editor.pattern(), {}, call.options});
}

void find(const Call& call) {
  if (!call.editor.selection()) {
    throw InputError("select what to look for first");
  }
  call.editor.pause();
  call.query.begin({call.editor.pattern(), call.editor.selected(), call.options});
}

}  // namespace

void act(const Call& call) {
  Editor& editor = call.editor;
  const Request& request = call.request;
  const std::map<std::string_view, std::function<void()>> actions{
      // Only a poll shows a new frame. So an edit or a pause applies to the generation on screen.
      {"poll", [&] { editor.receive(); }},
      {"menus", [&] { call.reply.fields["menus"] = menus(); }},
      {"play", [&] { editor.play(); }},
      {"pause", [&] { editor.pause(); }},
      {"cancel", [&] { call.query.cancel(); }},
      {"step", [&] { editor.step(1); }},
      {"back", [&] { step_back(call); }},
      {"goTo", [&] { go_to(call); }},
      {"reset", [&] { reset(call); }},
      {"speed", [&] { set_speed(call); }},
      {"undo", [&] { editor.undo(); }},
      {"redo", [&] { editor.redo(); }},
      {"draw", [&] { draw(call); }},
      {"select", [&] { editor.select(request.bounds()); }},
      {"deselect", [&] { editor.select(std::nullopt); }},
      {"move", [&] { editor.move_selection(request.integer("x"), request.integer("y")); }},
      {"transform", [&] { editor.transform_selection(transform_named(request.text("name"))); }},
      {"erase", [&] { editor.erase_selection(); }},
      {"fill",
       [&] { editor.fill_selection(request.get<double>("density"), std::random_device()()); }},
      {"copy", [&] { reply_with(call, editor.selected(), Format::rle); }},
      {"paste", [&] { paste(call); }},
      {"rule", [&] { set_rule(call); }},
      {"open", [&] { open(call); }},
      {"openRule", [&] { open_rule(call); }},
      {"builtin", [&] { editor.open(builtin(request.text("name"))); }},
      {"clear", [&] { clear(call); }},
      {"save", [&] { save(call); }},
      {"saved", [&] { editor.mark_saved(); }},
      {"link", [&] { open_link(call); }},
      {"pack", [&] { pack(call); }},
      {"identify", [&] { identify(call); }},
      {"find", [&] { find(call); }},
  };
  const auto action = actions.find(request.text("do"));
  if (action == actions.end()) {
    throw InputError("the request names no action");
  }
  action->second();
}

}  // namespace vivace::viewer
