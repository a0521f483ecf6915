// The kicks that act on the water behind it also reach a particle that lies on a wall. As it stays there,
// they pile up to a speed that it doesn't travel at. It hands that back to the wall.

/// In cells from the wall.
const float kShedReach = 0.7;

/// The change of its velocity, which like its path is relative to the wall. `away` leads off the wall.
vec3 shedding(vec3 velocity, vec3 path, vec3 away, float apart)
{
    // It is shed within this many cells of the way that it would have gone. Along the wall, a particle may
    // well be somewhat faster than the mean flow.
    const float kShedCells = 0.1;
    const float kLeeway = 1.2;
    vec3 travelled = path * (params.cellSize / params.dt);
    vec3 along = velocity - away * dot(velocity, away);
    vec2 excess = max(vec2(dot(velocity, away) - max(dot(travelled, away), 0.0),
                           length(along) - kLeeway * length(travelled)),
                      0.0);
    vec2 cells = (1.0 - smoothstep(0.3, kShedReach, apart)) * excess * (params.dt / params.cellSize);
    vec2 shed = excess * cells / (cells + kShedCells);
    return -shed.x * away - shed.y / max(length(along), 1e-30) * along;
}
