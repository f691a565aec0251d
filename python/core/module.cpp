// The module's entry, and the crossing between the languages: the GIL, integers and errors.
#include <unistd.h>

#include <exception>

#include "binding.hpp"
#include "vivace/version.hpp"

namespace vivace::python {
namespace {

/// Taking the GIL from a busy thread costs 5 ms, so this bounds the loss at a twentieth.
constexpr std::chrono::milliseconds signal_interval{100};

void relock(PyThreadState* thread) noexcept {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    // At exit, Python before 3.14 ends a daemon thread by unwinding it, which would abort the
    // process at the first `noexcept`. The thread waits for the end instead.
    while (true) {
      pause();
    }
  }
}

nb::object checked(PyObject* result) {
  if (result == nullptr) {
    throw nb::python_error();
  }
  return nb::steal(result);
}

// A message may quote a file name that is not UTF-8.
nb::object message_of(const Error& error) {
  const std::string_view text = error.what();
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, message_of(error).ptr());
  } catch (const LimitError& error) {
    PyErr_SetObject(PyExc_MemoryError, message_of(error).ptr());
  } catch (const IoError& error) {
    // Given the number, OSError picks its subclass, such as FileNotFoundError.
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  }
}

}  // namespace

Unlocked::Unlocked()
    : thread_(PyEval_SaveThread()), last_check_(std::chrono::steady_clock::now()) {}

Unlocked::~Unlocked() { relock(thread_); }

void Unlocked::relocked(const std::function<void()>& work) {
  relock(thread_);
  std::exception_ptr raised;
  try {
    work();
  } catch (const std::exception&) {
    raised = std::current_exception();
  }
  thread_ = PyEval_SaveThread();
  if (raised) {
    std::rethrow_exception(raised);
  }
}

Control Unlocked::interruptible() {
  return {.progress = [this](double /*done*/) {
    if (std::chrono::steady_clock::now() - last_check_ >= signal_interval) {
      relocked([] {
        if (PyErr_CheckSignals() != 0) {
          throw nb::python_error();
        }
      });
      last_check_ = std::chrono::steady_clock::now();
    }
  }};
}

// Both ways go through hexadecimal, since Python refuses decimals of over 4,300 digits.
Integer to_integer(nb::handle number) {
  return Integer(nb::cast<std::string>(checked(PyNumber_ToBase(number.ptr(), 16))), 0);
}

nb::object to_python(const Integer& number) {
  return checked(PyLong_FromString(number.get_str(16).c_str(), nullptr, 16));
}

Bounds to_bounds(const nb::tuple& sides) {
  return {to_integer(sides[0]), to_integer(sides[1]), to_integer(sides[2]), to_integer(sides[3])};
}

nb::bytes to_bytes(std::string_view text) { return nb::bytes(text.data(), text.size()); }

std::filesystem::path to_path(const nb::bytes& name) {
  const std::string_view text(name.c_str(), name.size());
  if (text.find('\0') != std::string_view::npos) {
    throw InputError("a file name cannot hold a null character");
  }
  return text;
}

std::size_t to_memory(const nb::int_& bytes) {
  return to_count<std::size_t>(bytes, "memory_bytes");
}

Edges to_edges(std::string_view name) {
  if (name == "dead") {
    return Edges::dead;
  }
  if (name == "wrap") {
    return Edges::wrap;
  }
  if (name == "infinite") {
    return Edges::infinite;
  }
  throw InputError("edges must be 'dead', 'wrap' or 'infinite', not '" + std::string(name) + "'");
}

}  // namespace vivace::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is nanobind's.
NB_MODULE(_core, core) {
  // A daemon thread may rightly hold our objects at exit.
  nanobind::set_leak_warnings(false);
  nanobind::register_exception_translator(vivace::python::translate);
  core.def("version", vivace::version);
  core.def("vector_target", vivace::vector_target);
  vivace::python::bind_patterns(core);
  vivace::python::bind_files(core);
  vivace::python::bind_universe(core);
  vivace::python::bind_analysis(core);
  vivace::python::bind_pictures(core);
  vivace::python::bind_boards(core);
  vivace::python::bind_census(core);
  vivace::python::bind_search(core);
  vivace::python::bind_viewer(core);
}
