#include "core/tank/item_values.h"

#include "core/tank/shape_fields.h"
#include "core/text.h"

#include <glm/common.hpp>

namespace meniscus::tank {

glm::dvec3 asPoint(const Value& value)
{
    const auto& numbers = std::get<QList<double>>(value);
    return {numbers[0], numbers[1], numbers[2]};
}

Value asField(const glm::dvec3& point)
{
    QList<double> numbers;
    for (int axis = 0; axis < 3; ++axis)
        numbers.append(roundedToDigits(point[axis], 12));
    return numbers;
}

glm::dvec3 tankSizeOf(const Preset& preset)
{
    return asPoint(preset.knobs["tank.size"]);
}

double cellSizeOf(const Preset& preset)
{
    return std::get<double>(preset.knobs["grid.cell_size"]);
}

Shape shapeOfItem(const Preset& preset, const Values& item)
{
    return readShape(item, tankSizeOf(preset).z);
}

const ItemList& declaredList(const Preset& preset, const QString& key)
{
    return *std::ranges::find(preset.type->scene, key, &ItemList::key);
}

double roundStepOf(const Preset& preset)
{
    const glm::dvec3 size = tankSizeOf(preset);
    return std::pow(10, std::floor(std::log10(std::min({size.x, size.y, size.z}) / 100)));
}

glm::dvec3 inSteps(const glm::dvec3& vector, double step)
{
    return glm::round(vector / step) * step + 0.0;
}

glm::dvec3 snapped(const Preset& preset, const glm::dvec3& metres)
{
    return inSteps(metres, roundStepOf(preset));
}

double snapped(const Preset& preset, double metres)
{
    return roundedToDigits(snapped(preset, glm::dvec3(metres)).x, 12);
}

glm::dvec3 finelySnapped(const Preset& preset, const glm::dvec3& metres)
{
    return inSteps(metres, roundStepOf(preset) / 100);
}

double drawnToWalls(const Preset& preset, int axis, double place)
{
    const double room = tankSizeOf(preset)[axis];
    for (const double wall : {0.0, room})
        if (std::abs(place - wall) < kWallPull * room)
            return wall;
    return place;
}

glm::dvec3 rotationOf(const Values& item)
{
    return asPoint(item.value("rotation", QList<double>{0, 0, 0}));
}

QString nameOfItem(const Values& item)
{
    return toText(item.value("name", QString()));
}

QStringList namesIn(const Scene& scene, const QString& list)
{
    QStringList names;
    for (const Values& item : scene.value(list))
        names.append(nameOfItem(item));
    names.removeAll(QString());
    return names;
}

bool isSolidList(const QString& list)
{
    return list == "obstacles" || list == "bodies";
}

QStringList solidNames(const Scene& scene)
{
    return namesIn(scene, "obstacles") + namesIn(scene, "bodies");
}

QStringList takenNames(const Scene& scene, const QString& list)
{
    return isSolidList(list) ? solidNames(scene) : namesIn(scene, list);
}

QString freeItemName(const Scene& scene, const QString& list, const QString& stem)
{
    const QStringList taken = takenNames(scene, list);
    int number = 1;
    while (taken.contains(stem + QString::number(number)))
        ++number;
    return stem + QString::number(number);
}

} // namespace meniscus::tank
