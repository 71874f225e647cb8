// A vector that serves as scratch memory only grows, so that its values are not made again.
#pragma once

#include <cstddef>
#include <vector>

namespace pittari::inline PITTARI_VARIANT {

template <class T, class Allocator>
T* with_room(std::vector<T, Allocator>& values, std::size_t size) {
  if (values.size() < size) [[unlikely]]
    values.resize(size + size / 2);
  return values.data();
}

} // namespace pittari::inline PITTARI_VARIANT
