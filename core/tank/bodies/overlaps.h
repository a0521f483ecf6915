// Refuses bodies that start inside something.
#pragma once

namespace meniscus::tank {

struct Setup;

/// Throws, naming both. It can tell only once the meshes of the solids are sampled, and does nothing before.
void requireBodiesApart(const Setup& setup);

} // namespace meniscus::tank
