// Makes the Vulkan device of a program under test fail.
#pragma once

#include <QFileInfo>
#include <QProcessEnvironment>

namespace meniscus::test {

/// Its value is the number of the submission, from 1.
constexpr auto kLoseAtSubmission = "FAULT_LOSE_AT_SUBMISSION";
/// Its value is a path. A file there loses the device and is removed, so the next device works.
constexpr auto kLoseOnFile = "FAULT_LOSE_ON_FILE";
/// Its value is how many blocks of memory the device gives out.
constexpr auto kAllocations = "FAULT_ALLOCATIONS";
/// Its value is a path. The device gives out no memory while a file is there.
constexpr auto kNoMemoryWhileFile = "FAULT_NO_MEMORY_WHILE_FILE";
/// With the value 1 the process crashes when it presents, as a driver may on a display that is not its own.
constexpr auto kCrashOnPresent = "FAULT_CRASH_ON_PRESENT";
/// With the value 1 a software device says that it is a graphics card.
constexpr auto kPassAsCard = "FAULT_PASS_AS_CARD";

inline void addFault(QProcessEnvironment& environment, const char* fault, const QString& value)
{
    environment.insert("VK_ADD_LAYER_PATH", QFileInfo(MENISCUS_PROGRAM).path() + "/tests/faults");
    environment.insert("VK_INSTANCE_LAYERS", "VK_LAYER_MENISCUS_faults");
    environment.insert(fault, value);
}

} // namespace meniscus::test
