// The fast Fourier transform.
#pragma once

#include <complex>
#include <span>

namespace meniscus {

/// Cooley and Tukey's, in place. The length is a power of two.
void fourierTransform(std::span<std::complex<double>> values);

} // namespace meniscus
