#include "tests/support/flume.h"

#include "core/files.h"

#include <QTemporaryDir>

#include <numbers>

namespace meniscus::test {

QString Flume::knobs(const QString& more) const
{
    return sized({length, cell * std::ceil((depth + freeboard) / cell - 1e-6), width()}, cell, step, more);
}

SceneLists Flume::scene(const std::vector<double>& gauges) const
{
    SceneLists lists{.liquid = {box({0, 0, 0}, {length, depth, width()})}};
    for (const double x : gauges)
        lists.probes.append(probe("g" + QByteArray::number(lists.probes.size()), "elevation", {x, 0, cell}));
    return lists;
}

QString Flume::section(const char* name, double x) const
{
    return QString(R"({"name": "%1", "kind": "discharge", %2, %3})")
        .arg(name, vectorField("min", {x, 0, 0}), vectorField("max", {x, 100, width()}));
}

QString knob(const char* key, double value)
{
    return ", " + numberField(key, value);
}

QString knob(const char* key, const QString& text)
{
    return QString(R"(, "%1": "%2")").arg(key, text);
}

QString wavesOf(const char* kind, double height, double period)
{
    return knob("waves.kind", kind) + knob("waves.height", height) + knob("waves.period", period);
}

QString channelOf(double discharge, double heldDepth)
{
    return knob("boundary.near_end", "inlet") + knob("inlet.discharge", discharge) +
           knob("boundary.far_end", "level") + knob("outlet.depth", heldDepth);
}

QString tableFile(const QByteArray& text)
{
    static const QTemporaryDir folder;
    const QString path = folder.filePath(QString::number(qHash(text)) + ".csv");
    writeFile(path, text);
    return path;
}

QString tableFile(const QString& columns, double seconds, double interval,
                  const std::function<std::vector<double>(double)>& row)
{
    QString text = "time_s," + columns;
    for (int i = 0; i <= std::ceil(seconds / interval); ++i) {
        text += '\n' + QString::number(i * interval, 'g', 12);
        for (const double value : row(i * interval))
            text += ',' + QString::number(value, 'g', 12);
    }
    return tableFile(text.toUtf8());
}

double periodOfWave(double wavelength, double depth)
{
    const double k = 2 * std::numbers::pi / wavelength;
    return 2 * std::numbers::pi / std::sqrt(kGravity * k * std::tanh(k * depth));
}

std::complex<double> harmonicOf(const Curve& curve, double period, int periods, double until)
{
    constexpr int kSamples = 64;
    std::complex<double> sum;
    for (int i = 1; i <= kSamples * periods; ++i) {
        const double time = std::min(until, curve.x.back()) - period * i / kSamples;
        sum += curve.at(time) * std::polar(2.0, -2 * std::numbers::pi * time / period);
    }
    return sum / double(kSamples * periods);
}

Trains trainsOf(std::complex<double> near, std::complex<double> far)
{
    const std::complex<double> turned = far * std::complex<double>(0, 1);
    return {std::abs(near + turned), std::abs(near - turned)};
}

} // namespace meniscus::test
