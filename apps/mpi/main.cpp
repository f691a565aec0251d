#include <mpi.h>

#include <csignal>
#include <cstdlib>
#include <exception>

#include "commands.hpp"
#include "common/command_line.hpp"
#include "common/terminal.hpp"
#include "world.hpp"

namespace vivace::mpi {
namespace {

cli::CommandTable program() {
  return {
      .name = "vivace-mpi",
      .summary =
          "Vivace runs boards and soup searches that are too large for one machine on a cluster.",
      .examples = R"(  mpirun -n 4 vivace-mpi run --soup 200000x200000 --edges wrap -g 1000
  mpirun -n 4 vivace-mpi census --soups 1e6 --seed 1)",
      .commands = {run_command(), census_command()}};
}

int run_request(int argc, const char* const* argv) {
  const cli::CommandTable commands = program();
  cli::Request request;
  together([&] { request = cli::parse_command_line(commands, argc, argv); });
  if (request.command != nullptr) {
    return cli::status_after_signals(request.command->run(request.arguments));
  }
  on_leader([&] { cli::print(cli::Stream::output, request.reply); });
  return cli::exit_status::done;
}

int run_rank(int argc, const char* const* argv) {
  try {
    return run_request(argc, argv);
  } catch (const SharedFailure& failure) {
    if (is_leader()) {
      cli::print_message(failure.message);
    }
    return failure.status;
  } catch (const std::exception&) {
    // The other ranks know nothing of this, and would wait for ever.
    const cli::Failure failure = cli::current_failure();
    cli::print_message(failure.message);
    MPI_Abort(MPI_COMM_WORLD, failure.status);
    return failure.status;
  }
}

}  // namespace
}  // namespace vivace::mpi

int main(int argc, char** argv) {
  // A write beyond `ulimit -f` then fails like any other, and the unfinished file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  // This part of Open MPI, which is not needed here, puts a lock file beside every file that is
  // opened, and in version 4.1 overflows a buffer on a long path.
  setenv("OMPI_MCA_sharedfp", "^lockedfile", /*replace=*/0);
  int threading = 0;
  MPI_Init_thread(&argc, &argv, MPI_THREAD_FUNNELED, &threading);
  int status = vivace::mpi::run_rank(argc, argv);
  // The launcher ends all ranks when the first one fails, so the others wait here until the leader
  // has printed its message.
  MPI_Bcast(&status, 1, MPI_INT, 0, MPI_COMM_WORLD);
  MPI_Finalize();
  return status;
}
