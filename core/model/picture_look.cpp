#include "core/model/picture_look.h"

namespace meniscus {

const KnobTable<PictureLook>& pictureKnobs()
{
    static const auto table = [] {
        KnobTable<PictureLook> t;
        t.group("Picture", Knob::Effect::Display);
        t.add(&PictureLook::background, "picture.background", "Background", PictureLook::Background::Theme)
            .choices({"theme", "white", "clear"})
            .help("white and clear take the light theme's colours. A clear background is transparent in a "
                  "PNG, and white in the window and in a video.");
        t.add(&PictureLook::timeStamp, "picture.time_stamp", "Time stamp", false)
            .help("Writes the simulated time in a corner.");
        t.add(&PictureLook::textSize, "picture.text_size", "Text size", 1)
            .limits(0.5, 5)
            .slider(0.5, 3)
            .help("Scales the legends and all other text on the picture. A figure of one column needs "
                  "2 to 3.");
        return t;
    }();
    return table;
}

const KnobTable<Measures>& measureKnobs()
{
    static const auto table = [] {
        KnobTable<Measures> t;
        t.group("Picture", Knob::Effect::Display);
        t.add(&Measures::scaleBar, "picture.scale_bar", "Scale bar", false)
            .help("Draws a bar of a round length. In perspective it is true at the middle of the scene.");

        t.group("Ruler", Knob::Effect::Display);
        const auto ofRuler = [](KnobBuilder knob) {
            return knob.unit("m").limits(-1e6, 1e6).slider(0, 2).inactiveWhen(kRulerShown, false,
                                                                              "The ruler is not shown.");
        };
        t.add(&Measures::ruler, kRulerShown, "Ruler", false)
            .help("Shows a line with its length. The profile is taken along it.");
        ofRuler(t.add(&Measures::rulerFrom, kRulerEnds[0], "From", {0, 0, 0}))
            .help("Where the ruler starts. While both ends are the same, it stands upright in the middle.");
        ofRuler(t.add(&Measures::rulerTo, kRulerEnds[1], "To", {0, 0, 0})).help("Where the ruler ends.");
        return t;
    }();
    return table;
}

} // namespace meniscus
