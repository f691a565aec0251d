#pragma once

#include "session/inquiry.hpp"
#include "vivace/detail/editor.hpp"

namespace vivace::viewer {

/// One request at work.
struct Call {
  Editor& editor;
  Inquiry& inquiry;
  const UniverseOptions& options;
  const LoadOptions& loading;
  const Request& request;
  Reply& reply;
};

/// Does what the request's `do` names. Throws as the editor and the request do.
void act(const Call& call);

}  // namespace vivace::viewer
