#include "gpu/tank/transfer.h"

namespace meniscus::tank {
namespace {

/// A group takes its further tiles faster than its first. But the more it has, the more time passes between
/// tiles that are neighbours, and the cells that they share drop out of the cache.
constexpr qint64 kTilesToGather = 4;
constexpr qint64 kTilesToScatter = 1;
constexpr qint64 kTilesToMeasure = 8;

} // namespace

QString forScheme(const QString& kernel, Scheme scheme)
{
    return scheme == Scheme::Apic ? kernel + "_apic" : kernel;
}

Transfer::Transfer(const Context& context, Memory& memory, Particles& particles, MacGrid& grid,
                   const CutCells& cells, Reactions& reactions, Scatter path, bool needsOldPlaces)
    : m_context(context),
      m_particles(particles),
      m_grid(grid),
      m_cells(cells),
      m_reactions(reactions),
      m_needsOldPlaces(needsOldPlaces),
      m_sort(context, memory, particles),
      m_path(pathOf(path))
{
}

void Transfer::choosePath(Scatter path)
{
    m_path = pathOf(path);
}

Transfer::Path Transfer::pathOf(Scatter path)
{
    const bool isTiled = path == Scatter::Tiled;
    // With no sort to copy them back, the particles move where they are.
    const auto gathered = sorts(isTiled) ? &Particles::Stream::moved : &Particles::Stream::sorted;
    Particles targets = m_particles;
    for (Particles::Stream& stream : targets.streams)
        stream.moved = stream.*gathered;
    m_emitter.aimAt(gathered);

    const auto name = [&](const QString& stage) {
        return forScheme("transfer/" + stage, m_particles.scheme);
    };
    const QString form = isTiled ? "_tiled" : "_simple";
    const gpu::Bindings sums = scatterSumsIn(m_grid);
    const auto present = [&](bool stores) {
        return m_context.kernel("transfer/present" + form, m_particles, m_grid.flow, m_cells,
                                named("presentVelocities", presentVelocitiesIn(m_particles)),
                                m_context.constants("storesVelocities", stores));
    };
    return {isTiled,
            m_context.kernel(name("gather" + form), targets, m_grid.flow, m_grid.water, m_cells, m_reactions),
            m_context.kernel(name("scatter" + form), m_particles, sums, m_cells,
                             m_context.constants("followsSort", sorts(isTiled))),
            m_context.kernel(name("normalize"), sums, m_grid.blocks, m_grid.flow, m_grid.water, m_cells,
                             m_reactions),
            present(false),
            present(true)};
}

void Transfer::adoptParticles(gpu::Frame& frame, const Pages& pages) const
{
    if (sorts(m_path.isTiled))
        for (const Particles::Stream& stream : m_particles.streams)
            frame.copy(stream.sorted, stream.moved);
    sort(frame, pages);
}

void Transfer::gather(gpu::Frame& frame) const
{
    frame.pass("gather");
    frame.dispatch(m_path.gather, groups(kTilesToGather));
}

void Transfer::sort(gpu::Frame& frame, const Pages& pages) const
{
    const auto listBlocks = [&] { pages.listBlocks(frame); };
    if (sorts(m_path.isTiled))
        m_sort.record(frame, listBlocks);
    else
        listBlocks();
}

void Transfer::scatter(gpu::Frame& frame) const
{
    frame.pass("scatter");
    frame.dispatch(m_clearSums, m_context.groupsForList(kNearBlocks));
    frame.dispatch(m_path.scatter, groups(kTilesToScatter));
    frame.dispatch(m_path.normalize, m_context.groupsForNearCells());
}

void Transfer::measureParticles(gpu::Frame& frame) const
{
    frame.dispatch(m_path.measure, groups(kTilesToMeasure));
}

void Transfer::storePresentVelocities(gpu::Frame& frame) const
{
    frame.dispatch(m_path.store, groups(kTilesToMeasure));
}

QByteArray Transfer::downloadPresentVelocities() const
{
    gpu::Frame frame(m_context.device, gpu::Frame::Route::Stream);
    frame.pass("download");
    storePresentVelocities(frame);
    const QByteArray& velocities = frame.read(presentVelocitiesIn(m_particles),
                                              m_context.state().particleCount * qint64(sizeof(Triple)));
    frame.submit();
    return velocities;
}

qint64 Transfer::groups(qint64 tilesInGroup) const
{
    constexpr qint64 kFewGroups = 4224; // with fewer, the last ones leave a large card partly idle
    const qint64 tiles = m_context.groupsForList(kOccupiedTiles);
    return m_path.isTiled ? std::clamp(kFewGroups, tiles / tilesInGroup, tiles)
                          : m_context.groupsForParticles();
}

} // namespace meniscus::tank
