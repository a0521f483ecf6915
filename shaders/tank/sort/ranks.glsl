// Where each particle of a group is to go: its tile, and its rank there. Particles that are neighbours in the
// stream go to few tiles, so a group has a slot for each, and most particles need only two bytes.

const uint kPerThread = kParticlesPerGroup / kGroupSize;
const uint kSlots = 64;
/// A code is a slot times kParticlesPerGroup, plus a rank within that. This one stands for any other place.
const uint kElsewhere = 0xffffu;

/// It is smaller than the group's velocities, whose buffer it borrows.
struct GroupRanks
{
    uvec2 slots[kSlots];                 ///< the tile, and the rank of the slot's first particle
    uvec2 codes[kGroupSize];             ///< of each thread's four particles
    uvec2 elsewhere[kParticlesPerGroup]; ///< the tile, or kDeadId, and the rank
};
BUFFER(3, RANKS_ACCESS, GroupRanks, ranks);
