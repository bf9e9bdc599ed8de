// Errors, notes and warnings. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_MESSAGES_HPP
#define DEEPGRAPHLET_MESSAGES_HPP

#include <cstddef>
#include <cstdint>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "../deepgraphlet.h"

namespace deepgraphlet {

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


/// What a Notice is about. Later releases may add kinds.
enum class NoticeKind : std::uint32_t {
    assumed = DG_NOTICE_ASSUMED,
    dropped = DG_NOTICE_DROPPED,
    simplified = DG_NOTICE_SIMPLIFIED,
    unused_option = DG_NOTICE_UNUSED_OPTION,
    no_model = DG_NOTICE_NO_MODEL,
    no_checkpoint = DG_NOTICE_NO_CHECKPOINT,
    resumed = DG_NOTICE_RESUMED,
    unseen = DG_NOTICE_UNSEEN,
    doubtful = DG_NOTICE_DOUBTFUL,
    wrong_extension = DG_NOTICE_WRONG_EXTENSION,
    forecast = DG_NOTICE_FORECAST,
};

/// A note on what a call assumed, dropped or ignored, or a warning that its result may not be what
/// was meant.
struct Notice {
    NoticeKind kind;
    bool is_warning;
    /// With any file and line.
    std::string text;
    /// The file that it is about, or empty.
    std::string file;
    /// The line of that file, counted from 1, or 0.
    std::uint64_t line;
};

namespace detail {

inline std::string or_empty(const char *text) { return text ? text : ""; }

// For example, Options::method(Method::sample). An empty `value` means none in particular.
inline std::string spell_option(const std::string &option, const std::string &value) {
    if (option == "wide") return "the call whose name ends in `_wide`, such as Graph::count_wide";
    std::string setter = "Options::" + option;
    if (option == "columns") setter = "Options::edge_columns";
    if (option == "standard_errors") setter = "Options::errors";
    if (value.empty()) return setter;
    if (option == "format") return setter + "(\"" + value + "\")";
    if (option == "columns") {
        const std::size_t comma = value.find(',');
        return setter + "(\"" + value.substr(0, comma) + "\", \"" + value.substr(comma + 1) + "\")";
    }
    if (option == "method") return setter + "(Method::" + (value == "auto" ? "automatic" : value) + ")";
    if (option == "device") return setter + "(Device::" + value + ")";
    if (option == "partitioner") return setter + "(Partitioner::" + value + ")";
    return setter + "(" + value + ")";
}

// The options that some messages name, as C spells them and as C++ does.
class Spellings {
public:
    void learn(const dg_message *message) {
        const char *option = nullptr;
        const char *value = nullptr;
        std::uint64_t index = 0;
        while (const char *in_c = dg_message_part(message, index++, &option, &value)) {
            if (option) known_.push_back({in_c, spell_option(option, or_empty(value))});
        }
    }

    // Gives a text of the library's, made of those messages, with options as a C++ caller types them.
    std::string apply(std::string text) const {
        for (const Spelling &option : known_) {
            std::size_t at = text.find(option.in_c);
            while (at != std::string::npos) {
                text.replace(at, option.in_c.size(), option.in_cpp);
                at = text.find(option.in_c, at + option.in_cpp.size());
            }
        }
        return text;
    }

private:
    struct Spelling {
        std::string in_c;
        std::string in_cpp;
    };
    std::vector<Spelling> known_;
};

// What a call was told, and the spellings for any text that is made of it.
struct NoticeLog {
    std::vector<Notice> notices;
    Spellings spellings;

    const Notice &add(std::uint32_t kind, std::uint32_t is_warning, const dg_message *message) {
        spellings.learn(message);
        notices.push_back({NoticeKind{kind}, is_warning != 0, spellings.apply(dg_message_text(message)),
                           or_empty(dg_message_file(message)), dg_message_line(message)});
        return notices.back();
    }
};

} // namespace detail

/// Why a call failed. A detail that does not apply is empty or 0.
class Error : public std::runtime_error {
public:
    Error(Status status, const char *message) : std::runtime_error(message), status_(status) {}
    /// A copy of the error from a C call.
    explicit Error(const dg_error &error)
        : std::runtime_error(text_of(&error)), status_(Status{dg_error_status(&error)}),
          file_(std::make_shared<std::string>(detail::or_empty(dg_error_file(&error)))),
          line_(dg_error_line(&error)), os_error_(dg_error_errno(&error)),
          needed_(dg_error_needed(&error)), allowed_(dg_error_allowed(&error)) {}

    Status status() const noexcept { return status_; }
    std::string file() const { return file_ ? *file_ : std::string(); }
    /// The line of that file, counted from 1.
    std::uint64_t line() const noexcept { return line_; }
    /// The errno, where the system refused something.
    int os_error() const noexcept { return os_error_; }
    /// The bytes of memory budget or of disk that would have been enough.
    std::uint64_t needed() const noexcept { return needed_; }
    /// The bytes that there were.
    std::uint64_t allowed() const noexcept { return allowed_; }

private:
    static std::string text_of(const dg_error *error) {
        detail::Spellings spellings;
        spellings.learn(dg_error_details(error));
        return spellings.apply(dg_error_message(error));
    }

    Status status_;
    // Shared, so that copying an exception cannot throw.
    std::shared_ptr<const std::string> file_;
    std::uint64_t line_ = 0;
    int os_error_ = 0;
    std::uint64_t needed_ = 0;
    std::uint64_t allowed_ = 0;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_MESSAGES_HPP
