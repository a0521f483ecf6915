// The pressure matrix. Each cell's row is whole in 8 bytes: a byte for the weight of each of the six faces
// that it shares with liquid, and 16 bits for the faces that it shares with air. A cell that isn't liquid has
// zeros.
#ifndef ROWS_GLSL
#define ROWS_GLSL

/// The weight of a face that stands for 1 in the solves, whatever fullyOpen() is.
const float kRowUnit = 255.0;

struct Row
{
    vec3 low;
    vec3 high;
    float air;
};

/// The same in whole numbers: a face weighs up to 255, and the air counts in halves of that unit.
struct WholeRow
{
    uvec3 low;
    uvec3 high;
    uint air;
};

uvec2 packRow(WholeRow row)
{
    return uvec2(row.low.x | row.low.y << 8 | row.low.z << 16 | row.high.x << 24,
                 row.high.y | row.high.z << 8 | min(row.air, 0xffffu) << 16);
}

/// Of a cell in open water, whose faces are all open to liquid.
uvec2 regularRow()
{
    return packRow(WholeRow(uvec3(fullyOpen()), uvec3(fullyOpen()), 0));
}

WholeRow unpackWholeRow(uvec2 bits)
{
    return WholeRow((bits.xxx >> uvec3(0, 8, 16)) & 255u, (bits.xyy >> uvec3(24, 0, 8)) & 255u, bits.y >> 16);
}

Row unpackRow(uvec2 bits)
{
    WholeRow row = unpackWholeRow(bits);
    return Row(vec3(row.low) * (1.0 / kRowUnit), vec3(row.high) * (1.0 / kRowUnit),
               float(row.air) * (0.5 / kRowUnit));
}

/// The same times kRowUnit, for a kernel that scales only its result.
Row unscaledRow(uvec2 bits)
{
    WholeRow row = unpackWholeRow(bits);
    return Row(vec3(row.low), vec3(row.high), 0.5 * float(row.air));
}

bool isEmpty(uvec2 bits)
{
    return (bits.x | bits.y) == 0;
}

float diagonalOf(uvec2 bits)
{
    uint halves =
        (bits.x & 0x00ff00ffu) + (bits.x >> 8 & 0x00ff00ffu) + (bits.y & 255u) + (bits.y >> 8 & 255u);
    return float((halves * 0x00020002u >> 16) + (bits.y >> 16)) * (0.5 / kRowUnit);
}

/// The entries of the array `values` at three indices.
#define VALUES_AT(values, at) vec3(values[(at).x], values[(at).y], values[(at).z])

/// A row times a vector. Summing differences keeps the digits that deep water would cancel.
float applyRow(uvec2 bits, float here, vec3 low, vec3 high)
{
    Row row = unscaledRow(bits);
    return (row.air * here + dot(row.low, here - low) + dot(row.high, here - high)) * (1.0 / kRowUnit);
}

/// The same without the diagonal, and with the other sign.
float sumOverRow(uvec2 bits, vec3 low, vec3 high)
{
    Row row = unscaledRow(bits);
    return (dot(row.low, low) + dot(row.high, high)) * (1.0 / kRowUnit);
}
#endif
