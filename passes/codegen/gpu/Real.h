// Lets a formula on f32 or f64 values be written as one. Each operator builds its op.
#pragma once

#include "mlir/Dialect/Arith/IR/Arith.h"
#include "mlir/Dialect/Math/IR/Math.h"

namespace passlens::codegen {

struct Condition {
  mlir::ImplicitLocOpBuilder *builder;
  mlir::Value value;

  Condition operator|(Condition other) const {
    return {builder, mlir::arith::OrIOp::create(*builder, value, other.value)};
  }
  Condition operator&(Condition other) const {
    return {builder, mlir::arith::AndIOp::create(*builder, value, other.value)};
  }
};

struct Real {
  mlir::ImplicitLocOpBuilder *builder;
  mlir::Value value;

  /// Either side of an operator.
  struct Operand {
    Operand(const Real &real) : builder(real.builder), value(real.value) {}
    Operand(double number) : number(number) {}

    mlir::ImplicitLocOpBuilder *builder = nullptr;
    mlir::Value value;
    double number = 0;

    mlir::Value beside(const Operand &other) const {
      return value ? value : Real{other.builder, other.value}.constant(number).value;
    }
  };

  bool isDouble() const { return value.getType().isF64(); }
  Real constant(double number) const {
    return {builder, mlir::arith::ConstantOp::create(
                         *builder, builder->getFloatAttr(value.getType(), number))};
  }
  template <typename Op>
  Real apply() const {
    return {builder, Op::create(*builder, value)};
  }

  template <typename Result, typename Op, auto... Leading>
  static Result combine(const Operand &lhs, const Operand &rhs) {
    mlir::ImplicitLocOpBuilder *builder = lhs.builder ? lhs.builder : rhs.builder;
    mlir::Value left = lhs.beside(rhs), right = rhs.beside(lhs);
    return {builder, Op::create(*builder, Leading..., left, right)};
  }
  template <mlir::arith::CmpFPredicate Predicate>
  static Condition compare(const Operand &lhs, const Operand &rhs) {
    return combine<Condition, mlir::arith::CmpFOp, Predicate>(lhs, rhs);
  }

  using Side = const Operand &;
  friend Real operator+(Side a, Side b) { return combine<Real, mlir::arith::AddFOp>(a, b); }
  friend Real operator-(Side a, Side b) { return combine<Real, mlir::arith::SubFOp>(a, b); }
  friend Real operator*(Side a, Side b) { return combine<Real, mlir::arith::MulFOp>(a, b); }
  friend Real operator/(Side a, Side b) { return combine<Real, mlir::arith::DivFOp>(a, b); }
  friend Condition operator<(Side a, Side b) {
    return compare<mlir::arith::CmpFPredicate::OLT>(a, b);
  }
  friend Condition operator>(Side a, Side b) { return b < a; }
  friend Condition equal(Side a, Side b) { return compare<mlir::arith::CmpFPredicate::OEQ>(a, b); }
  friend Condition differ(Side a, Side b) { return compare<mlir::arith::CmpFPredicate::UNE>(a, b); }
  friend Real withSignOf(Side sign, Side magnitude) {
    return combine<Real, mlir::math::CopySignOp>(magnitude, sign);
  }
  friend Real choose(Condition condition, Side then, Side otherwise) {
    mlir::Value left = then.beside(otherwise), right = otherwise.beside(then);
    return {condition.builder,
            mlir::arith::SelectOp::create(*condition.builder, condition.value, left, right)};
  }
};

} // namespace passlens::codegen
