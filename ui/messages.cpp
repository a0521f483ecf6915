#include "ui/messages.h"

#include "core/model/item_kind.h"
#include "ui/scene/scene_selection.h"

#include <QFileInfo>
#include <QRegularExpression>

namespace meniscus::ui {
namespace {

/// Words a message from left to right, since a field is known only by the item that was named before it.
class Rewording
{
public:
    explicit Rewording(const Preset& preset) : m_preset(preset) {}

    QString ofItem(const QString& key, const QString& index, const QString& name)
    {
        const SceneEditor* editor = m_preset.type->sceneEditor;
        const auto list = std::ranges::find(m_preset.type->scene, key, &ItemList::key);
        if (!editor || list == m_preset.type->scene.end())
            return {};
        if (index.isEmpty())
            return editor->look(key).label;
        m_list = &*list;
        m_item = {key, index.toLongLong()};
        const QString own = name.isEmpty() ? toText(item().value("name", QString())) : name;
        return own.isEmpty() ? itemTitle(m_preset, m_item) : editor->look(key).itemLabel + " “" + own + "”";
    }

    QString ofQuoted(const QString& key) const
    {
        if (!m_list || item().isEmpty() || item().value("name") == Value(key))
            return {};
        const std::vector<Knob>& fields = kindOf(item(), *m_list).fields;
        const auto field = std::ranges::find(fields, key, &Knob::key);
        return field == fields.end() ? QString() : "“" + field->label + "”";
    }

    QString ofKnob(const QString& key) const
    {
        const auto knob = std::ranges::find(m_preset.type->knobs, key, &Knob::key);
        return knob == m_preset.type->knobs.end() ? QString() : knob->group + " › " + knob->label;
    }

private:
    Values item() const { return m_item.in(m_preset.scene); }

    const Preset& m_preset;
    const ItemList* m_list = nullptr;
    ItemRef m_item;
};

bool isAboutAFile(const QString& message)
{
    const QString place = message.section(": ", 0, 0);
    return place.contains('/') && QFileInfo(place).isFile();
}

} // namespace

QString inFormWords(const QString& message, const Preset& preset)
{
    // Quoted text is the user's unless it is a field's key. So are paths, and the words of a command.
    static const QRegularExpression token(
        R"re((?<![\w./\\-])scene\.(?<list>\w+)(?:\[(?<index>\d+)\](?: \("(?<name>.*?)"\))?)?(?![\w=]|\.\w))re"
        R"re(|"(?<quoted>[^"]*)"|“[^”]*”)re"
        R"re(|(?<![\w./\\-])(?<knob>[a-z_]+\.[a-z_]+|^[a-z_]+(?=: ))(?![\w=/\\-]|\.\w))re");
    if (isAboutAFile(message))
        return message;
    Rewording words(preset);
    QString text;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : token.globalMatch(message)) {
        const QString worded =
            match.hasCaptured("list")
                ? words.ofItem(match.captured("list"), match.captured("index"), match.captured("name"))
            : match.hasCaptured("quoted") ? words.ofQuoted(match.captured("quoted"))
                                          : words.ofKnob(match.captured("knob"));
        if (worded.isEmpty())
            continue;
        text += message.sliced(done, match.capturedStart() - done) + worded;
        done = match.capturedEnd();
    }
    // A vector has a field for each number.
    static const QRegularExpression brackets(R"(Use a list of (\d) numbers in brackets)");
    return (text + message.sliced(done)).replace(brackets, R"(Use \1 numbers)");
}

Messages::Messages(const Lab& lab, QObject* parent) : QObject(parent), m_lab(lab)
{
    connect(&lab, &Lab::reported, this, &Messages::pass);
    connect(&lab, &Lab::started, this, &Messages::followStart);
    connect(&lab, &Lab::loaded, this, [this] {
        // A run that has started within the loading has warned already.
        Warned& warned = m_warned[m_lab.preset().type];
        warned.atLastStart.clear();
        if (m_lab.current().run.isStarting)
            warned.atThisStart.clear();
    });
}

void Messages::followStart()
{
    // A run that goes on from a kept state warns of nothing, though the reasons stand.
    if (Warned& warned = m_warned[m_lab.preset().type]; m_lab.current().run.steps == 0)
        warned.atLastStart = std::exchange(warned.atThisStart, {});
    m_isStarting = true;
    QTimer::singleShot(0, this, [this] { m_isStarting = false; });
}

void Messages::pass(Lab::Severity severity, const QString& message)
{
    const QString text = inFormWords(message, m_lab.preset());
    if (m_isStarting && severity == Lab::Severity::Warning) {
        Warned& warned = m_warned[m_lab.preset().type];
        const bool isKnown = warned.atLastStart.contains(text) || warned.atThisStart.contains(text);
        warned.atThisStart.insert(text);
        if (isKnown)
            return;
    }
    emit shown(severity, text);
}

} // namespace meniscus::ui
