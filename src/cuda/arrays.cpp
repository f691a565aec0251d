#include "cuda/arrays.hpp"

#include <fmt/format.h>

#include <bit>

namespace vivace::detail::cuda {
namespace {

using Kind = board::CellType::Kind;

constexpr const char* packing_source = R"(#include "packing.hpp")";

// How the type stores a 1.
std::uint64_t one_in(board::CellType type) {
  constexpr std::uint64_t half_one = 0x3c00;
  constexpr std::uint64_t float_one = std::bit_cast<std::uint32_t>(1.0F);
  if (type.kind != Kind::floating) {
    return type.kind == Kind::bfloat ? float_one >> 16U : 1;
  }
  return type.bits == 16   ? half_one
         : type.bits == 32 ? float_one
                           : std::bit_cast<std::uint64_t>(1.0);
}

// The first two arguments of Pack and Unpack.
std::string cell_and_one(board::CellType type) {
  const char* const name = type.bits == 8    ? "char"
                           : type.bits == 16 ? "short"
                           : type.bits == 32 ? "int"
                                             : "long long";
  return fmt::format("unsigned {}, {}U", name, one_in(type));
}

}  // namespace

Array array_of(const board::DeviceArray& array) {
  Array joined{array.cells, 1, 1, {1}, {1}};
  for (std::size_t axis = array.shape.size(); axis-- > 0;) {
    const Index side = array.shape[axis];
    const int last = joined.axes - 1;
    if (joined.size == 1) {
      joined.sides[0] = side;
      joined.strides[0] = array.strides[axis];
    } else if (side == 1 || array.strides[axis] == joined.strides[last] * joined.sides[last]) {
      joined.sides[last] *= side;
    } else if (joined.axes < Array::most_axes) {
      joined.sides[joined.axes] = side;
      joined.strides[joined.axes++] = array.strides[axis];
    } else {
      throw InputError(fmt::format("an array on a GPU has at most {} axes, unless it is contiguous",
                                   Array::most_axes));
    }
    joined.size *= side;
  }
  return joined;
}

Kernel pack_kernel(const Stream& stream, board::CellType type) {
  const bool has_signed_zero = type.kind == Kind::floating || type.kind == Kind::bfloat;
  return stream.kernel(packing_source,
                       fmt::format("Pack<{}, {}U, {}>", cell_and_one(type),
                                   has_signed_zero ? std::uint64_t{1} << (type.bits - 1) : 0,
                                   type.kind == Kind::boolean));
}

Kernel unpack_kernel(const Stream& stream, board::CellType type) {
  return stream.kernel(packing_source, fmt::format("Unpack<{}>", cell_and_one(type)));
}

}  // namespace vivace::detail::cuda
