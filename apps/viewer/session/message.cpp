#include "session/message.hpp"

#include <new>

#include "session/session.hpp"

namespace vivace::viewer {
namespace {

// The line of JSON must have room for a rule in any notation.
constexpr std::size_t longest_line = std::size_t{1} << 20U;

// Enough for the 2^4096 cells of the widest pattern.
constexpr std::size_t most_digits = 1300;

}  // namespace

Request::Request(std::string_view message) {
  const std::string_view line = message.substr(0, message.find('\n'));
  if (message.size() > most_request_bytes || line.size() > longest_line) {
    throw LimitError("the viewer takes at most 64 MiB at a time");
  }
  fields_ = Json::parse(line);
  bytes_ = message.substr(std::min(line.size() + 1, message.size()));
}

Integer Request::integer(const char* key) const {
  const std::string digits = text(key);
  Integer value;
  if (digits.size() > most_digits || value.set_str(digits, 10) != 0) {
    throw InputError(std::string(key) + " is not a whole number, or is too large");
  }
  return value;
}

Bounds Request::bounds() const {
  return {integer("x"), integer("y"), integer("width"), integer("height")};
}

void Reply::attempt(const std::function<void()>& work) {
  try {
    work();
  } catch (const Error& error) {
    fields["error"] = error.what();
  } catch (const Json::exception&) {
    fields["error"] = "the request is not one that the viewer sends";
  } catch (const std::bad_alloc&) {
    fields["error"] = "out of memory";
  } catch (const std::length_error&) {
    fields["error"] = "out of memory";
  }
}

std::string Reply::message() const {
  return fields.dump(-1, ' ', false, Json::error_handler_t::replace) + "\n" + bytes;
}

Json json_of(const std::optional<Bounds>& bounds) {
  if (!bounds) {
    return nullptr;
  }
  return {{"x", bounds->x.get_str()},
          {"y", bounds->y.get_str()},
          {"width", bounds->width.get_str()},
          {"height", bounds->height.get_str()}};
}

}  // namespace vivace::viewer
