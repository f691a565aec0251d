#pragma once

#include <optional>

#include "compiler/netlist.hpp"
#include "rule/rule_table.hpp"

namespace vivace::detail::compiler {

/// As `synthesize`, for a B/S rule and in gates of three inputs. It has at most 11, besides the
/// four that other rows share. Three rules in four have such a circuit, and the rest give nothing.
std::optional<Netlist> count_circuit(const RuleTable& table);

}  // namespace vivace::detail::compiler
