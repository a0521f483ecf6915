// A few cells or faces of a block take far longer than the rest. A group lists those tasks, and shares them
// out evenly, so that no thread has three while others have none.

shared uint hardTaskCount;
shared uint hardTasks[3 * kGroupSize];

/// Every thread must call it, with a bit for each of its cell's tasks, of which there are up to three.
uint listHardTasks(uint bits)
{
    barrier();
    if (THREAD == 0)
        hardTaskCount = 0;
    barrier();
    [[unroll]] for (int bit = 0; bit < 3; ++bit)
        if ((bits >> bit & 1) != 0)
            hardTasks[atomicAdd(hardTaskCount, 1)] = THREAD * 4 + bit;
    barrier();
    return hardTaskCount;
}

/// `own` is the thread's cell. `task` has a cell, and as w the number of its bit, such as a face's axis.
#define FOR_EACH_HARD_TASK(task, own, bits)                                                                  \
    [[dont_unroll]] for (uint listed = listHardTasks(bits), i = THREAD; i < listed; i += kGroupSize)         \
        for (ivec4 task = ivec4(cellOfBlock(own - cellOfBlock(ivec3(0), THREAD), hardTasks[i] / 4),          \
                                hardTasks[i] % 4);                                                           \
             task.w >= 0; task.w = -1)
