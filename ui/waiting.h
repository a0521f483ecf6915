// Long work on another thread, while the window goes on drawing behind a note.
#pragma once

#include <QString>

#include <functional>

class QWidget;

namespace meniscus {
struct Preset;
}

namespace meniscus::ui {

/// Throws what `work` throws. Returns false if the user cancels; the work then ends unheeded, so it must own
/// all that it uses. Work that takes only a moment shows nothing.
bool waitForWork(QWidget& parent, const QString& note, std::function<void()> work);

/// Checks a preset that names files in that way. Its meshes are remembered, so the Lab need not read them.
bool waitForFiles(QWidget& parent, const Preset& preset);

} // namespace meniscus::ui
