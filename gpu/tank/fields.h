// The buffers that pass from one stage of a substep to another. A stage takes the parts that it uses, as
// const where it only reads them, and can bind no others. bindings() gives each buffer its name in the
// shaders.
#pragma once

#include "core/tank/body_packer.h"
#include "core/tank/grid_layout.h"
#include "core/tank/tank_setup.h"
#include "gpu/tank/memory.h"

namespace meniscus::tank {

struct Particles
{
    /// An array with an entry for each particle, and the copy of it that the gather writes and the sort
    /// reads.
    struct Stream
    {
        QByteArray name;
        qint64 entryBytes;
        gpu::Buffer sorted;
        gpu::Buffer moved;
    };

    Particles(Memory& memory, Scheme ofScheme, qint64 room);

    const Stream& positions() const { return streams[0]; }
    /// Those that they last drifted with.
    const Stream& velocities() const { return streams[1]; }
    gpu::Bindings bindings() const;

    Scheme scheme;
    qint64 capacity;
    std::vector<Stream> streams; ///< saving and restoring cover whatever is listed here
    gpu::Buffer order; ///< for each place in the sorted streams, the one in the moved that it is taken from
    gpu::Buffer tileStarts;
    gpu::Buffer occupiedTiles;
    uint nextId = 0;
};

/// The staggered grid. shaders/tank/layout.h gives the units, and the shader that declares a buffer says what
/// it holds.
struct MacGrid
{
    /// Those that particles reach, and the pages that they have. See shaders/tank/pages/.
    struct Blocks
    {
        gpu::Buffer list;
        gpu::Buffer nearness;
        gpu::Buffer keepsPage;
        gpu::Buffer fresh;
        gpu::Buffer freshEntries;
        gpu::Buffer freePages;

        gpu::Bindings bindings() const;
    };

    /// On the faces, but for `smoothing`.
    struct Flow
    {
        gpu::Buffer velocity;
        gpu::Buffer kick;
        gpu::Buffer acceleration;
        gpu::Buffer drift;
        gpu::Buffer smoothing;

        gpu::Bindings bindings() const;
    };

    struct Water
    {
        gpu::Buffer rawDensity;
        gpu::Buffer density;
        gpu::Buffer contents;
        gpu::Buffer pastContents;
        gpu::Buffer tension; ///< the jump in pressure at a surface through each cell, once there is any

        gpu::Bindings bindings() const;
    };

    struct Pressures
    {
        gpu::Buffer past;
        gpu::Buffer trend; ///< by how much the closing one is expected to exceed that
        gpu::Buffer closing;
        gpu::Buffer opening;
        gpu::Buffer felt;      ///< over the substep, for pictures and exports
        gpu::Buffer spreading; ///< whose gradient evens out the density
        gpu::Buffer pockets;   ///< of trapped air
        gpu::Buffer pastPockets;
        gpu::Buffer pocketLinks;

        gpu::Bindings bindings() const;
    };

    MacGrid(Memory& memory, const Setup& setup);

    Blocks blocks;
    Flow flow;
    Water water;
    Pressures pressures;
};

/// The solids, and what they and the tank's sides leave open of each cell.
struct CutCells
{
    CutCells(Memory& memory, const Setup& setup, const PackedMeshes& meshes);

    gpu::Bindings bindings() const;

    gpu::Buffer bodies;
    gpu::Buffer nearSolids;
    gpu::Buffer meshDistances;
    gpu::Buffer wallBins;
    gpu::Buffer wallTriangles;
    gpu::Buffer cuts;
    gpu::Buffer sights;
    gpu::Buffer holes;
    gpu::Buffer openness;
    gpu::Buffer fullDensity;
};

/// What the particles leave for free bodies, and for the probes of force and moment. Without one of those, it
/// has no room.
struct Reactions
{
    Reactions(Memory& memory, const Setup& setup);

    gpu::Bindings bindings() const
    {
        return {{"faceMass", faceMass}, {"impulses", impulses}, {"shears", shears}};
    }

    gpu::Buffer faceMass;
    gpu::Buffer impulses; ///< of collisions
    gpu::Buffer shears;
};

/// The free bodies' part of the pressure solve. shaders/tank/bodies/patches.glsl describes it.
struct Coupling
{
    Coupling(Memory& memory, const Setup& setup);
    gpu::Bindings bindings() const;

    qint64 bodyCount;
    gpu::Buffer floaters;
    gpu::Buffer responses;
    gpu::Buffer patches;
    gpu::Buffer patchSums;
    gpu::Buffer jacobians;
    gpu::Buffer firstPatches;
};

} // namespace meniscus::tank
