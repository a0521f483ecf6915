#include "core/glass/droplet.h"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

namespace meniscus::glass {

void Trail::chase(glm::dvec2 moved, const Settings& settings)
{
    // With stiffness k and damping d, the recurrence has the roots of λ² − (1 + d − dk)λ + d. They are real,
    // so that nothing rings, up to d = 1 / (1 + √k)².
    const double root = 1 + std::sqrt(settings.trailStiffness);
    const double damping = settings.trailDamping / (root * root);
    rate = (rate + (moved - offset) * settings.trailStiffness) * damping;
    offset += rate;
}

Droplet merged(const Droplet& a, const Droplet& b)
{
    const Droplet& large = a.radius >= b.radius ? a : b;
    const Droplet& small = a.radius >= b.radius ? b : a;
    const double share = small.area() / (a.area() + b.area());
    Droplet result = large;
    result.radius = std::hypot(a.radius, b.radius);
    result.position = glm::mix(large.position, small.position, share);
    result.velocity = glm::mix(large.velocity, small.velocity, share);
    result.moved = glm::mix(large.moved, small.moved, share);
    result.trail = {glm::mix(large.trail.offset, small.trail.offset, share),
                    glm::mix(large.trail.rate, small.trail.rate, share)};
    result.lobe = small.position - large.position;
    result.lobeShare = share;
    return result;
}

std::array<Droplet, 2> halves(const Droplet& droplet, const Settings& settings)
{
    // They start in one place, where their fields add up to the droplet's own.
    Droplet half = droplet;
    half.radius = droplet.radius / std::numbers::sqrt2;
    half.restSeconds = settings.splitRest;
    std::array result{half, half};
    glm::dvec2 across(-droplet.velocity.y, droplet.velocity.x);
    for (Droplet& one : result) {
        one.velocity = settings.splitCarry * droplet.velocity + settings.splitKick * across;
        one.heading = std::atan2(across.y, across.x);
        across = -across;
    }
    return result;
}

std::vector<Blob> blobsOf(const std::vector<Droplet>& droplets, const Optics& optics, double phase)
{
    std::vector<Blob> blobs;
    blobs.reserve(droplets.size() * kMostBlobsPerDroplet);
    for (const Droplet& droplet : droplets) {
        const glm::dvec2 center = droplet.position - (1 - phase) * droplet.moved;
        glm::dvec2 tail = -optics.trailLength * (droplet.trail.offset - (1 - phase) * droplet.trail.rate);
        const double stretch = glm::length(tail) / (optics.trailReach * droplet.radius);
        tail /= std::sqrt(1 + stretch * stretch);

        const auto addLobe = [&](glm::dvec2 at, double share) {
            const double radiusSquared = share * droplet.radius * droplet.radius;
            blobs.push_back({at, float(radiusSquared)});
            if (optics.trailSize > 0)
                blobs.push_back({at + tail, float(radiusSquared * optics.trailSize * optics.trailSize)});
        };
        addLobe(center - droplet.lobeShare * droplet.lobe, 1 - droplet.lobeShare);
        if (droplet.lobeShare > 0)
            addLobe(center + (1 - droplet.lobeShare) * droplet.lobe, droplet.lobeShare);
    }
    return blobs;
}

} // namespace meniscus::glass
