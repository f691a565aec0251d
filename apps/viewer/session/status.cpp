#include "session/status.hpp"

#include "session/session.hpp"
#include "vivace/detail/front_end.hpp"

namespace vivace::viewer {

Json status_of(const Editor& editor) {
  const Pattern& pattern = editor.pattern();
  return {{"revision", editor.revision()},
          {"editRevision", editor.last_edit_revision()},
          {"editGeneration", editor.last_edit().generation().get_str()},
          {"generation", pattern.generation().get_str()},
          {"population", pattern.population().get_str()},
          {"bounds", json_of(occupied_bounds(pattern))},
          {"selection", json_of(editor.selection())},
          {"playing", editor.is_playing()},
          {"slow", editor.is_slow()},
          {"speed", editor.speed()},
          {"doubling", editor.is_doubling()},
          {"edited", editor.has_unsaved_edits()},
          {"canUndo", editor.can_undo()},
          {"canRedo", editor.can_redo()},
          {"canStepBack", editor.can_step_back()}};
}

Json about_of(const Pattern& pattern) {
  const Rule& rule = pattern.rule();
  const Topology& grid = pattern.topology();
  const auto& [name, author, comments] = pattern.metadata();
  return {{"name", name},
          {"author", author},
          {"comments", comments},
          {"rule", rule.name()},
          {"colors", rule.states() > 2 || is_from_file(rule) ? Json(rule.colors()) : Json()},
          {"stateNames", rule.state_names()},
          {"legend", has_forecast(rule) ? Json(forecast_legend(rule)) : Json()},
          {"grid", grid.name()},
          {"gridWidth", grid.width()},
          {"gridHeight", grid.height()}};
}

Json menus() {
  Json patterns = Json::array();
  for (const std::string& name : builtin_names()) {
    const Pattern pattern = builtin(name);
    Json cells = Json::array();
    for (const auto [x, y] : pattern.cells()) {
      cells.push_back({x, y});
    }
    patterns.push_back(
        {{"name", name}, {"description", pattern.metadata().comments.at(0)}, {"cells", cells}});
  }
  return {{"patterns", patterns}, {"mostBytes", most_request_bytes}};
}

}  // namespace vivace::viewer
