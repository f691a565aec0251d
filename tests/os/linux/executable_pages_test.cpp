#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

#include <array>
#include <cerrno>
#include <cstdlib>

#include "kernel/circuit.hpp"
#include "rule/family.hpp"
#include "support/oracle.hpp"

namespace vivace::testing {
namespace {

// Exits with 0 if a rule runs, in the way expected, while no page may be given all of `forbidden`.
[[noreturn]] void run_without(std::uint32_t forbidden, bool expects_code) {
  std::array<sock_filter, 8> filter{{
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mmap, 1, 0),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, SYS_mprotect, 0, 4),
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(seccomp_data, args[2])),
      BPF_STMT(BPF_ALU | BPF_AND | BPF_K, forbidden),
      BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, forbidden, 0, 1),
      BPF_STMT(BPF_RET | BPF_K,
               expects_code ? SECCOMP_RET_KILL_PROCESS : SECCOMP_RET_ERRNO | EACCES),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  }};
  const sock_fprog program{filter.size(), filter.data()};
  const bool is_filtered = prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0 &&
                           prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &program) == 0;
  const Rule rule("B34twz/S2-c36e");
  const detail::kernel::Circuit circuit(detail::table_of(rule));
  const Pattern soup = Dice(1).soup(70, 70).with_rule(rule);
  const bool is_right = evolve(soup, 3).cells() == oracle(soup, 3);
  std::_Exit(is_filtered && is_right && circuit.is_machine_code() == expects_code ? 0 : 1);
}

TEST(CircuitsDeathTest, NoPageIsWritableAndExecutable) {
  EXPECT_EXIT(run_without(PROT_WRITE | PROT_EXEC, compiles_rules()), ::testing::ExitedWithCode(0),
              "");
}

TEST(CircuitsDeathTest, AreInterpretedWhereNoPageMayBeExecutable) {
  EXPECT_EXIT(run_without(PROT_EXEC, false), ::testing::ExitedWithCode(0), "");
}

}  // namespace
}  // namespace vivace::testing
