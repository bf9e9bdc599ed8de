// Tables that are handed over a batch of rows at a time. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_STREAM_HPP
#define DEEPGRAPHLET_STREAM_HPP

#include <cstddef>
#include <cstdint>
#include <functional>
#include <utility>

#include "options.hpp"

namespace deepgraphlet {

/// Given the frequencies from row `first` on. It cancels and throws as Progress does.
using RowsCallback = std::function<bool(std::uint64_t first, Table<float> frequencies)>;
/// The same for estimated counts.
using EstimatedCountsCallback = std::function<bool(std::uint64_t first, Table<double> counts)>;
/// The same for exact counts.
using CountsCallback = std::function<bool(std::uint64_t first, Table<std::uint64_t> counts)>;
using WideCountsCallback = std::function<bool(std::uint64_t first, Table<dg_uint128> counts)>;

namespace detail {

// The user data of a C stream, whose callback is `forward`.
template <class T> class Stream {
public:
    using Callback = std::function<bool(std::uint64_t, Table<T>)>;

    Stream(Callback callback, std::size_t columns, const Options &options)
        : callback_(std::move(callback)), columns_(columns) {
        require(callback_ != nullptr, "`callback` is empty");
        require(!Wanted{options}.file(), "a stream cannot take Options::output");
    }

    static std::int32_t forward(void *user_data, std::uint64_t first, std::uint64_t count,
                                const T *cells) noexcept {
        const Stream &stream = *static_cast<Stream *>(user_data);
        return answer([&] {
            Table<T> rows(count, stream.columns_);
            rows.cells.assign(cells, cells + count * stream.columns_);
            return stream.callback_(first, std::move(rows));
        });
    }

private:
    Callback callback_;
    std::size_t columns_;
};

template <class T> Stream<T> estimate_stream(typename Stream<T>::Callback callback, const Options &options) {
    const Wanted wanted{options};
    require(!wanted.errors(), "a stream has no standard errors");
    return Stream<T>(std::move(callback), wanted.estimate_columns(), options);
}

} // namespace detail

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_STREAM_HPP
