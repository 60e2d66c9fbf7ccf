passlens_add_library(ir SOURCES
  Definitions.cpp Document.cpp Folding.cpp Highlight.cpp KnownLines.cpp Lexer.cpp Names.cpp
  OpText.cpp ReadStructure.cpp ResolveNames.cpp StatementStarts.cpp StatementTables.cpp SymbolTable.cpp
  Syntax.cpp Tables.cpp ValueTypes.cpp)
