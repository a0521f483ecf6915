// Creates the textures, samplers and targets that a picture is made with.
#pragma once

#include "core/error.h"
#include "gpu/device/device.h"

#include <rhi/qrhi.h>

namespace meniscus::gpu {

/// Takes over a new QRhi resource. Throws if the device can't create it.
template <typename Resource>
std::unique_ptr<Resource> created(Resource* resource, const Device& device)
{
    std::unique_ptr<Resource> owned(resource);
    if (!owned->create())
        throw runFailed(device.name() + " has no memory for a picture of this size. Choose a smaller one.");
    return owned;
}

/// It interpolates between texels, and repeats the outermost beyond the edges.
inline std::unique_ptr<QRhiSampler> linearSampler(const Device& device)
{
    using S = QRhiSampler;
    return created(device.rhi().newSampler(S::Linear, S::Linear, S::None, S::ClampToEdge, S::ClampToEdge,
                                           S::ClampToEdge),
                   device);
}

} // namespace meniscus::gpu
