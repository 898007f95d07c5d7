#include "app/data/version.h"

#include <cstdio>

int main() {
    std::printf("phasor %s\n", phasor::version());
}
