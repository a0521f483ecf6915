#include "gpu/tank/foam.h"

#include <glm/geometric.hpp>

#include <bit>
#include <cmath>

namespace meniscus::tank {
namespace {

constexpr double kMostFlecksPerCell = 16;
/// How many flecks a cell can make in the tank's unit of time, for each square of a fleck's radius in a face.
constexpr double kFleckBirths = 8;
/// Sets the scales of a tank that has no gravity, in m/s².
constexpr double kStandardGravity = 9.81;

} // namespace

qint64 Foam::capacityFor(const FoamSettings& settings, const Setup& setup)
{
    return settings.enabled
               ? qint64(std::min<double>(settings.maxFlecks, kMostFlecksPerCell * setup.cellCount()))
               : 0;
}

void Foam::apply(const Preset& preset)
{
    m_settings = foamKnobs().read(preset.knobs);
    gpu::Device& device = m_context.device;
    const qint64 capacity =
        std::min(capacityFor(m_settings, m_setup), device.limits().bufferBytes / qint64(sizeof(Fleck)));
    if (m_pool && m_pool->capacity != capacity)
        m_pool.reset();
    if (capacity == 0 || m_pool)
        return;
    const qint64 blocks = m_context.layout().blocks();
    const auto perBlock = [&] { return device.cleared((blocks + 1) * kWord); };
    const PrefixSum::Arrays births{perBlock(), perBlock(), perBlock()};
    const gpu::Buffer flecks = device.storage(capacity * qint64(sizeof(Fleck)));
    const gpu::Buffer counts = device.cleared(sizeof(FleckCounts));
    const gpu::Buffer params = device.uniforms(gpu::bytesOf(FoamParams{}));
    const gpu::Bindings buffers = m_context.bind(m_grid.flow, m_grid.water, m_cells,
                                                 gpu::Bindings{{"flecks", flecks},
                                                               {"fleckCounts", counts},
                                                               {"foam", params},
                                                               {"birthCounts", births.counts},
                                                               {"birthStarts", births.starts}});
    const auto round = [&](int list, const gpu::Buffer& listed) {
        return m_context.kernel("foam/make", buffers, m_context.constants("list", list),
                                named("blocks", listed));
    };
    m_pool.emplace(Pool{
        .capacity = capacity,
        .flecks = flecks,
        .counts = counts,
        .params = params,
        .move = m_context.kernel("foam/move", buffers),
        .count = round(kNearBlocks, m_grid.blocks.list),
        .birthStarts = {m_context, blocks, kFoamingBlocks, births},
        .make = round(kFoamingBlocks, births.listed),
    });
}

gpu::Bindings Foam::pool() const
{
    if (!m_pool)
        return {};
    return {{"flecks", m_pool->flecks}, {"fleckCounts", m_pool->counts}, {"foam", m_pool->params}};
}

QByteArray Foam::save() const
{
    if (!m_pool)
        return {};
    const QByteArray counts = gpu::download(m_context.device, m_pool->counts, sizeof(FleckCounts));
    const qint64 used = gpu::viewAs<FleckCounts>(counts).front().used;
    return counts + gpu::download(m_context.device, m_pool->flecks, used * qint64(sizeof(Fleck)));
}

void Foam::restore(const QByteArray& bytes)
{
    if (!m_pool)
        return;
    const QByteArray flecks = bytes.mid(sizeof(FleckCounts));
    FleckCounts counts = flecks.isEmpty() ? FleckCounts{} : gpu::viewAs<FleckCounts>(bytes).front();
    if (counts.used > m_pool->capacity)
        counts = {};
    if (counts.used > 0)
        m_context.device.upload(m_pool->flecks, flecks);
    m_context.device.upload(m_pool->counts, gpu::bytesOf(counts));
}

void Foam::record(gpu::Frame& frame, double seconds) const
{
    if (!m_pool)
        return;
    // Everything is measured by gravity and a length, so a model and the harbour that it stands for foam
    // alike.
    const Settings& settings = m_setup.settings;
    const double pull = glm::length(settings.gravity);
    const double gravity = pull > 0 ? pull : kStandardGravity;
    const double height = m_setup.extent().y;
    const double elapsed = settings.step / std::sqrt(height / gravity);
    const FoamParams params{
        .dt = float(settings.step),
        .ageing = float(elapsed / m_settings.lifetime),
        .tankSpeed = float(std::sqrt(gravity * height)),
        .roughness = float(m_settings.threshold * std::sqrt(gravity * settings.cellSize)),
        .births =
            float(m_settings.amount * kFleckBirths * std::min(elapsed, 1.0) / std::pow(fleckRadius(), 2)),
        .capacity = uint(m_pool->capacity),
        .seed = std::bit_cast<uint>(float(seconds)) ^ settings.seed,
        .unused = 0,
    };
    m_context.device.upload(m_pool->params, gpu::bytesOf(params));
    frame.pass("foam");
    frame.dispatch(m_pool->move, groups());
    frame.dispatch(m_pool->count, m_context.groupsForList(kNearBlocks));
    m_pool->birthStarts.record(frame);
    frame.dispatch(m_pool->make, m_context.groupsForList(kFoamingBlocks));
}

qint64 Foam::groups() const
{
    constexpr qint64 kFlecksPerThread = 4;
    return m_pool ? gpu::groupsFor(m_pool->capacity, kFlecksPerThread * kGroupSize) : 0;
}

double Foam::fleckRadius() const
{
    return std::sqrt(m_setup.cells.y) / 35;
}

} // namespace meniscus::tank
