#include "core/signals/fourier.h"

#include "core/angles.h"

namespace meniscus {
namespace {

/// Without the operator's care for infinities, which takes half of the time.
std::complex<double> product(const std::complex<double>& a, const std::complex<double>& b)
{
    return {a.real() * b.real() - a.imag() * b.imag(), a.real() * b.imag() + a.imag() * b.real()};
}

} // namespace

void fourierTransform(std::span<std::complex<double>> values)
{
    const size_t count = values.size();
    for (size_t i = 1, mirrored = 0; i < count; ++i) {
        size_t bit = count / 2;
        for (; mirrored & bit; bit /= 2)
            mirrored ^= bit;
        mirrored |= bit;
        if (i < mirrored)
            std::swap(values[i], values[mirrored]);
    }
    std::vector<std::complex<double>> phases{1};
    phases.resize(count / 2);
    for (size_t half = 1; half < count; half *= 2) {
        const std::complex<double> twist = std::polar(1.0, -kFullTurn / double(2 * half));
        for (size_t i = half / 2; i-- > 0;) {
            phases[2 * i + 1] = product(phases[i], twist);
            phases[2 * i] = phases[i];
        }
        for (size_t start = 0; start < count; start += 2 * half) {
            for (size_t i = 0; i < half; ++i) {
                const std::complex<double> even = values[start + i],
                                           odd = product(phases[i], values[start + half + i]);
                values[start + i] = even + odd;
                values[start + half + i] = even - odd;
            }
        }
    }
}

} // namespace meniscus
