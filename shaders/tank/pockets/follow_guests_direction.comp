// As follow_guests.comp, within an iteration.
#version 450
#extension GL_GOOGLE_include_directive : require
#define ITERATES
#include "../common.glsl"
#include "follow_guests.glsl"
