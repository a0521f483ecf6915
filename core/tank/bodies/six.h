// Vectors and matrices over the six freedoms of a rigid body.
#pragma once

#include <glm/glm.hpp>

#include <array>
#include <bitset>

namespace meniscus::tank {

/// Along x, y and z, then about them.
using Freedoms = std::bitset<6>;

/// A velocity and a spin, or a force and a moment.
struct Six
{
    glm::dvec3 linear{0};
    glm::dvec3 angular{0};

    double& operator[](int i) { return i < 3 ? linear[i] : angular[i - 3]; }
    double operator[](int i) const { return i < 3 ? linear[i] : angular[i - 3]; }

    friend Six operator+(const Six& a, const Six& b) { return {a.linear + b.linear, a.angular + b.angular}; }
    friend Six operator-(const Six& a, const Six& b) { return {a.linear - b.linear, a.angular - b.angular}; }
    friend Six operator*(double factor, const Six& a) { return {factor * a.linear, factor * a.angular}; }
    Six& operator+=(const Six& other) { return *this = *this + other; }
};

inline double dot(const Six& a, const Six& b)
{
    return glm::dot(a.linear, b.linear) + glm::dot(a.angular, b.angular);
}

/// A force at the end of an arm. Its product with a motion is the speed of that point along it.
inline Six actingAt(const glm::dvec3& arm, const glm::dvec3& force)
{
    return {force, glm::cross(arm, force)};
}

inline Six freePartOf(const Freedoms& freedoms, Six vector)
{
    for (int i = 0; i < 6; ++i)
        vector[i] = freedoms[i] ? vector[i] : 0;
    return vector;
}

/// By columns.
using Matrix6 = std::array<Six, 6>;

inline Six operator*(const Matrix6& matrix, const Six& vector)
{
    Six product;
    for (int i = 0; i < 6; ++i)
        product += vector[i] * matrix[i];
    return product;
}

inline Matrix6 operator+(Matrix6 a, const Matrix6& b)
{
    for (int i = 0; i < 6; ++i)
        a[i] += b[i];
    return a;
}

/// Of a positive matrix, on these freedoms alone. The other rows and columns are zero.
inline Matrix6 inverseWithin(const Freedoms& freedoms, Matrix6 matrix)
{
    Matrix6 inverse{};
    for (int i = 0; i < 6; ++i)
        inverse[i][i] = freedoms[i];
    for (int pivot = 0; pivot < 6; ++pivot) {
        if (!freedoms[pivot])
            continue;
        const double scale = 1 / matrix[pivot][pivot];
        matrix[pivot] = scale * matrix[pivot];
        inverse[pivot] = scale * inverse[pivot];
        for (int i = 0; i < 6; ++i) {
            if (i == pivot || !freedoms[i])
                continue;
            inverse[i] += -matrix[i][pivot] * inverse[pivot];
            matrix[i] += -matrix[i][pivot] * matrix[pivot];
        }
    }
    return inverse;
}

} // namespace meniscus::tank
