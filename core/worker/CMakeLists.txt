passlens_add_library(worker SOURCES Channel.cpp Encoding.cpp Json.cpp StepInfo.cpp Unit.cpp)
