#pragma once

#include <cstdint>
#include <vector>

#include "vivace/detail/rule_list.hpp"

namespace vivace::python {

/// What each board of a batch has of its own. A list is empty if the boards all have the same.
struct BoardLists {
  std::vector<std::int64_t> generations;
  detail::board::RuleList rules;
};

}  // namespace vivace::python
