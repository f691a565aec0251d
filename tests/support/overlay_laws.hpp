// The rules that lay states over a two-state rule, written from their definitions.
#pragma once

#include <functional>
#include <string>

#include "support/state_oracle.hpp"

namespace vivace::testing {

/// Whether the cell lives next under `base`, if these states count as alive.
bool base_rule_says(const Rule& base, const Sight& at, const std::function<bool(int)>& is_alive);

Law super_law(const std::string& base, bool is_history);
Law investigator_law(const std::string& base);

}  // namespace vivace::testing
