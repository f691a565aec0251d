#pragma once

#include <string>

#include "rule/rule_table.hpp"

namespace vivace::detail::cuda {

/// CUDA C++ that defines `Compiled`, a Rule for kernels/advance.hpp, in gates of three inputs. The
/// tables are for the steps from even generations and from odd ones.
[[nodiscard]] std::string rule_source(const RuleTable& even, const RuleTable& odd);

}  // namespace vivace::detail::cuda
