passlens_add_library(worker SOURCES
  Channel.cpp Encoding.cpp EventBuilder.cpp Json.cpp ScannedText.cpp StepInfo.cpp Unit.cpp
  PipelineText.cpp Reduction.cpp)
