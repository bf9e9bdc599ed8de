// Errors, arrays and the calling of C. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_BASE_HPP
#define DEEPGRAPHLET_BASE_HPP

#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <iterator>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "../deepgraphlet.h"

namespace deepgraphlet {

inline constexpr std::size_t graphlet_count = DG_GRAPHLETS;

enum class Status : dg_status {
    ok = DG_OK,
    argument = DG_ERROR_ARGUMENT,
    buffer = DG_ERROR_BUFFER,
    io = DG_ERROR_IO,
    parse = DG_ERROR_PARSE,
    limit = DG_ERROR_LIMIT,
    memory = DG_ERROR_MEMORY,
    overflow = DG_ERROR_OVERFLOW,
    model = DG_ERROR_MODEL,
    runtime = DG_ERROR_RUNTIME,
    device = DG_ERROR_DEVICE,
    cancelled = DG_ERROR_CANCELLED,
    internal = DG_ERROR_INTERNAL,
};

class Error : public std::runtime_error {
public:
    Error(Status status, const char *message) : std::runtime_error(message), status_(status) {}
    Status status() const noexcept { return status_; }

private:
    Status status_;
};

/// A borrowed array, for arguments: a contiguous container, a braced list, or a pointer and a size.
template <class T> class View {
public:
    View() = default;
    // Any pointer type, so that the list {0, 1} is not taken for NULL and a size.
    template <class U> View(U *data, std::size_t size) : data_(data), size_(size) {}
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

/// A row-major result.
template <class T> struct Table {
    std::size_t rows = 0, columns = 0;
    std::vector<T> cells;

    Table() = default;
    Table(std::size_t height, std::size_t width)
        : rows(height), columns(width), cells(height * width) {}
    const T &operator()(std::size_t row, std::size_t column) const {
        return cells[row * columns + column];
    }
};

struct Edges {
    std::vector<std::uint32_t> sources, targets;
};

namespace detail {

template <class T, void (*release)(T *)> class Handle {
public:
    /// The C handle, which stays ours. NULL after a move.
    T *get() const noexcept { return owned_.get(); }

protected:
    explicit Handle(T *owned) noexcept : owned_(owned) {}

private:
    struct Release {
        void operator()(T *owned) const noexcept { release(owned); }
    };
    std::unique_ptr<T, Release> owned_;
};

// Where a callback leaves its exception. Threads may share a context, and callbacks run on
// the calling thread, so the place belongs to the thread's innermost call.
inline thread_local std::exception_ptr *thrown_in_call = nullptr;

// What C is told by a callback whose `body` returns whether to go on.
template <class Body> std::int32_t answer(Body body) noexcept {
    try {
        return body() ? 0 : 1;
    } catch (...) {
        if (thrown_in_call) *thrown_in_call = std::current_exception();
        return 1;
    }
}

template <class Function, class... Arguments> void call(Function function, Arguments... arguments) {
    std::exception_ptr thrown;
    std::exception_ptr *outer = std::exchange(thrown_in_call, &thrown);
    dg_error *raw = nullptr;
    const Status status{function(arguments..., &raw)};
    const std::unique_ptr<dg_error, void (*)(dg_error *)> error(raw, dg_error_free);
    thrown_in_call = outer;
    if (thrown) std::rethrow_exception(thrown);
    if (status != Status::ok) throw Error(status, dg_error_message(error.get()));
}

// Calls a function whose last output is a handle, which is freed if the callback has thrown.
template <class T, void (*release)(T *), class Function, class... Arguments>
T *create(Function function, Arguments... arguments) {
    T *created = nullptr;
    try {
        call(function, arguments..., &created);
    } catch (...) {
        release(created);
        throw;
    }
    return created;
}

inline void require(bool holds, const char *message) {
    if (!holds) throw Error(Status::argument, message);
}

template <class T> std::size_t edge_count(View<T> sources, View<T> targets) {
    require(sources.size() == targets.size(), "`sources` and `targets` differ in length");
    return sources.size();
}

inline std::size_t graph_count(View<std::uint32_t> node_counts, View<std::uint32_t> edge_counts) {
    require(node_counts.size() == edge_counts.size(),
            "`node_counts` and `edge_counts` differ in length");
    return node_counts.size();
}

// The result of a function that tells the length that it needs.
template <class T, class Function, class Owner> std::vector<T> fetch(Function function, Owner owner) {
    // The first call only measures. The second reports whatever else is wrong.
    std::uint64_t needed = 0;
    function(owner, nullptr, 0, &needed, nullptr);
    std::vector<T> all(needed);
    call(function, owner, all.data(), all.size(), nullptr);
    return all;
}

inline const char *c_string(const std::string &text) {
    require(text.find('\0') == std::string::npos, "a string holds a zero byte");
    return text.c_str();
}

template <class Enum> std::uint32_t number(Enum value) { return static_cast<std::uint32_t>(value); }

} // namespace detail

inline std::string_view version() noexcept { return dg_version(); }

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_BASE_HPP
