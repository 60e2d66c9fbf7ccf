// Binds value and block names, region by region. All the names of a region are visible throughout
// it, since graph regions and branches use values before their definitions.

#include "core/ir/Reader.h"

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"

namespace passlens::ir {
namespace {

class Resolver {
public:
  explicit Resolver(Document &document)
      : document(document), numberedNames(document.refs.size()), innermost(numberedNames, kNone) {}

  void run() {
    document.values.reserve(document.ops.size());
    bindings.reserve(document.ops.size());
    for (OpId op : document.topLevelOps())
      declare(document.refsOf(op), ValueKind::Result);
    RegionId nextRegion = 0;
    for (RefId id = 0; id < document.refs.size(); ++id) {
      size_t offset = document.refs[id].text.begin;
      while (nextRegion < document.regions.size() &&
             document.regions[nextRegion].text.begin < offset)
        enter(nextRegion++);
      leaveScopesBefore(offset);
      if (document.refs[id].kind == RefKind::ValueUse)
        resolveValue(id);
      else if (document.refs[id].kind == RefKind::Successor)
        resolveSuccessor(document.refs[id]);
    }
  }

private:
  struct Binding {
    uint32_t name;
    uint32_t target;
    uint32_t shadowed;
    RefId lastUse = kNone;
  };
  struct Scope {
    size_t end;
    size_t firstBinding;
    /// Set if the scope holds the arguments named in this op's own text.
    OpId op = kNone;
    uint32_t argumentCount = 0;
  };

  /// Most names are `%N`, and those need no hashing.
  uint32_t intern(llvm::StringRef name) {
    constexpr size_t kLongestNumbered = 9;
    size_t end = 1;
    uint32_t number = 0;
    for (; end < name.size() && llvm::isDigit(name[end]); ++end)
      number = number * 10 + (name[end] - '0');
    if (name[0] == '%' && (end == name.size() || name[end] == '#') && end <= kLongestNumbered &&
        (end == 2 || name[1] != '0') && number < numberedNames)
      return number;
    name = name.take_until([](char c) { return c == '#'; });
    auto [entry, isNew] = otherNames.try_emplace(name, innermost.size());
    if (isNew)
      innermost.push_back(kNone);
    return entry->second;
  }

  void bind(llvm::StringRef name, uint32_t target) {
    uint32_t id = intern(name);
    bindings.emplace_back(id, target, innermost[id]);
    innermost[id] = bindings.size() - 1;
  }

  void define(RefId id, ValueKind kind, uint32_t position) {
    Ref &ref = document.refs[id];
    ref.target = document.values.size();
    document.values.emplace_back(id, kNone, position, kind);
    bind(document.text(ref.text), ref.target);
  }

  void declare(Chain<Ref> refs, ValueKind kind) {
    uint32_t position = 0;
    for (RefId id : refs) {
      if (document.refs[id].kind == RefKind::ValueDefinition) {
        define(id, kind, position);
        position += document.refs[id].element;
      } else if (kind == ValueKind::Result) {
        return;
      }
    }
  }

  void enter(RegionId region) {
    Span text = document.regions[region].text;
    leaveScopesBefore(text.begin);
    scopes.push_back({text.end, bindings.size()});
    for (BlockId block : document.blocksOf(region)) {
      if (!document.blocks[block].label.empty())
        bind(document.blocks[block].label, block);
      declare(document.refsOfLabel(block), ValueKind::BlockArgument);
      for (OpId op : document.opsOf(block))
        declare(document.refsOf(op), ValueKind::Result);
    }
  }

  void leaveScopesBefore(size_t offset) {
    for (; !scopes.empty() && scopes.back().end <= offset; scopes.pop_back())
      for (; bindings.size() > scopes.back().firstBinding; bindings.pop_back())
        innermost[bindings.back().name] = bindings.back().shadowed;
  }

  const Ref &definitionOf(uint32_t binding) const {
    return document.refs[document.values[bindings[binding].target].definition];
  }

  /// Whether a name in the own text of an op with regions introduces one of their arguments.
  bool introducesArgument(const Ref &ref, uint32_t binding) const {
    if (binding == kNone)
      return true;
    Lexer lexer(document.text(), ref.text.end);
    Token token = lexer.nextSignificant();
    if (lexer.punctuation(token) == '=' && lexer.peek().kind == TokenKind::Value)
      return true;
    const Ref &other = definitionOf(binding);
    if (other.op != ref.op && other.text.begin < ref.text.begin)
      return false;
    // The name is also defined further on, or in this op, so only the syntax can tell.
    if (lexer.punctuation(token) == '=')
      return true;
    if (lexer.punctuation(token) == ':')
      return token.span.begin == ref.text.end;
    constexpr int kMaxInductionVariables = 16;
    for (int i = 0; i < kMaxInductionVariables && lexer.punctuation(token) == ','; ++i) {
      lexer.nextSignificant();
      token = lexer.nextSignificant();
    }
    return lexer.punctuation(token) == ')' && lexer.spelling(lexer.peek()) == "in";
  }

  void resolveValue(RefId id) {
    Ref &ref = document.refs[id];
    uint32_t binding = innermost[intern(document.text(ref.text))];
    const Op &op = document.ops[ref.op];
    // A declaration can name its arguments too.
    if (op.firstRegion != kNone ? introducesArgument(ref, binding)
                                : binding == kNone && !op.symbol.empty()) {
      if (scopes.empty() || scopes.back().op != ref.op)
        scopes.push_back({op.text.end, bindings.size(), ref.op});
      ref.kind = RefKind::ValueDefinition;
      ref.element = 1;
      return define(id, ValueKind::RegionArgument, scopes.back().argumentCount++);
    }
    if (binding == kNone)
      return;
    // In `(%x = %x)` the second name is the outer value.
    uint32_t outer = bindings[binding].shadowed;
    if (outer != kNone && definitionOf(binding).op == ref.op)
      binding = outer;
    ref.target = bindings[binding].target;
    RefId last = std::exchange(bindings[binding].lastUse, id);
    (last == kNone ? document.values[ref.target].firstUse : document.refs[last].nextUse) = id;
  }

  void resolveSuccessor(Ref &ref) {
    uint32_t binding = innermost[intern(document.text(ref.text))];
    if (binding != kNone)
      ref.target = bindings[binding].target;
  }

  Document &document;
  uint32_t numberedNames;
  llvm::DenseMap<llvm::StringRef, uint32_t> otherNames;
  /// By name: its visible binding.
  std::vector<uint32_t> innermost;
  std::vector<Binding> bindings;
  std::vector<Scope> scopes;
};

} // namespace

void resolveNames(Document &document) { Resolver(document).run(); }

} // namespace passlens::ir
