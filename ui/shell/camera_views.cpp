#include "ui/shell/camera_views.h"

#include "core/lab/lab.h"
#include "core/model/camera.h"
#include "ui/theme.h"
#include "ui/viewport/orbit_control.h"

#include <QActionGroup>
#include <QMenu>

namespace meniscus::ui {
namespace {

struct Viewpoint
{
    const char* label;
    const char* key;
    double yaw;
    double pitch;
};

constexpr Viewpoint kViewpoints[] = {
    {"From the Fr&ont", "Alt+1", 0, 0}, {"From the Si&de", "Alt+2", 90, 0}, {"From &Above", "Alt+3", 0, 90}};

} // namespace

QAction* offerCameraViews(QMenu& menu, Lab& lab)
{
    const auto lookFrom = [&lab](double yaw, double pitch) {
        lab.setKnobs(cameraValues({.yaw = yaw, .pitch = pitch, .zoom = 1, .pan = {0, 0}}));
    };
    auto* group = new QActionGroup(&menu);
    QAction* frame = group->addAction(
        menu.addAction(themedIcon("frame"), "&Frame All", Qt::Key_Home, &lab, [&lab, lookFrom] {
            const Camera camera = cameraKnobs().read(lab.preset().knobs);
            lookFrom(camera.yaw, camera.pitch);
        }));
    frame->setToolTip("Fit the whole scene in the view (Home)");
    for (const Viewpoint& view : kViewpoints)
        group->addAction(menu.addAction(view.label, QKeySequence(view.key), &lab,
                                        [lookFrom, view] { lookFrom(view.yaw, view.pitch); }));
    group->addAction(
        menu.addAction("The Preset's &Camera", QKeySequence("Ctrl+0"), &lab, [&lab] { resetCamera(lab); }));
    menu.addSeparator();

    const auto follow = [&lab, group] { group->setVisible(hasCamera(lab.preset().knobs)); };
    QObject::connect(&lab, &Lab::presetReplaced, group, follow);
    follow();
    return frame;
}

} // namespace meniscus::ui
