// The session behind the notebook's widget.
#include "binding.hpp"

#ifdef VIVACE_HAS_VIEWER
#include "session/session.hpp"
#endif

namespace vivace::python {

void bind_viewer([[maybe_unused]] nb::module_& core) {
#ifdef VIVACE_HAS_VIEWER
  using viewer::Session;
  core.def("page_file", viewer::page_file);
  nb::class_<Session>(core, "Session")
      .def(nb::init<const Pattern&, const UniverseOptions&>())
      .def("answer",
           [](Session& self, const nb::bytes& request) {
             const std::string_view text(request.c_str(), request.size());
             return to_bytes(unlocked([&] { return self.answer(text); }));
           })
      .def("pattern", &Session::pattern, nb::call_guard<Unlocked>())
      .def("open", &Session::open, nb::call_guard<Unlocked>());
#endif
}

}  // namespace vivace::python
