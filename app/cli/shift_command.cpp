#include "app/cli/commands.h"
#include "app/measure/image/shift.h"

namespace phasor::cli {
namespace {

class ShiftCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("A", "The image to measure from", m_fixed),
                inputArgument("B", "The image that has moved", m_moved), jsonFlag(m_json)};
    }

    void run(Context& context) override {
        const Image fixed = std::get<Image>(context.read(m_fixed, ForImages).data);
        const ImageShift shift =
            findShift(fixed, std::get<Image>(context.read(m_moved, ForImages).data), context.job);
        if (m_json)
            printJson({{"dx", shift.dx}, {"dy", shift.dy}, {"match", shift.match}});
        else
            print(describeShift(shift, fixed));
    }

private:
    QString m_fixed;
    QString m_moved;
    bool m_json = false;
};

} // namespace

CommandEntry shiftCommand() {
    return {"shift", "Measure how far one image is moved from another",
            std::make_shared<ShiftCommand>()};
}

} // namespace phasor::cli
