#include "app/data/image.h"
#include "app/data/numbers.h"
#include "app/data/progress.h"

#include <gmock/gmock.h>

namespace phasor {
namespace {

TEST(ImagePlanes, RoundAndCountClippedSamples) {
    Image image({.width = 6, .height = 1, .type = SampleType::Int8});
    const std::vector<float> plane = {-129, -128.4F, -0.6F, 0.4F, 127.4F, 300};
    EXPECT_EQ(image.writePlane(0, 0, plane), 2U);
    std::vector<float> back(plane.size());
    image.readPlane(0, 0, back);
    EXPECT_THAT(back, testing::ElementsAre(-128, -128, -1, 0, 127, 127));
}

TEST(Numbers, TakeSiPrefixes) {
    EXPECT_EQ(withUnit(0.0025, "V").toStdString(), "2.5 mV");
    EXPECT_EQ(withUnit(999.99, "Hz").toStdString(), "1 kHz");
    EXPECT_EQ(withUnit(7200, "s").toStdString(), "7200 s");
    EXPECT_EQ(withUnit(2500, "lpi").toStdString(), "2500 lpi");
}

TEST(Numbers, ParseOnlyWholeFiniteText) {
    EXPECT_EQ(parseNumber(" +1.5e3 "), 1500);
    for (const char* text : {"", "1,5", "1.5x", "nan", "inf"})
        EXPECT_FALSE(parseNumber(text)) << text;
}

TEST(ParallelFor, VisitsEveryIndexOnce) {
    std::vector<int> visits(1001);
    parallelFor(visits.size(), 10, [&](std::size_t begin, std::size_t end) {
        for (std::size_t i = begin; i < end; ++i)
            ++visits[i];
    });
    EXPECT_THAT(visits, testing::Each(1));
}

} // namespace
} // namespace phasor
