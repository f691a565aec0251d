// The module's entry point, and what passes between the languages: the GIL, signals, numbers and
// errors.
#include <chrono>
#include <exception>
#include <thread>

#include "binding.hpp"
#include "vivace/detail/front_end.hpp"
#include "vivace/version.hpp"

namespace vivace::python {
namespace {

/// Taking the GIL from a busy thread costs 5 ms. At this interval, a call loses at most 5%.
constexpr std::chrono::milliseconds signal_interval{100};

void relock(PyThreadState* thread) noexcept {
  try {
    PyEval_RestoreThread(thread);
  } catch (...) {
    // At exit, Python before 3.14 ends a daemon thread by unwinding its stack. That would abort the
    // process at the first `noexcept` function. So the thread waits here until the process ends.
    while (true) {
      std::this_thread::sleep_for(std::chrono::hours(1));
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
  const std::string text = spell_options(error.what(), OptionStyle::keyword);
  return checked(PyUnicode_DecodeUTF8(text.data(), std::ssize(text), "backslashreplace"));
}

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    PyErr_SetObject(PyExc_ValueError, message_of(error).ptr());
  } catch (const LimitError& error) {
    PyErr_SetObject(PyExc_MemoryError, message_of(error).ptr());
  } catch (const std::bad_alloc&) {
    PyErr_SetString(PyExc_MemoryError, "out of memory");
  } catch (const IoError& error) {
    // Given the error's number, OSError picks its subclass, such as FileNotFoundError.
    PyErr_SetObject(PyExc_OSError, nb::make_tuple(error.code().value(), message_of(error)).ptr());
  }
}

}  // namespace

Unlocked::Unlocked() : thread_(PyEval_SaveThread()) {}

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

LongCall::LongCall(const Duration& time_limit, const char* left_behind)
    : control_{.stop = stop_.get_token(),
               .progress = [this](double /*done*/) { run_signal_handlers_if_due(); },
               .time_limit = to_seconds(time_limit, "time_limit")},
      left_behind_(left_behind) {}

nb::object LongCall::held() const { return held_ ? nb::borrow(held_->value()) : nb::none(); }

void LongCall::call_python(const std::function<void()>& work) {
  if (!held_) {
    scope_->relocked(work);
  }
}

void LongCall::call_python_or_stop(const std::function<void()>& work) {
  call_python([&] {
    try {
      work();
    } catch (nb::python_error& error) {
      held_.emplace(std::move(error));
      stop_.request_stop();
    }
  });
}

void LongCall::run_signal_handlers_if_due() {
  if (std::chrono::steady_clock::now() - last_check_ >= signal_interval) {
    call_python_or_stop([] {
      if (PyErr_CheckSignals() != 0) {
        throw nb::python_error();
      }
    });
    last_check_ = std::chrono::steady_clock::now();
  }
}

void LongCall::raise_if_held() {
  if (held_) {
    held_->restore();
    throw nb::python_error();
  }
}

void LongCall::raise_timeout(const StopError& error) const {
  const std::string suffix = left_behind_ == nullptr ? "" : std::string("; ") + left_behind_;
  PyErr_SetString(PyExc_TimeoutError, (error.what() + suffix).c_str());
  throw nb::python_error();
}

void warn(std::string_view notice) {
  const nb::bytes bytes = to_bytes(spell_options(notice, OptionStyle::keyword));
  const nb::object message = nb::module_::import_("os").attr("fsdecode")(bytes);
  nb::module_::import_("warnings").attr("warn")(message, nb::arg("stacklevel") = 2);
}

// Large integers pass as hexadecimal in both directions, because Python refuses to convert decimals
// of over 4,300 digits.
Integer to_integer(nb::handle number) {
  if (std::int64_t small = 0; nb::isinstance<nb::int_>(number) && nb::try_cast(number, small)) {
    return small;
  }
  return Integer(nb::cast<std::string>(checked(PyNumber_ToBase(number.ptr(), 16))), 0);
}

std::optional<Integer> to_optional_integer(const std::optional<Index>& number) {
  return number ? std::optional(to_integer(*number)) : std::nullopt;
}

nb::object to_python(const Integer& number) {
  return checked(fits_int64(number) ? PyLong_FromLongLong(to_int64(number))
                                    : PyLong_FromString(number.get_str(16).c_str(), nullptr, 16));
}

std::optional<Seconds> to_seconds(const Duration& duration, const char* name) {
  if (!duration) {
    return std::nullopt;
  }
  double count = 0;
  if (!nb::try_cast(*duration, count)) {
    const std::string type = nb::inst_name(*duration).c_str();
    throw nb::type_error((name + (" is a number of seconds, not a " + type)).c_str());
  }
  if (!(count >= 0)) {
    throw InputError(std::string(name) + " is a number of seconds, from 0 up");
  }
  return Seconds(count);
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

std::size_t to_memory(const Index& bytes) { return to_count<std::size_t>(bytes, "memory_bytes"); }

}  // namespace vivace::python

// NOLINTNEXTLINE(performance-unnecessary-value-param): the signature is nanobind's.
NB_MODULE(_core, core) {
  // It is no leak if a daemon thread still holds this module's objects at exit.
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
  vivace::python::bind_device_boards(core);
  vivace::python::bind_census(core);
  vivace::python::bind_check(core);
  vivace::python::bind_search(core);
  vivace::python::bind_viewer(core);
}
