// The precompiled header of the GoogleTest programs.
#pragma once

#include "core/Precompiled.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>
