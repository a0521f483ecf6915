// The knobs that change only the picture.
#include "core/glass/glass_settings.h"

namespace meniscus::glass {
namespace {

void addShape(KnobTable<Optics>& t)
{
    t.group("Trails", Knob::Effect::Display);
    t.add(&Optics::trailLength, "trail.length", "Length", 100)
        .unit("steps")
        .limits(0, 1000)
        .slider(0, 200)
        .help("The tail's blob lies this many steps' travel behind its droplet.");
    t.add(&Optics::trailReach, "trail.reach", "Longest tail", 2.4)
        .unit("radii")
        .limits(0.1, 10)
        .slider(0.5, 5)
        .help("The length that a tail approaches at high speed.");
    t.add(&Optics::trailSize, "trail.size", "Size", 0.5)
        .limits(0, 1)
        .help("The radius of the tail's blob, as a share of its droplet's. 0 draws no tails.");

    t.group("Field", Knob::Effect::Display);
    t.add(&Optics::threshold, "field.threshold", "Threshold", 1)
        .limits(0.05, 20)
        .logSlider(0.4, 4)
        .help("There is glass where the field is at least this. Lower values swell and join the droplets.");
    t.add(&Optics::softening, "field.softening", "Softening", 1e-5)
        .unit("heights²")
        .limits(1e-8, 1e-2)
        .logSlider(1e-7, 1e-3)
        .help("Added to each squared distance, which keeps the field finite at a centre.");
    t.add(&Optics::exact, "field.exact", "Full sum", false)
        .help("Sums every blob at every pixel. It looks the same and is slower: use it as a reference.");
}

void addLens(KnobTable<Optics>& t)
{
    t.group("Lens", Knob::Effect::Display);
    t.add(&Optics::lensStrength, "lens.strength", "Strength", 0.035)
        .limits(-0.5, 0.5)
        .slider(-0.1, 0.15)
        .help(
            "Scales the backdrop's shift, in texture coordinates. Below 0 the glass shrinks what it covers.");
    t.add(&Optics::lensCurve, "lens.curve", "Curvature", 6)
        .limits(0, 200)
        .logSlider(1, 60)
        .help("How fast the shift grows away from a centre. Small droplets need more.");
    t.add(&Optics::lensFloor, "lens.weight_floor", "Weight floor", 0.001)
        .limits(1e-6, 1)
        .logSlider(1e-4, 1)
        .help("Added to the weight of the pull, so that the lens fades far from any centre.");
    t.add(&Optics::bevel, "lens.bevel", "Bevel", 0.35)
        .limits(0.01, 1)
        .help("The shift fades in from the edge over this share of a droplet's radius.");
    t.add(&Optics::aberration, "lens.aberration", "Colour fringes", 0.0018)
        .limits(0, 0.1)
        .slider(0, 0.01)
        .help("How far red and blue part at the edge, in texture coordinates.");
}

void addSurface(KnobTable<Optics>& t)
{
    t.group("Surface", Knob::Effect::Display);
    t.add(&Optics::tint, "glass.tint", "Tint", {0xcfe8ff}).help("The colour of the glass.");
    t.add(&Optics::tintAmount, "glass.tint_amount", "Depth of tint", 0.35)
        .limits(0, 1)
        .help("0 is clear glass.");
    t.add(&Optics::lightAngle, "glass.light_angle", "Light from", -35)
        .unit("°")
        .limits(-180, 180)
        .help("The direction of the light, clockwise from the top.");
    t.add(&Optics::highlight, "glass.highlight", "Highlight", 0.9)
        .limits(0, 2)
        .help("The brightness of the light's reflection.");
    t.add(&Optics::shininess, "glass.shininess", "Shininess", 140)
        .limits(1, 2000)
        .logSlider(10, 600)
        .help("The Blinn-Phong exponent. Higher values make the highlight smaller.");
    t.add(&Optics::fresnel, "glass.fresnel", "Fresnel glow", 0.7)
        .limits(0, 2)
        .help("The glow where the surface turns away from the eye.");
    t.add(&Optics::shade, "glass.shade", "Edge shade", 0.4)
        .limits(0, 1)
        .help("Darkens the steep edge, which outlines the glass on a pale backdrop.");
    t.add(&Optics::rim, "glass.rim", "Rim", 0.8).limits(0, 1).help("The brightness of the white rim.");
    t.add(&Optics::rimWidth, "glass.rim_width", "Rim width", 0.0022)
        .unit("heights")
        .limits(1e-4, 0.05)
        .logSlider(5e-4, 0.01)
        .help("The width of the white rim.");
}

void addHeadline(KnobTable<Artwork>& t)
{
    t.group("Headline", Knob::Effect::Display);
    t.add(&Artwork::text, "headline.text", "Text", "Liquid Glass")
        .help("Any text. It wraps at spaces, and shrinks to fit the picture.");
    t.add(&Artwork::caption, "headline.caption", "Caption", "").help("A small line under the headline.");
    t.add(&Artwork::font, "headline.font", "Font", "sans-serif")
        .help("A font family, or serif, sans-serif or monospace. Other fonts stand in for what it lacks.");
    t.add(&Artwork::bold, "headline.bold", "Bold", true).help("Sets the headline in bold.");
    t.add(&Artwork::size, "headline.size", "Size", 0.3)
        .unit("heights")
        .limits(0.01, 1)
        .help("The font's size, if the text fits.");
    t.add(&Artwork::inkOnDark, "headline.color", "Colour, dark theme", {0xffffff})
        .help("The colour of the text and the pattern in the dark theme and in a run's pictures.");
    t.add(&Artwork::inkOnLight, "headline.light_color", "Colour, light theme", {0x171b3a})
        .help("The colour of the text and the pattern in the light theme.");
}

void addBackdrop(KnobTable<Artwork>& t)
{
    t.group("Backdrop", Knob::Effect::Display);
    t.add(&Artwork::image, "backdrop.image", "Image", "")
        .file()
        .help("Your own picture, cropped to fill the backdrop. It takes the place of the glows and the "
              "pattern.");
    t.add(&Artwork::darkGround, "backdrop.color", "Ground, dark theme", {0x0d1033})
        .help("The ground in the dark theme and in a run's pictures.");
    t.add(&Artwork::lightGround, "backdrop.light_color", "Ground, light theme", {0xf3f1fa})
        .help("The ground in the light theme.");
    const auto painted = [](KnobBuilder& knob) {
        knob.activeWhen("backdrop.image", QString(), "The image takes its place.");
    };
    painted(t.add(&Artwork::leftGlow, "backdrop.left_glow", "Left glow", {0x5b3df5})
                .help("The glow at the top left."));
    painted(t.add(&Artwork::rightGlow, "backdrop.right_glow", "Right glow", {0x00b7d8})
                .help("The glow at the right."));
    painted(t.add(&Artwork::lowGlow, "backdrop.low_glow", "Low glow", {0xff4f87})
                .help("The glow at the bottom."));
    painted(t.add(&Artwork::glow, "backdrop.glow", "Glow", 0.85)
                .limits(0, 1)
                .help("The strength of the three glows."));
    painted(t.add(&Artwork::pattern, "backdrop.pattern", "Pattern", Artwork::Pattern::Grid)
                .choices({"none", "grid", "dots", "stripes"})
                .help("Fine detail, which shows how the glass bends light."));
    painted(t.add(&Artwork::patternSpacing, "backdrop.pattern_spacing", "Pattern spacing", 0.04)
                .unit("heights")
                .limits(0.01, 0.5)
                .logSlider(0.01, 0.2)
                .help("The distance at which the pattern repeats."));
    painted(t.add(&Artwork::patternStrength, "backdrop.pattern_strength", "Pattern strength", 0.16)
                .limits(0, 1)
                .help("The pattern's opacity."));
}

} // namespace

const KnobTable<Optics>& opticsKnobs()
{
    static const auto table = [] {
        KnobTable<Optics> t;
        addShape(t);
        addLens(t);
        addSurface(t);
        return t;
    }();
    return table;
}

const KnobTable<Artwork>& artworkKnobs()
{
    static const auto table = [] {
        KnobTable<Artwork> t;
        addHeadline(t);
        addBackdrop(t);
        return t;
    }();
    return table;
}

} // namespace meniscus::glass
