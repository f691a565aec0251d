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
      .def("__init__",
           [](Session* self, const Pattern& pattern, std::string_view engine,
              const nb::int_& threads, const nb::int_& memory) {
             new (self) Session(
                 pattern,
                 {engine_named(engine), to_count<unsigned>(threads, "threads"), to_memory(memory)});
           })
      .def("answer",
           [](Session& self, const nb::bytes& request) {
             const std::string_view text(request.c_str(), request.size());
             return to_bytes(unlocked([&] { return self.answer(text); }));
           })
      .def("pattern", &Session::pattern, nb::call_guard<nb::gil_scoped_release>())
      .def("open", &Session::open, nb::call_guard<nb::gil_scoped_release>());
#endif
}

}  // namespace vivace::python
