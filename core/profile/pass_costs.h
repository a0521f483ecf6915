// What each named pass of a step or a frame has cost.
#pragma once

#include <QElapsedTimer>
#include <QString>

#include <algorithm>
#include <vector>

namespace meniscus {

enum class Processor { Cpu, Gpu };

struct Pass
{
    QString name;
    Processor processor = Processor::Cpu;

    bool operator==(const Pass&) const = default;
};

struct PassCost
{
    Pass pass;
    double ms = 0;
};

/// Passes stand in the order in which they first ran.
class PassCosts
{
public:
    void add(const Pass& pass, double ms)
    {
        const auto found = std::ranges::find(m_costs, pass, &PassCost::pass);
        if (found == m_costs.end())
            m_costs.push_back({pass, ms});
        else
            found->ms += ms;
    }

    void add(const PassCosts& other)
    {
        for (const PassCost& cost : other.list())
            add(cost.pass, cost.ms);
    }

    /// Runs `work` as the CPU pass `name`.
    template <typename Work>
    void time(const char* name, const Work& work)
    {
        QElapsedTimer timer;
        timer.start();
        work();
        add({name, Processor::Cpu}, double(timer.nsecsElapsed()) / 1e6);
    }

    /// Zero for a pass that has not run.
    double ms(const QString& name) const
    {
        const auto found =
            std::ranges::find(m_costs, name, [](const PassCost& cost) { return cost.pass.name; });
        return found == m_costs.end() ? 0 : found->ms;
    }

    const std::vector<PassCost>& list() const { return m_costs; }

private:
    std::vector<PassCost> m_costs;
};

inline double elapsedMs(const QElapsedTimer& timer)
{
    return double(timer.nsecsElapsed()) / 1e6;
}

} // namespace meniscus
