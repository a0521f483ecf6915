// Finds the highest speed of a group's particles. A speed's bits order as the speeds do.

shared uint topSpeedInGroup;

uint speedBits(vec3 velocity)
{
    precise float speed = sqrt(velocity.x * velocity.x + velocity.y * velocity.y + velocity.z * velocity.z);
    return floatBitsToUint(speed);
}

/// Every thread of the group must call it, and only once.
uint highestInGroup(uint topSpeed)
{
    if (THREAD == 0)
        topSpeedInGroup = 0;
    barrier();
    if (topSpeed > topSpeedInGroup)
        atomicMax(topSpeedInGroup, topSpeed);
    barrier();
    return topSpeedInGroup;
}
