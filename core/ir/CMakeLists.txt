passlens_add_library(ir SOURCES
  Document.cpp Folding.cpp Highlight.cpp Lexer.cpp OpText.cpp ReadStructure.cpp ResolveNames.cpp
  SymbolTable.cpp Syntax.cpp)
