// messages: the tests of notes, warnings, errors and explanations in deepgraphlet.hpp.
#include "check.hpp"

#include <cerrno>
#include <fstream>
#include <map>
#include <mutex>
#include <thread>

using namespace deepgraphlet;

// Whether `text` has `part` in it, and no other language's names.
static bool says(const std::string &text, const char *part) {
    const auto has = [&](const char *word) { return text.find(word) != std::string::npos; };
    return has(part) && !has("dg_") && !has("--");
}

template <class Input> static void check_doubtful_header(const Input &input) {
    const Notice warning = input.notices().at(0);
    assert(warning.kind == NoticeKind::doubtful && warning.is_warning);
    assert(warning.file == "edges.txt" && warning.line == 0);
    assert(says(warning.text, "use Options::format(\"header\")"));
    assert(input.warnings() == warning.text && says(input.notes(), warning.text.c_str()));
}

static void reading() {
    std::ofstream("edges.txt") << "ann bob\na b\nb c\nb a\n";
    const auto graph = Graph::read("edges.txt");
    check_doubtful_header(graph);
    check_doubtful_header(Collection::read("edges.txt"));
    const Notice note = graph.notices().at(1);
    assert(note.kind == NoticeKind::simplified && !note.is_warning && note.file.empty());
    assert(note.text == "1 repeated edge dropped" && paw().notices().empty());

    std::vector<std::uint64_t> warned_lines;
    Context context;
    context.notices([&](const Notice &notice) {
        if (notice.is_warning) warned_lines.push_back(notice.line);
    });
    const auto sized = Graph::from_bytes("% a comment\n3 5\n0 1\n1 2\n", "", Options().format("header"), context);
    assert(sized.edge_count() == 2 && warned_lines == std::vector<std::uint64_t>{2});
    assert(Graph::from_bytes("a binds b c\n", "proteins.sif").edge_count() == 2);
}

static void threads_get_their_own_notes() {
    std::mutex mutex;
    std::map<std::thread::id, std::string> told;
    Context original;
    original.notices([&](const Notice &notice) {
        assert(notice.kind == NoticeKind::unused_option);
        const std::lock_guard<std::mutex> lock(mutex);
        told[std::this_thread::get_id()] += notice.text;
    });
    const Context shared = std::move(original);
    const auto graph = paw();
    std::thread other([&] { graph.count(Count::orbits, Options().seed(7), shared); });
    const auto other_id = other.get_id();
    graph.estimate(Options().induced(false), shared);
    other.join();
    assert(told[other_id] == "Options::seed ignored: counting does not use it");
    assert(told[std::this_thread::get_id()] == "Options::induced ignored: estimating does not use it");

    told.clear();
    graph.estimate_counts({}, shared);
    graph.count(Count::orbits, {}, shared);
    graph.tuples({}, shared);
    graph.similar({0}, 1, {}, shared);
    graph.html_report("paw", {}, shared);
    assert(told.empty());
}

// The library finishes these calls, so their results must be freed.
static void throwing_from_a_notice() {
    Context context;
    context.notices([](const Notice &) { throw Error(Status::internal, "mine"); });
    FAILS(internal, Graph::from_edges(1, {0}, {0}, context));
    FAILS(internal, paw().html_report("paw", Options().order(3), context));
    assert(Graph::from_edges(1, {0}, {0}, context.notices(nullptr)).notices().size() == 1);
}

static void spellings() {
    assert(says(ERROR_OF(Graph::from_bytes("a b c\nb c a\n")).what(), "Options::edge_columns(\"1\", \"3\")"));
    assert(says(ERROR_OF(Graph::from_bytes("a pp b\n")).what(), "Options::format(\"sif\")"));
    assert(says(ERROR_OF(Options().order(7)).what(), "Options::order must be from 3 to 6"));
    assert(says(ERROR_OF(paw().estimate(Options().method(Method::model).errors())).what(),
                "Options::method(Method::sample)"));
    assert(says(ERROR_OF(Collection::from_edges({1}, {1}, {0}, {0}).compress()).what(),
                "Options::structure_only(true)"));
    assert(says(ERROR_OF(Graph::from_bytes("a b\n").ids()).what(), "Graph::name"));

    Options to_file;
    to_file.output("refused.tsv");
    const auto ignore = [](auto, auto) { return true; };
    assert(says(ERROR_OF(paw().estimate_stream(ignore, to_file)).what(), "Options::output"));
    assert(says(ERROR_OF(paw().count_stream(ignore, Count::orbits, to_file)).what(), "Options::output"));
    assert(says(ERROR_OF(count_batch({2}, {1}, {0}, {1}, Count::orbits, to_file)).what(), "Options::output"));
}

static void details() {
    static_assert(std::is_nothrow_copy_constructible_v<Error>);
    const Error malformed = ERROR_OF(Graph::from_bytes("0 1\n1 2\n3\n", "short.txt"));
    assert(malformed.status() == Status::parse && malformed.file() == "short.txt");
    assert(malformed.line() == 3 && malformed.os_error() == 0 && malformed.needed() == 0);
    const Error missing = ERROR_OF(Graph::read("absent"));
    assert(missing.status() == Status::io && missing.file() == "absent" && missing.os_error() == ENOENT);
    const Error too_large = ERROR_OF(paw().count(Count::orbits, {}, Context().memory_budget(100)));
    assert(too_large.status() == Status::memory && too_large.allowed() == 100 && too_large.needed() > 100);
}

static void explanations() {
    Options options;
    options.exact_up_to(3).errors();
    const auto ran = paw().estimate(options);
    const auto planned = paw().estimate(options.explain().output("explained.tsv"));
    assert(planned.values.cells.empty() && planned.errors.cells.empty() && !std::ifstream("explained.tsv"));
    assert(planned.report.plan().method == Method::sample);
    assert(planned.report.plan().samples == ran.report.plan().samples);
    assert(says(planned.report.summary(), ("reason: " + ran.report.reason() + "\n").c_str()));
    FAILS(argument, ran.report.forecast());

    // The forecast is a budget that will do.
    const Forecast forecast = paw().estimate(options.output(std::nullopt)).report.forecast();
    assert(forecast.cpu_seconds > 0 && forecast.memory_per_thread > 0);
    options.explain(false);
    assert(paw().estimate(options, Context().memory_budget(forecast.memory)).values.cells == ran.values.cells);
    FAILS(memory, paw().estimate(options, Context().memory_budget(forecast.memory / 2)));
}

int main() {
    reading();
    threads_get_their_own_notes();
    throwing_from_a_notice();
    spellings();
    details();
    explanations();
}
