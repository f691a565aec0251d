#include "commands/commands.hpp"

int main(int argc, char** argv) {
  return vivace::cli::run_program(vivace::cli::vivace_commands(), argc, argv);
}
