#include "core/signals/fourier.h"

#include "core/angles.h"

namespace meniscus {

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
    for (size_t half = 1; half < count; half *= 2) {
        const std::complex<double> twist = std::polar(1.0, -kFullTurn / double(2 * half));
        std::complex<double> phase = 1;
        for (size_t first = 0; first < half; ++first, phase *= twist) {
            for (size_t i = first; i < count; i += 2 * half) {
                // Written out, as the operator's care for infinities takes half of the time.
                const std::complex<double> high = values[i + half];
                const std::complex<double> odd(phase.real() * high.real() - phase.imag() * high.imag(),
                                               phase.real() * high.imag() + phase.imag() * high.real());
                values[i + half] = values[i] - odd;
                values[i] += odd;
            }
        }
    }
}

} // namespace meniscus
