// Binds value and block names, region by region. All the names of a region are visible throughout
// it, since graph regions and branches use values before their definitions.

#include "core/ir/Reader.h"

namespace passlens::ir {
namespace {

class Resolver {
public:
  Resolver(Document &document, NameTable &names)
      : document(document), names(names), hasRegions(document.ops.size()),
        innermost(names.size(), kNone) {}

  void run() {
    for (const Region &region : document.regions)
      hasRegions[region.op] = 1;
    bindings.reserve(document.values.size());
    declare(names.firstDeclared.front());
    RegionId nextRegion = 0;
    for (RefId id = 0, count = document.refs.size(); id < count; ++id) {
      if (size_t offset = document.refs[id].text.begin; offset >= nextBorder) [[unlikely]] {
        while (nextRegion < document.regions.size() &&
               document.regions[nextRegion].text.begin < offset)
          enter(nextRegion++);
        leaveScopesBefore(offset);
        nextBorder = scopes.empty() ? SIZE_MAX : scopes.back().end;
        if (nextRegion < document.regions.size())
          nextBorder = std::min(nextBorder, document.regions[nextRegion].text.begin);
      }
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

  [[gnu::always_inline]] void bind(uint32_t name, uint32_t target) {
    bindings.emplace_back(name, target, std::exchange(innermost[name], bindings.size()));
  }

  void declare(ValueId first) {
    for (ValueId value = first; value != kNone; value = names.declarations[value].next)
      bind(names.declarations[value].name, value);
  }

  void enter(RegionId region) {
    Span text = document.regions[region].text;
    leaveScopesBefore(text.begin);
    scopes.push_back({text.end, bindings.size()});
    for (BlockId block : document.blocksOf(region)) {
      if (!document.blocks[block].label.empty()) {
        uint32_t name = names.read(document.blocks[block].header.begin).id;
        innermost.resize(names.size(), kNone);
        bind(name, block);
      }
    }
    declare(names.firstDeclared[region + 1]);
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
    uint32_t binding = innermost[ref.target];
    const Op &op = document.ops[ref.op];
    // A declaration can name its arguments too.
    if (hasRegions[ref.op] != 0 ? introducesArgument(ref, binding)
                                : binding == kNone && !op.symbol.empty()) {
      if (scopes.empty() || scopes.back().op != ref.op)
        scopes.push_back({op.text.end, bindings.size(), ref.op});
      nextBorder = 0;
      ref.kind = RefKind::ValueDefinition;
      ref.element = 1;
      bind(std::exchange(ref.target, document.values.size()), document.values.size());
      document.values.emplace_back(id, kNone, scopes.back().argumentCount++,
                                   ValueKind::RegionArgument);
      return;
    }
    if (binding == kNone) {
      ref.target = kNone;
      return;
    }
    // In `(%x = %x)` the second name is the outer value.
    uint32_t outer = bindings[binding].shadowed;
    if (outer != kNone && definitionOf(binding).op == ref.op)
      binding = outer;
    ref.target = bindings[binding].target;
    RefId last = std::exchange(bindings[binding].lastUse, id);
    (last == kNone ? document.values[ref.target].firstUse : document.refs[last].nextUse) = id;
  }

  void resolveSuccessor(Ref &ref) {
    uint32_t binding = innermost[ref.target];
    ref.target = binding == kNone ? kNone : bindings[binding].target;
  }

  Document &document;
  NameTable &names;
  /// By op. The ops themselves would not stay in the cache.
  std::vector<uint8_t> hasRegions;
  /// No scope starts or ends before this offset.
  size_t nextBorder = 0;
  /// By name: its visible binding.
  std::vector<uint32_t> innermost;
  std::vector<Binding> bindings;
  std::vector<Scope> scopes;
};

} // namespace

void resolveNames(Document &document, NameTable &names) { Resolver(document, names).run(); }

} // namespace passlens::ir
