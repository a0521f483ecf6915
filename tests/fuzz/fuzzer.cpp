// libFuzzer's entry points. It leaves the options that start with two dashes to us:
//   --reader=NAME     the reader to fuzz
//   --seed-into=DIR   writes its seeds there first
#include "core/error.h"
#include "core/files.h"
#include "tests/fuzz/reader.h"

#include <QMap>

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
    const QMap<QString, Reader> readers{{"preset", presetReader()}, {"png", pngReader()},
                                        {"stl", stlReader()},       {"obj", objReader()},
                                        {"csv", csvReader()},       {"checkpoint", checkpointReader()}};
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

} // namespace
} // namespace meniscus::fuzz

// NOLINTBEGIN(readability-identifier-naming)
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv)
{
    meniscus::fuzz::choose({*argv, *argv + *argc});
    return 0;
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
