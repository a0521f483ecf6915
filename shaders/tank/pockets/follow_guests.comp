// Once the pockets and the bodies have followed a vector: the guests press on their hosts, and feel them.
#version 450
#extension GL_GOOGLE_include_directive : require
#include "../common.glsl"
#include "follow_guests.glsl"
