// Stands in for assembly.cpp when VIVACE_JIT is off. Every circuit is then interpreted.
#include "compiler/assembly.hpp"

namespace vivace::detail::compiler {

Assembly assemble(const Loops& /*loops*/, InstructionSet /*set*/) { return {}; }

}  // namespace vivace::detail::compiler
