// The caller's arrays of nodes and of names, as C takes them. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_INDICES_HPP
#define DEEPGRAPHLET_INDICES_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "base.hpp"

namespace deepgraphlet {

namespace detail {

template <class T>
using IfIndex = std::enable_if_t<std::is_integral_v<T> && (sizeof(T) == 4 || sizeof(T) == 8)>;

template <class Range>
using ValueOf = std::remove_pointer_t<decltype(std::data(std::declval<const Range &>()))>;

template <class Range>
using IfStrings = std::enable_if_t<
    std::is_convertible_v<decltype(*std::begin(std::declval<const Range &>())), std::string_view>>;

template <class T> constexpr std::uint32_t type_of() {
    if (sizeof(T) == 4) return std::is_signed_v<T> ? DG_TYPE_INT32 : DG_TYPE_UINT32;
    return std::is_signed_v<T> ? DG_TYPE_INT64 : DG_TYPE_UINT64;
}

} // namespace detail

/// Borrowed nodes or offsets, for arguments: signed or unsigned integers of 32 or 64 bits, in a
/// contiguous range, in a braced list, or at a pointer.
class Indices {
public:
    Indices() = default;
    /// `stride` is the step from one value to the next: 2 for a column of pairs.
    template <class T, class = detail::IfIndex<T>>
    Indices(const T *first, std::size_t count, std::size_t stride = 1) {
        if (count > 0) array_ = {first, count, stride, detail::type_of<T>(), 0};
    }
    Indices(const std::initializer_list<std::uint32_t> &list) : Indices(list.begin(), list.size()) {}
    template <class Range, class = detail::IfIndex<detail::ValueOf<Range>>>
    Indices(const Range &range) : Indices(std::data(range), static_cast<std::size_t>(std::size(range))) {}

    /// The same values, where 1 stands for the first node or offset.
    [[nodiscard]] Indices counted_from_one() const noexcept {
        Indices from_one = *this;
        from_one.array_.base = 1;
        return from_one;
    }
    /// For a C call.
    dg_array get() const noexcept { return array_; }

private:
    // An empty array points here, because to the options NULL means all nodes or edges.
    static constexpr std::uint32_t nothing = 0;

    dg_array array_{&nothing, 0, 1, DG_TYPE_UINT32, 0};
};

/// Names of nodes, for arguments: a braced list, or any range of std::string, std::string_view or
/// C strings. It holds a copy, because C needs a zero after each.
class Names {
public:
    Names(std::initializer_list<std::string_view> list) { copy(list); }
    template <class Range, class = detail::IfStrings<Range>> Names(const Range &range) { copy(range); }
    // The pointers lead into this object's own strings.
    Names(const Names &) = delete;
    Names &operator=(const Names &) = delete;

    /// For a C call.
    dg_array get() const noexcept { return {pointers_.data(), pointers_.size(), 1, DG_TYPE_STRING, 0}; }

private:
    template <class Range> void copy(const Range &range) {
        for (const auto &name : range) {
            if constexpr (std::is_pointer_v<std::remove_reference_t<decltype(name)>>) {
                detail::require(name != nullptr, "a name is NULL");
            }
            strings_.emplace_back(std::string_view(name));
        }
        for (const std::string &name : strings_) pointers_.push_back(detail::c_string(name));
    }

    std::vector<std::string> strings_;
    std::vector<const char *> pointers_;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_INDICES_HPP
