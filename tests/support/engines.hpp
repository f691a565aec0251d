#pragma once

#include <functional>
#include <utility>

#include "engine/engine.hpp"

namespace vivace::testing {

/// Runs an engine until it reaches `target`, or until `stops` returns true at one of its polls.
inline void run_engine(detail::engine::EngineBase& engine, const Integer& target,
                       std::function<bool()> stops = {}) {
  detail::Task whole;
  detail::Task stage(whole, std::move(stops));
  engine.advance_to(target, stage);
}

}  // namespace vivace::testing
