// How an estimate was made. Include <deepgraphlet.hpp>.

#ifndef DEEPGRAPHLET_REPORT_HPP
#define DEEPGRAPHLET_REPORT_HPP

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "options.hpp"

namespace deepgraphlet {

struct Plan {
    Method method;
    std::uint32_t exact_up_to;
    std::uint32_t samples;
};

/// The measured KL(true || estimate), and an interval for it.
struct Audit {
    double divergence;
    double low;
    double high;
};

/// A value for the cells that an audit could judge, and an interval for the whole table.
struct Measured {
    double value;
    double low;
    double high;
};

/// The measured error of the counts: of the orbits with Options::orbits(), else of the graphlets.
struct CountAudit {
    Measured miss_rate;
    Measured log_error;
    /// For each column, the share of its cells that the audit could judge.
    std::vector<double> judged;
};

/// What a plan would take.
struct Forecast {
    /// The bytes of the memory budget, on one thread.
    std::uint64_t memory;
    /// The most that each further thread adds.
    std::uint64_t memory_per_thread;
    /// Of one CPU core, as an order of magnitude.
    double cpu_seconds;
};

namespace detail {
struct Comparing;
}

class Report : public detail::Handle<dg_report, dg_report_free> {
public:
    Plan plan() const {
        Plan found{};
        std::uint32_t method = 0;
        detail::call(dg_report_plan, get(), &method, &found.exact_up_to, &found.samples);
        found.method = Method{method};
        return found;
    }
    /// Why the plan was chosen, in words for a person.
    std::string reason() const { return dg_report_reason(get()); }
    /// Needs Options::audit().
    Audit audit() const {
        Audit found{};
        detail::call(dg_report_audit, get(), &found.divergence, &found.low, &found.high);
        return found;
    }
    /// Empty without Options::audit(), or if the model gives no counts.
    std::optional<CountAudit> count_audit() const {
        CountAudit found{};
        found.judged.resize(DG_GRAPHLETS);
        const dg_status status = dg_report_judged(get(), found.judged.data(), found.judged.size(), nullptr);
        if (status == DG_ERROR_ARGUMENT) return std::nullopt;
        if (status == DG_ERROR_BUFFER) { // The audit is of orbits.
            found.judged.resize(DG_NODE_ORBITS);
            detail::call(dg_report_judged, get(), found.judged.data(), found.judged.size());
        }
        found.miss_rate = measured(dg_report_miss_rate);
        found.log_error = measured(dg_report_log_error);
        return found;
    }
    /// Needs Options::explain().
    Forecast forecast() const {
        Forecast found{};
        detail::call(dg_report_forecast, get(), &found.memory, &found.memory_per_thread,
                     &found.cpu_seconds);
        return found;
    }
    std::string summary() const { return dg_report_summary(get()); }

private:
    friend class Graph;
    friend class Estimator;
    friend class Queries;
    friend struct detail::Comparing;
    explicit Report(dg_report *owned) : Handle(owned) {}

    template <class Function> Measured measured(Function function) const {
        Measured found{};
        detail::call(function, get(), &found.value, &found.low, &found.high);
        return found;
    }
};

/// An HTML report, with the plan and the audit of its frequencies.
struct Page {
    std::string html;
    Report report;
};

} // namespace deepgraphlet

#endif // DEEPGRAPHLET_REPORT_HPP
