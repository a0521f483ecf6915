// The installed bin/meniscus: chooses between the bundle's libraries and the machine's, then loads the
// program.
//
// A process holds one library of each name, and the graphics driver must make do with those that Qt brought
// in. An older libstdc++ than the driver was built with makes the GPU vanish from the list of devices. A
// search path can't say "whichever is newer", and LD_LIBRARY_PATH would reach ffmpeg and sbatch too, so the
// choice is made here by loading. For that, this file links no shared library but the C one.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>

#include <dlfcn.h>
#include <link.h>
#include <sys/wait.h>
#include <unistd.h>

namespace {

using std::filesystem::path;

constexpr int kRunFailed = 3;

/// Both Qt and drivers use these, and each needs the version that it was built with or a later one. libgcc_s
/// comes along with libstdc++. In both lists, a library stands after those that it needs.
constexpr const char* kNewerWins[]{"libstdc++.so.6", "libz.so.1",   "libzstd.so.1",
                                   "libexpat.so.1",  "libffi.so.8", "libwayland-client.so.0"};

/// These belong to the machine's graphics stack. The bundle's are for a machine without them, such as a
/// cluster's node.
constexpr const char* kMachineWins[]{
    "libXau.so.6",       "libXdmcp.so.6",      "libxcb.so.1",      "libxcb-randr.so.0",  "libxcb-render.so.0",
    "libxcb-shape.so.0", "libxcb-shm.so.0",    "libxcb-sync.so.1", "libxcb-xfixes.so.0", "libX11.so.6",
    "libX11-xcb.so.1",   "libGLdispatch.so.0", "libGLX.so.0",      "libOpenGL.so.0",     "libGL.so.1",
    "libEGL.so.1",       "libvulkan.so.1"};

/// Such as "libz.so.1.3.2".
path versionedName(const path& library)
{
    std::error_code missing;
    return std::filesystem::canonical(library, missing).filename();
}

/// The same for one of the bundle's. A wheel can't hold links, so there that name is an empty file's.
std::string bundledName(const path& library)
{
    std::string longest;
    std::error_code missing;
    for (const auto& entry : std::filesystem::directory_iterator(library.parent_path(), missing))
        if (const std::string name = entry.path().filename(); name.starts_with(library.filename().string()))
            longest = std::max(longest, name);
    return longest;
}

/// Only the loader knows which file a name stands for, and libstdc++ can't be unloaded, so a child asks.
bool machineHasNewer(const char* name, const path& bundled)
{
    const pid_t child = fork();
    if (child == 0) {
        void* library = dlopen(name, RTLD_LAZY);
        link_map* loaded = nullptr;
        const bool isNewer =
            library && dlinfo(library, RTLD_DI_LINKMAP, static_cast<void*>(&loaded)) == 0 &&
            strverscmp(versionedName(loaded->l_name).c_str(), bundledName(bundled).c_str()) > 0;
        _exit(isNewer ? 0 : 1);
    }
    int status = 1;
    return child > 0 && waitpid(child, &status, 0) == child && status == 0;
}

/// A library that fails here is reported when the program is loaded.
void loadSharedLibraries(const path& bundle)
{
    for (const char* name : kNewerWins)
        dlopen(machineHasNewer(name, bundle / name) ? name : (bundle / name).c_str(), RTLD_LAZY);
    for (const char* name : kMachineWins)
        if (!dlopen(name, RTLD_LAZY))
            dlopen((bundle / name).c_str(), RTLD_LAZY);
}

/// Left alone, the bundle's libraries look for their data where the toolchain lay when they were copied.
void redirectData(const path& bundle)
{
    const auto setDefault = [](const char* name, const path& value) { setenv(name, value.c_str(), 0); };
    setDefault("FONTCONFIG_FILE", bundle / "fonts.conf");
    setDefault("XKB_CONFIG_ROOT", "/usr/share/X11/xkb");
    setDefault("XLOCALEDIR", "/usr/share/X11/locale");
    setDefault("XCURSOR_PATH", "~/.local/share/icons:~/.icons:/usr/share/icons:/usr/share/pixmaps");
    // Plugins of another Qt would crash this one.
    setenv("QT_PLUGIN_PATH", (bundle / "qt6/plugins").c_str(), 1);
    unsetenv("QT_QPA_PLATFORM_PLUGIN_PATH");
}

} // namespace

int main(int argc, char** argv)
{
    std::error_code noProc;
    const path self = std::filesystem::read_symlink("/proc/self/exe", noProc);
    const path bundle = self.parent_path().parent_path() / "lib/meniscus";
    redirectData(bundle);
    loadSharedLibraries(bundle);

    void* program = dlopen((bundle / "libmeniscus.so").c_str(), RTLD_LAZY);
    void* entry = program ? dlsym(program, "main") : nullptr;
    if (!entry) {
        std::fprintf(
            stderr,
            "error: Meniscus can't load its libraries (%s). Keep its folders bin and lib together. To "
            "start it from elsewhere, link to it rather than copy it.\n",
            dlerror());
        return kRunFailed;
    }
    return reinterpret_cast<int (*)(int, char**)>(entry)(argc, argv);
}
