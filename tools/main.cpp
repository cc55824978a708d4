#include "tools/cli/interrupt.hpp"
#include "tools/cli/program.hpp"

int main(int argc, char** argv) {
  const int exit = loyd::run_program([&](loyd::Session& session) {
    loyd::run_command("loyd",
                      "loyd finds provably shortest solutions to sliding-tile puzzles.\n\n"
                      "  loyd solve \"8 6 7/2 5 4/3 0 1\"\n",
                      {argv, argv + argc}, session);
  });
  loyd::die_if_interrupted();
  return exit;
}
