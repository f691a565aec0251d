#pragma once

#include "session/query.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace::viewer {

/// A request, its reply, and the parts of the session that an action may use.
struct Call {
  Editor& editor;
  Query& query;
  const UniverseOptions& options;
  const LoadOptions& loading;
  /// Empty unless the session may keep rule files.
  const std::filesystem::path& rule_folder;
  const Request& request;
  Reply& reply;
};

/// Does the action that the request's field `do` names. Throws what Editor and Request throw.
void act(const Call& call);

}  // namespace vivace::viewer
