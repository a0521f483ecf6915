// Draws shapes as lit, opaque triangles with depth.
#pragma once

#include "core/model/knob_table.h"
#include "core/tank/shape.h"
#include "gpu/device/frame.h"

namespace meniscus::tank {

class SolidDrawing
{
public:
    struct Solid
    {
        Shape shape;
        Rgb color;
    };

    /// `drawParams` holds the DrawParams of the picture.
    SolidDrawing(gpu::Device& device, gpu::Buffer drawParams);

    /// Call it before the pass that draws, which then starts with the uploads.
    void place(const std::vector<Solid>& solids, double cellSize);
    void draw(gpu::Frame& frame);

private:
    using Form = std::pair<Shape::Kind, std::shared_ptr<const Mesh>>;

    /// All the solids of one form are one draw.
    struct Batch
    {
        gpu::Buffer instances;
        gpu::Drawing drawing;
        qint64 corners;
        qint64 count;
    };

    Batch makeBatch(const Form& form, qint64 count);

    gpu::Device& m_device;
    gpu::Buffer m_drawParams;
    std::map<Form, Batch> m_batches;
};

} // namespace meniscus::tank
