#include "app/analysis/image/shift.h"
#include "app/cli/commands.h"
#include "app/cli/image_input.h"

namespace phasor::cli {
namespace {

class ShiftCommand : public Command {
public:
    std::vector<Option> options() override {
        return {inputArgument("A", "The image to measure from", m_fixed),
                inputArgument("B", "The image that has moved", m_moved), jsonFlag(m_json)};
    }

    void run(Context& context) override {
        const Image fixed = readImage(context, m_fixed);
        const ImageShift shift = findShift(fixed, readImage(context, m_moved), context.job);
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

std::unique_ptr<Command> makeShiftCommand() {
    return std::make_unique<ShiftCommand>();
}

} // namespace phasor::cli
