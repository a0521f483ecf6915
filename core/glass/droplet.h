// One droplet, and what can happen to it alone or with one other. Lengths are in heights of the picture.
#pragma once

#include "core/glass/glass_settings.h"

#include <array>
#include <cmath>
#include <numbers>

namespace meniscus::glass {

/// A spring that chases a droplet's displacement in a step, and never rings.
struct Trail
{
    glm::dvec2 offset{};
    glm::dvec2 rate{};

    void chase(glm::dvec2 moved, const Settings& settings);
};

struct Droplet
{
    glm::dvec2 position{}; ///< from the top left
    glm::dvec2 velocity{};
    double radius = 0;
    double heading = 0;     ///< rad
    double turn = 0;        ///< the heading's drift, in units of Settings::turning
    double restSeconds = 0; ///< left of its rest after a split
    glm::dvec2 moved{};     ///< in the last step
    Trail trail{};
    /// After a merge it is drawn as its two parents closing up, so that the outline doesn't jump. This leads
    /// from the larger to the smaller, which has `lobeShare` of the area.
    glm::dvec2 lobe{};
    double lobeShare = 0;

    double area() const { return std::numbers::pi * radius * radius; }
};

/// Keeps their area, their momentum and their centre of area.
Droplet merged(const Droplet& a, const Droplet& b);

/// Two of half the area, which fly apart across the direction of travel. The droplet must be moving.
std::array<Droplet, 2> halves(const Droplet& droplet, const Settings& settings);

/// One term of the field.
struct Blob
{
    glm::vec2 center;
    float radiusSquared;
    float padding = 0; ///< shaders read it as a vec4
};

/// A body and a tail for each of two lobes.
constexpr int kMostBlobsPerDroplet = 4;

/// `phase` runs from the state before the last step (0) to the one after it (1).
std::vector<Blob> blobsOf(const std::vector<Droplet>& droplets, const Optics& optics, double phase);

} // namespace meniscus::glass
