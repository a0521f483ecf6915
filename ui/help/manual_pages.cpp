#include "ui/help/manual_pages.h"

#include <QDir>
#include <QRegularExpression>

namespace meniscus::ui {
namespace {

ManualPage readPage(const QString& path)
{
    QFile file(":/manual/" + path);
    QString text = file.open(QFile::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    if (const QString name = path.section('/', -1); name.endsWith(".py"))
        return {manualUrl(path), name, "# " + name + "\n\n```python\n" + text + "```\n"};
    // Qt's Markdown loses its way in HTML.
    static const QRegularExpression picture(R"re(<img src="([^"]+)"[^>]*>\n?)re");
    static const QRegularExpression paragraph(R"((?m)^</?p>$)");
    static const QRegularExpression comment(R"((?s)<!--.*?-->)");
    static const QRegularExpression title(R"((?m)^# (.+))");
    text.replace(paragraph, "\n").replace(picture, R"(![picture](\1) )").remove(comment);
    return {manualUrl(path), title.match(text).captured(1).remove('`'), text};
}

} // namespace

QUrl manualUrl(const QString& path)
{
    return {"qrc:/manual/" + path};
}

QList<ManualPage> manualPages()
{
    QList<ManualPage> pages{readPage("README.md")};
    QStringList names = QDir(":/manual/docs").entryList({"*.md"});
    const QString& readme = pages.front().markdown;
    std::ranges::stable_sort(names, {}, [&](const QString& name) {
        return size_t(readme.lastIndexOf("(docs/" + name + ')')); // -1 comes last
    });
    for (const QString& name : std::as_const(names))
        pages.append(readPage("docs/" + name));
    for (const QString& name : QDir(":/manual/docs/examples").entryList())
        pages.append(readPage("docs/examples/" + name));
    return pages;
}

QString anchorOfHeading(const QString& heading)
{
    static const QRegularExpression dropped(R"([^\p{L}\d _-])");
    return heading.toLower().remove(dropped).replace(' ', '-');
}

} // namespace meniscus::ui
