// libFuzzer's entry points. It leaves the options that start with two dashes to us:
//   --reader=NAME     the reader to fuzz
//   --seed-into=DIR   writes its seeds there first
#include "core/error.h"
#include "core/files.h"
#include "tests/fuzz/reader.h"

#include <QMap>
#include <QRegularExpression>

#include <algorithm>
#include <random>

namespace meniscus::fuzz {
namespace {

Reader chosen{};

QString optionIn(const QStringList& arguments, const QString& start)
{
    for (const QString& argument : arguments)
        if (argument.startsWith(start))
            return argument.sliced(start.size());
    return {};
}

void choose(const QStringList& arguments)
{
    const QMap<QString, Reader> readers{{"preset", presetReader()},
                                        {"stl", stlReader()},
                                        {"obj", objReader()},
                                        {"csv", csvReader()},
                                        {"checkpoint", checkpointReader()}};
    chosen = readers.value(optionIn(arguments, "--reader="));
    if (!chosen.read)
        qFatal("Give --reader= one of: %s.", qPrintable(readers.keys().join(", ")));

    const QString folder = optionIn(arguments, "--seed-into=");
    if (folder.isEmpty())
        return;
    for (int number = 0; const QByteArray& seed : chosen.seeds()) {
        chosen.read(seed); // a seed that is refused reaches nothing, so that ends the run
        writeFile(QString("%1/seed-%2").arg(folder).arg(++number), seed);
    }
}

/// Changing single bytes seldom makes a number extreme and leaves the text around it whole.
QByteArray withAnExtremeNumber(QByteArray text, std::minstd_rand& random)
{
    static const QRegularExpression number(R"(-?\d[\d.]*(e-?\d+)?)");
    static const QByteArrayList extremes =
        QByteArray(
            "0 -0 -1 1e-9 1e-44 1e-160 1e-200 5e-324 1e4 1e6 -1e6 3e38 -3e38 1e308 2147483648 -2147483648")
            .split(' ');
    QList<QRegularExpressionMatch> matches;
    for (const QRegularExpressionMatch& match : number.globalMatch(QString::fromLatin1(text)))
        matches.append(match);
    if (matches.isEmpty())
        return text;
    const QRegularExpressionMatch& match = matches[random() % matches.size()];
    return text.replace(match.capturedStart(), match.capturedLength(), extremes[random() % extremes.size()]);
}

} // namespace
} // namespace meniscus::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    meniscus::fuzz::choose({*argv, *argv + *argc});
    return 0;
}

extern "C" size_t LLVMFuzzerMutate(char* data, size_t size, size_t maxSize);

extern "C" size_t LLVMFuzzerCustomMutator(char* data, size_t size, size_t maxSize, unsigned seed)
{
    std::minstd_rand random(seed);
    if (random() % 3 != 0)
        return LLVMFuzzerMutate(data, size, maxSize);
    const QByteArray text =
        meniscus::fuzz::withAnExtremeNumber({data, qsizetype(size)}, random).left(qsizetype(maxSize));
    std::ranges::copy(text, data);
    return text.size();
}

extern "C" int LLVMFuzzerTestOneInput(const char* data, size_t size)
{
    try {
        // Not a copy, whose final zero would hide a read of one byte too many.
        meniscus::fuzz::chosen.read(QByteArray::fromRawData(data, qsizetype(size)));
    } catch (const meniscus::Error& error) {
        meniscus::fuzz::require(!error.message().isEmpty(), "a refusal has a message");
    }
    return 0;
}
// NOLINTEND(readability-identifier-naming)
