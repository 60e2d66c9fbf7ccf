#pragma once

/// Passes whose misbehaviour depends on the ops that they are given.
void registerTripPasses();
