// A headless device for tests: the best that the machine has, which in CI is software Vulkan.
#pragma once

#include "gpu/device/device.h"

#include <QTest>

namespace meniscus::test {

/// Valid while runWithDevice() runs.
gpu::Device& device();

int runWithDevice(QObject& test, int argc, char** argv);

} // namespace meniscus::test

#define MENISCUS_GPU_TEST(Test)                                                                              \
    int main(int argc, char** argv)                                                                          \
    {                                                                                                        \
        Test test;                                                                                           \
        return meniscus::test::runWithDevice(test, argc, argv);                                              \
    }
