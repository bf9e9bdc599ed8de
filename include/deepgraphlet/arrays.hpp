// Arrays as arguments, and tables as results. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_ARRAYS_HPP
#define DEEPGRAPHLET_ARRAYS_HPP

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <iterator>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "../deepgraphlet.h"

namespace deepgraphlet {

inline constexpr std::size_t graphlet_count = DG_GRAPHLETS;

/// A borrowed array, for arguments: a contiguous container, a braced list, or a pointer and a size.
template <class T> class View {
public:
    View() = default;
    // Any pointer type, so that the list {0, 1} is not taken for NULL and a size.
    template <class U, class = std::enable_if_t<std::is_convertible_v<U *, const T *>>>
    View(U *data, std::size_t size) : data_(data), size_(size) {}
    View(const std::initializer_list<T> &list) : View(list.begin(), list.size()) {}
    template <class C, class = std::enable_if_t<std::is_convertible_v<
                           decltype(std::data(std::declval<const C &>())), const T *>>>
    View(const C &container) : View(std::data(container), std::size(container)) {}

    const T *data() const noexcept { return data_; }
    std::size_t size() const noexcept { return size_; }
    const T *begin() const noexcept { return data_; }
    const T *end() const noexcept { return data_ + size_; }

private:
    const T *data_ = nullptr;
    std::size_t size_ = 0;
};

/// A result. `table(row, column)` reads it in either layout.
template <class T> struct Table {
    std::size_t rows = 0;
    std::size_t columns = 0;
    std::vector<T> cells;
    /// Whether `cells` holds column after column, as Options::column_major() asks, or row after row.
    bool column_major = false;

    Table() = default;
    Table(std::size_t height, std::size_t width)
        : rows(height), columns(width), cells(height * width) {}
    const T &operator()(std::size_t row, std::size_t column) const {
        return cells[column_major ? column * rows + row : row * columns + column];
    }

    // These, and the two traits below, serve `auto [rows, columns, cells] = table`.
    template <std::size_t part> auto &get() & { return std::get<part>(std::tie(rows, columns, cells)); }
    template <std::size_t part> auto &get() const & { return std::get<part>(std::tie(rows, columns, cells)); }
    template <std::size_t part> auto &&get() && { return std::move(get<part>()); }
};

struct Edges {
    std::vector<std::uint32_t> sources;
    std::vector<std::uint32_t> targets;
};

} // namespace deepgraphlet

template <class T> struct std::tuple_size<deepgraphlet::Table<T>> : std::integral_constant<std::size_t, 3> {};

template <std::size_t part, class T>
struct std::tuple_element<part, deepgraphlet::Table<T>>
    : std::tuple_element<part, std::tuple<std::size_t, std::size_t, std::vector<T>>> {};

#endif // DEEPGRAPHLET_ARRAYS_HPP
