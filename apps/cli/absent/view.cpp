// Stands in for `vivace view` when VIVACE_BUILD_VIEWER is off.
#include "commands/view.hpp"

#include "vivace/error.hpp"

namespace vivace::cli {

int view_in_browser(const Arguments& /*arguments*/) {
  throw InputError("the viewer is not installed; build Vivace with VIVACE_BUILD_VIEWER=ON");
}

}  // namespace vivace::cli
