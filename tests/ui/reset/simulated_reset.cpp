#include "tests/ui/reset/simulated_reset.h"

#include <dlfcn.h>

#include <limits>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace {

std::mutex driverMutex;
long queriesLeft = std::numeric_limits<long>::max();
std::thread::id countedThread;
std::set<void*> madeSinceReset;
int deafContexts = 0;

template <class Function>
Function* realFunction(const char* name) {
    return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

unsigned simulatedStatus() {
    constexpr unsigned unknownReset = 0x8255;
    const std::scoped_lock lock(driverMutex);
    void* current = realFunction<void*()>("glXGetCurrentContext")();
    queriesLeft -= std::this_thread::get_id() == countedThread ? 1 : 0;
    return queriesLeft >= 0 || madeSinceReset.contains(current) ? 0 : unknownReset;
}

/// Notes the request for notification, and passes on the others: a virtual display refuses it.
void* createContext(void* display, void* config, void* shared, int direct, const int* attributes) {
    constexpr int resetStrategy = 0x8256;
    constexpr int resetOnPurge = 0x20F7;
    std::vector<int> passed;
    bool hears = false;
    for (; attributes[0] != 0; attributes += 2) {
        hears = hears || attributes[0] == resetStrategy;
        if (attributes[0] != resetStrategy && attributes[0] != resetOnPurge)
            passed.insert(passed.end(), attributes, attributes + 2);
    }
    passed.push_back(0);
    void* real =
        realFunction<void*(const char*)>("glXGetProcAddress")("glXCreateContextAttribsARB");
    void* made = reinterpret_cast<decltype(createContext)*>(real)(display, config, shared, direct,
                                                                  passed.data());
    const std::scoped_lock lock(driverMutex);
    deafContexts += hears ? 0 : 1;
    if (queriesLeft < 0)
        madeSinceReset.insert(made);
    return made;
}

void* lookUp(std::string_view name) {
    if (name.starts_with("glGetGraphicsResetStatus"))
        return reinterpret_cast<void*>(simulatedStatus);
    if (name == "glXCreateContextAttribsARB")
        return reinterpret_cast<void*>(createContext);
    return realFunction<void*(const char*)>("glXGetProcAddress")(name.data());
}

} // namespace

// Qt finds OpenGL's functions through these, and the program's own come before the library's.
extern "C" void* glXGetProcAddress(const char* name) {
    return lookUp(name);
}
extern "C" void* glXGetProcAddressARB(const char* name) {
    return lookUp(name);
}
extern "C" const char* glXQueryExtensionsString(void* display, int screen) {
    static const std::string all = realFunction<decltype(glXQueryExtensionsString)>(
                                       "glXQueryExtensionsString")(display, screen) +
                                   std::string(" GLX_ARB_create_context_robustness");
    return all.c_str();
}

int phasor::test::contextsDeafToResets() {
    const std::scoped_lock lock(driverMutex);
    return deafContexts;
}

void phasor::test::simulateResetAfter(int queries) {
    const std::scoped_lock lock(driverMutex);
    queriesLeft = queries;
    countedThread = std::this_thread::get_id();
}
