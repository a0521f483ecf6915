# The toolchain that scripts/meniscus and scripts/test install when it is missing.
name: meniscus
channels:
  - conda-forge
  - nodefaults
dependencies:
  # Qt Charts has no 6.12 build.
  - qt6-main=6.11.1
  - qt6-charts=6.11.1
  - cxx-compiler
  # The oldest glibc that the program starts on, which is RHEL 8's. Unpinned, it is the building machine's.
  - sysroot_linux-64=2.28
  - cmake
  - ninja
  - ccache
  - libgl-devel
  - libegl-devel
  - libopengl-devel
  - libvulkan-headers
  - libvulkan-loader
  # The software device. Not mesalib, which hides the user's own Mesa drivers.
  - mesa-lavapipe
  - glm
  - nlohmann_json
  - cli11
  - libtinyobjloader
  # Checks. Unpinned, clang-tools resolves to version 10; clang-22 holds its built-in headers.
  - clang-tools=22
  - clang-22
  - vulkan-validation-layers
