#include "passes/rt/host/RuntimeCalls.h"

#include "passes/rt/Rt.h"

namespace passlens::rt {

using namespace mlir;

func::FuncOp RuntimeCalls::create(Builder &b, const Twine &stem, FunctionType type) {
  auto end = OpBuilder::atBlockEnd(symbols.getModule().getBody());
  auto function = func::FuncOp::create(end, b.getLoc(), "", type);
  function.setPrivate();
  symbols.name(function, stem.str());
  return function;
}

ValueRange RuntimeCalls::call(Builder &b, StringRef stem, RuntimeFunction function,
                              TypeRange results, ValueRange operands,
                              ArrayRef<NamedAttribute> attributes) {
  FunctionType type = b.getFunctionType(operands.getTypes(), results);
  func::FuncOp &declaration = declarations[{function.symbol, type}];
  if (!declaration) {
    declaration = create(b, stem + ".runtime", type);
    declaration->setAttr(directCustomCallAttr, b.getStringAttr(function.symbol));
    if (!function.canFail)
      declaration->setAttr(infallibleAttr, b.getUnitAttr());
  }
  auto op = func::CallOp::create(b, declaration, operands);
  op->setDiscardableAttrs(b.getDictionaryAttr(attributes));
  return op.getResults();
}

ValueRange RuntimeCalls::callShared(Builder &b, StringRef stem, RuntimeFunction function,
                                    TypeRange results, ValueRange operands,
                                    ArrayRef<NamedAttribute> attributes) {
  FunctionType type = b.getFunctionType(operands.getTypes(), results);
  func::FuncOp &wrapper = shared[{function.symbol, type, b.getDictionaryAttr(attributes)}];
  if (!wrapper) {
    wrapper = create(b, stem, type);
    auto inside = Builder::atBlockEnd(b.getLoc(), wrapper.addEntryBlock());
    func::ReturnOp::create(
        inside, call(inside, stem, function, results, wrapper.getArguments(), attributes));
  }
  return func::CallOp::create(b, wrapper, operands).getResults();
}

} // namespace passlens::rt
